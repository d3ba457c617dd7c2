// Vendored as .harness/runtime/gate. It starts the engine from V8's compiled form, which it keeps in this clone's state.
import { mkdirSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Bundle, loadBundle } from '../code-cache.ts';
import type * as Engine from './engine.ts';

/** V8 checks only a source's length, so the cache starts with the identity of the very file that it was made from. */
function stamp(engine: string): Buffer {
  const { ino, size, ctimeMs } = statSync(engine);
  return Buffer.from(`${ino} ${size} ${ctimeMs}`.padEnd(64));
}

function readCache(path: string, expected: Buffer): Buffer | undefined {
  try {
    const cache = readFileSync(path);
    return cache.subarray(0, expected.length).equals(expected) ? cache.subarray(expected.length) : undefined;
  } catch {
    return undefined;
  }
}

/** It holds only what one call compiled. Measured, a fuller cache takes longer to load than it saves. */
function saveCache(path: string, bundle: Bundle, header: Buffer): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (realpathSync(dirname(path)) !== dirname(path)) return;
    const draft = `${path}.${process.pid}`;
    writeFileSync(draft, Buffer.concat([header, bundle.createCache()]), { flag: 'wx' });
    renameSync(draft, path);
  } catch {
    // The verdict is out already. Without a cache, as in a read-only checkout, the next call is only slower.
  }
}

export async function main(runtime: string, ...args: string[]): Promise<void> {
  const [, , , state = `${runtime}/../state`] = args;
  const [engine, cache] = [resolve(runtime, 'engine'), resolve(state, 'engine.cache')];
  const header = stamp(engine);
  const bundle = loadBundle(engine, readCache(cache, header), require);
  await (bundle.exports as typeof Engine).main(args);
  if (!bundle.wasCached && !process.env.HARNESS_READ_ONLY) saveCache(cache, bundle, header);
}
