import { expect, test } from 'vitest';
import { BIN, CHECKOUT, readJson, run } from '../support/sandbox.js';

test('the build leaves the bin executable, as a global install that links to the clone needs', () => {
  expect(run(BIN, ['--version']).stdout.trim()).toBe(readJson(CHECKOUT, 'package.json').version);
});
