import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

export interface Bundle {
  exports: unknown;
  /** False when there was no cache, or V8 refused it as another version's. */
  wasCached: boolean;
  /** The compiled form of every function that has run so far. */
  createCache(): Buffer;
}

/** Runs a CommonJS bundle as `require` would, but from V8's compiled form when given one: compiling is most of a short run. */
export function loadBundle(filename: string, cachedData: Buffer | undefined, load: NodeJS.Require): Bundle {
  const source = `(function (module, require, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module, load, filename, dirname(filename));
  return {
    exports: module.exports,
    wasCached: cachedData !== undefined && !script.cachedDataRejected,
    createCache: () => script.createCachedData(),
  };
}
