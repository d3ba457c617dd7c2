// Vendored as .harness/runtime/gate. It starts the engine from V8's compiled form, which it keeps in this clone's state.
import { mkdirSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Bundle, loadBundle } from '../code-cache.ts';
import type * as Engine from './engine.ts';

const ENGINE = join(__dirname, 'engine');
const CACHE = join(__dirname, '../state/engine.cache');

/** V8 checks only a source's length, so the cache starts with the identity of the very file that it was made from. */
function stamp(): Buffer {
  const { ino, size, ctimeMs } = statSync(ENGINE);
  return Buffer.from(`${ino} ${size} ${ctimeMs}`.padEnd(64));
}

function readCache(expected: Buffer): Buffer | undefined {
  try {
    const cache = readFileSync(CACHE);
    return cache.subarray(0, expected.length).equals(expected) ? cache.subarray(expected.length) : undefined;
  } catch {
    return undefined;
  }
}

function saveCache(bundle: Bundle, header: Buffer): void {
  try {
    (bundle.exports as typeof Engine).warmUp();
    mkdirSync(dirname(CACHE), { recursive: true });
    if (realpathSync(dirname(CACHE)) !== dirname(CACHE)) return;
    const draft = `${CACHE}.${process.pid}`;
    writeFileSync(draft, Buffer.concat([header, bundle.createCache()]), { flag: 'wx' });
    renameSync(draft, CACHE);
  } catch {
    // The verdict is out already. Without a cache, as in a read-only checkout, the next call is only slower.
  }
}

export async function main(args: string[]): Promise<void> {
  const header = stamp();
  const bundle = loadBundle(ENGINE, readCache(header), require);
  await (bundle.exports as typeof Engine).main(args);
  if (!bundle.wasCached && !process.env.HARNESS_READ_ONLY) saveCache(bundle, header);
}
