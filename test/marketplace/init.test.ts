import { expect, test } from 'vitest';
import { folder, must, read, remove } from '../support/sandbox.js';

const WORKFLOW = '.github/workflows/marketplace.yml';
const TOOL = 'git+https://example.com/acme/create-harness.git';

test('a workflow that depends on the npm name is warned of, until --package replaces it', () => {
  const root = folder();
  const warnings = (...flags) =>
    must(root, ['marketplace', 'init', '--name', 'acme', '--json', ...flags]).json.warnings;
  expect(warnings()).toEqual([expect.stringMatching(/runs the npm package create-harness.*--package GIT-URL/)]);
  expect(read(root, 'README.md')).toContain('\nharness install NAME');
  expect(warnings('--package', TOOL)).toEqual([expect.stringContaining('--package changed nothing')]);
  remove(root, WORKFLOW);
  expect([warnings('--package', TOOL), warnings()]).toEqual([[], []]);
  expect(read(root, WORKFLOW)).toContain(`npx --yes ${TOOL} marketplace release`);
});
