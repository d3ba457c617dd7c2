import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { loadBundle } from '../runtime/code-cache.ts';

// The build makes the cache. It serves the version of Node that built the package; any other compiles as usual.
const cache = join(__dirname, 'main.cache');

export const bundle = loadBundle(
  join(__dirname, 'main.cjs'),
  existsSync(cache) ? brotliDecompressSync(readFileSync(cache), { chunkSize: 2 << 20 }) : undefined,
  require,
);
