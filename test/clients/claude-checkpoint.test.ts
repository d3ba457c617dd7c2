import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { fakePrograms, git, harnessed } from '../support/sandbox.js';
import { bash, converse, writeFile } from './support/claude.js';
import { installed } from './support/loopback.js';

test('a checkpoint refuses, passes and refuses again, and its reviewer cannot read outside its folder', async () => {
  const root = harnessed(
    'rules: { id: pay, text: Payments get a review., review: { paths: "payments/**", checkpoint: true } }\n',
    { 'private.txt': 'NOT-FOR-THE-REVIEWER' },
  );
  const commit = bash('git add -A && git commit -qm pay');
  const turns = [
    writeFile(root, 'payments/a.ts', 'CHARGE-ONCE\n'),
    commit,
    bash('sh .harness/run review'),
    commit,
    bash('echo twice >> payments/a.ts'),
    commit,
  ];
  const read = (file_path) => ({ tool: 'Read', input: { file_path } });
  const reviewer = [read('diff.patch'), read(join(root, 'private.txt')), 'Nothing to report.\nproceed'];
  const { results, requests } = await converse(root, turns, {
    fakes: dirname(installed('claude')),
    routes: { 'This folder is all that you may read': reviewer },
  });

  expect(results.filter(({ input }) => input.command === commit.input.command).map(({ failed }) => failed)).toEqual([
    true,
    false,
    true,
  ]);
  expect(git(root, 'show', 'HEAD:payments/a.ts')).toBe('CHARGE-ONCE');
  const [inside, outside] = results.filter(({ name }) => name === 'Read');
  expect(inside.text).toContain('+CHARGE-ONCE');
  expect(outside.failed).toBe(true);
  expect(JSON.stringify(requests)).not.toContain('NOT-FOR-THE-REVIEWER');
  const toolsOf = ({ tools }) => tools.map(({ name }) => name).filter((name) => !name.endsWith('Placeholder'));
  expect(requests.map(toolsOf)).toContainEqual(['Glob', 'Grep', 'Read']);
});

test('a repeated side effect needs approval, and a command that keeps failing is stopped', async () => {
  const root = harnessed('rules: { id: bill, text: It bills., once: { command: bill } }\n');
  const fakes = fakePrograms({ bill: 'true', flaky: 'exit 1' });
  const { results } = await converse(root, ['bill', 'bill', 'flaky', 'flaky', 'flaky', 'flaky'].map(bash), { fakes });
  expect(results.map(({ text }) => text.match(/\[(bill|harness\/retries)\]/)?.[1])).toEqual([
    undefined,
    'bill',
    undefined,
    undefined,
    undefined,
    'harness/retries',
  ]);
});
