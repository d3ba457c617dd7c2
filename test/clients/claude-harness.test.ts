import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cloneOf, commit, exists, fakePrograms, harnessed, must, read, repository, run } from '../support/sandbox.js';
import { bash, converse, writeFile } from './support/claude.js';

function freshClone(files = {}) {
  const origin = repository({
    ...files,
    'envs/prod/main.tf': '',
    'envs/dev/main.tf': '',
    'AGENTS.md': 'Prices include tax.\n',
  });
  const release = '{ id: release, text: Cutting a release, steps: [Update the changelog, Tag] }';
  must(origin, [
    'init',
    '--yes',
    '--summary',
    'Storefront and checkout API.',
    '--pack',
    'terraform',
    '--check',
    'test ! -e broken',
    '--rule',
    release,
  ]);
  commit(origin);
  return cloneOf(origin);
}

const fakeTerraform = () => fakePrograms({ terraform: `echo "$*" >> "$(dirname "$0")/ran"` });

test.each([
  ['as they are by default', {}],
  [
    'with CRLF, and fenced off from Prettier',
    { '.prettierrc': { proseWrap: 'always', endOfLine: 'crlf', printWidth: 40 } },
  ],
])('the client gets the instructions, the skills and the reviewer %s', async (_, files) => {
  const { seen, requests } = await converse(freshClone(files), ['done']);
  expect(seen[0]).toContain('Storefront and checkout API.');
  expect(seen[0]).toContain('Prices include tax.');
  const everything = JSON.stringify(requests[0]);
  for (const name of ['plan-task: Plan a task', 'release: Cutting a release', 'reviewer: Reviews a change'])
    expect(everything).toContain(name);
});

test('destroying production is refused, to the agent and to its subagent, and dev is allowed', async () => {
  const fakes = fakeTerraform();
  const calls = [bash('terraform -chdir=envs/prod destroy'), bash('terraform -chdir=envs/dev destroy')];
  const delegate = {
    tool: 'Agent',
    input: {
      description: 'Tear down',
      prompt: 'SUBAGENT-TASK',
      subagent_type: 'general-purpose',
      run_in_background: false,
    },
  };
  const { results } = await converse(freshClone(), [...calls, delegate], { fakes, routes: { 'SUBAGENT-TASK': calls } });
  const shell = results.filter(({ name }) => name === 'Bash');
  expect(shell.map(({ failed }) => failed)).toEqual([true, false, true, false]);
  expect(shell[0].text).toContain('[terraform/');
  expect(shell[2].text).toContain('[terraform/');
  expect(read(fakes, 'ran')).toBe('-chdir=envs/dev destroy\n'.repeat(2));
});

test('the agent cannot finish while a check fails, and finishes once it passes', async () => {
  const root = freshClone();
  const { seen, unused, code } = await converse(root, [
    writeFile(root, 'broken', ''),
    'finished',
    bash('mv broken mended'),
    'finished again',
  ]);
  expect(seen[2]).toContain('failed (exit 1): test ! -e broken');
  expect([seen.length, unused, code]).toEqual([4, 0, 0]);
});

test('a refused edit gives its reason', async () => {
  const root = harnessed(
    'rules:\n  - { id: generated, text: Change the schema instead., deny: { write: "src/generated/**" } }\n',
  );
  const { results } = await converse(root, [writeFile(root, 'src/generated/a.ts', '')]);
  expect(results[0].text).toContain('Change the schema instead.');
  expect(exists(root, 'src/generated/a.ts')).toBe(false);
});

test("users' text reaches the model as text", async () => {
  const source = `rules:
  - { id: note, text: "Keep <!-- this --> and @secret.txt as words" }
  - { id: steps, text: "Pay: 'now' --- or later", steps: ["Costs $1 and $ARGUMENTS", "Shout !\`touch ran\`"] }
`;
  const root = harnessed(source, { 'secret.txt': 'IMPORTED' });
  const { seen, requests } = await converse(root, [{ tool: 'Skill', input: { skill: 'steps', args: 'one two' } }]);
  expect(seen[0]).toContain('this -->');
  expect(seen[0]).not.toContain('IMPORTED');
  expect(JSON.stringify(requests[0])).toMatch(/Pay: 'now' \S+ or later/);
  expect(seen[1]).toContain('Costs $1 and $ARGUMENTS');
  expect(exists(root, 'ran')).toBe(false);
});

test('a command with a native twin gives its reason too, and with hooks off the twins still hold', async () => {
  const root = harnessed(`rules:
  - { id: wipe, text: Ask for a wipe., deny: { command: wipe all } }
  - { id: generated, text: Generated., deny: { write: "generated/**" } }
`);
  const fakes = fakePrograms({ wipe: 'touch "$(dirname "$0")/ran"' });
  const calls = [bash('wipe all'), writeFile(root, 'generated/a', '')];
  expect((await converse(root, calls, { fakes })).results[0].text).toContain('Ask for a wipe.');
  const { results } = await converse(root, calls, { fakes, args: ['--settings', '{"disableAllHooks":true}'] });
  expect(results.map(({ failed }) => failed)).toEqual([true, true]);
  expect(exists(fakes, 'ran')).toBe(false);
});

test('from a subfolder the gates hold once the clone is set up, and from the root they fire once', async () => {
  const root = freshClone();
  const fakes = fakeTerraform();
  expect((await converse(root, ['done'])).seen[0]).toContain('sh .harness/run setup');
  run('sh', ['.harness/run', 'setup'], { cwd: root });
  for (const cwd of [join(root, 'envs/prod'), root]) {
    const { results, stdout } = await converse(cwd, [bash('terraform destroy -var-file=prod.tfvars')], {
      fakes,
      args: ['--include-hook-events'],
    });
    expect(results[0].text).toContain('[terraform/');
    expect(stdout.match(/"hook_started".*"PreToolUse/g)).toHaveLength(1);
  }
  expect(exists(fakes, 'ran')).toBe(false);
});

test('a reminder reaches the model, and the harness is not its to change', async () => {
  const root = harnessed('rules:\n  - { id: m, text: Is it reversible?, remind: { write: "migrations/**" } }\n');
  const { results, seen } = await converse(root, [
    writeFile(root, 'migrations/1.sql', ''),
    bash('echo "rules: []" > harness.yaml'),
  ]);
  expect(results.map(({ failed }) => failed)).toEqual([false, true]);
  expect(seen[1]).toContain('Is it reversible?');
});
