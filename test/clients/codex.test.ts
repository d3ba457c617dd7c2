import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakePrograms } from '../support/sandbox.js';
import { addFile, converse, shell } from './support/codex.js';
import { LOG, projectFor, testCommonBehaviour } from './support/common-behaviour.js';

const project = () => projectFor('codex');

testCommonBehaviour('codex', {
  converse,
  shell,
  addFile,
  readFile: (root, path) => ({ tool: 'view_image', input: { path: join(root, path) } }),
});

test('the gates hold when the client starts in a subfolder', async () => {
  const root = project();
  const { seen } = await converse(root, [shell('terraform destroy')], {
    fakes: fakePrograms({ terraform: LOG }),
    cwd: join(root, 'envs/prod'),
  });
  expect(seen[1]).toContain('[terraform/');
});

test('the client offers the reviewer', async () => {
  const { requests } = await converse(project(), [{ search: 'spawn agent' }]);
  expect(JSON.stringify(requests.at(-1))).toContain('Reviews a change');
});
