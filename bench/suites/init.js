import { join } from 'node:path';
import { BIN, CHECKOUT, tempFolder } from '../../test/support/sandbox.js';
import { interleaved, ratio, timed } from '../measure.js';

const CREATE_VITE = join(CHECKOUT, 'test/clients/node_modules/create-vite/index.js');

export default function measure() {
  const { harness, uncached, vite } = interleaved(
    {
      harness: () => timed('node', [BIN, 'init', 'app', '--yes'], { cwd: tempFolder() }),
      uncached: () => timed('node', [join(CHECKOUT, 'dist/main.cjs'), 'init', 'app', '--yes'], { cwd: tempFolder() }),
      vite: () =>
        timed('node', [CREATE_VITE, 'app', '--template', 'vanilla-ts', '--no-interactive'], { cwd: tempFolder() }),
    },
    21,
  );
  return [
    ratio('init --yes ÷ create-vite', harness, vite, 3),
    ratio("the first run after installing, before V8's compiled form is kept", uncached, vite),
  ];
}
