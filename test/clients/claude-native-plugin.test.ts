import { beforeAll, expect, test } from 'vitest';
import { marketplaceWith, originOf, pluginFolder } from '../support/native-plugin.js';
import { exists, folder, git, harnessed, must, read, repository } from '../support/sandbox.js';
import { bash, claudeEnv, converse, scratchHome, writeFile } from './support/claude.js';
import { installed, runIsolated } from './support/loopback.js';

const noting = (word: string) => [{ hooks: [{ type: 'command', command: `echo ${word} >> ../own` }] }];

const PLUGIN = {
  'harness.yaml': `rules:
  - { id: generated, text: Change the schema instead., deny: { write: "/generated/**" } }
  - { id: money, text: Amounts are integer cents. }
  - { id: counted, text: The tests pass., check: "echo ran >> ../ran" }
  - { id: release, text: Cutting a release, steps: [Update, Tag] }
  - { id: payments, text: Payment changes are reviewed., review: true }
`,
  'hooks/hooks.json': { hooks: { SessionStart: noting('start'), UserPromptSubmit: noting('prompt') } },
  'skills/greet/SKILL.md': '---\nname: greet\ndescription: Says hello.\n---\nHello.\n',
  'agents/scout.md': '---\nname: scout\ndescription: Looks around.\n---\nLook.\n',
};

const home = scratchHome();
let market: string;

async function plugin(...args: string[]): Promise<void> {
  const options = { cwd: home, env: claudeEnv(home) };
  const { code, stdout, stderr } = await runIsolated(installed('claude'), ['plugin', ...args], options);
  expect(code, stdout + stderr).toBe(0);
}

beforeAll(async () => {
  market = marketplaceWith(pluginFolder(PLUGIN));
  await plugin('marketplace', 'add', market);
  await plugin('install', 'team@acme');
});

test('strict validation passes a marketplace, a published plugin and a new one', async () => {
  const root = folder();
  must(root, ['plugin', 'new', 'fresh']);
  for (const path of [market, `${market}/plugins/team`, `${root}/fresh`]) await plugin('validate', '--strict', path);
});

test("after the client's own install, the rules hold beside the plugin's own parts", async () => {
  const root = repository();
  const turns = [writeFile(root, 'generated/a.ts', 'x'), bash('touch work'), 'done'];
  const { seen } = await converse(root, turns, { home });
  for (const text of ['Amounts are integer cents.', 'team:release', 'team:payments', 'team:greet', 'team:scout'])
    expect(seen[0]).toContain(text);
  expect(seen[1]).toContain('[team/generated]');
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('?? work');
  expect(read(root, '../ran')).toBe('ran\n');
  expect(read(root, '../own')).toBe('start\nprompt\n');
});

test('installed both ways, the gate holds and the check runs once', async () => {
  const root = harnessed('version: 1\n');
  must(root, ['install', 'team', '--from', originOf(market), '--yes']);
  const turns = [writeFile(root, 'generated/a.ts', 'x'), bash('touch work'), 'done'];
  const { seen } = await converse(root, turns, { home });
  expect(seen[0]).not.toContain('Conventions from the plugin team');
  expect(exists(root, 'generated')).toBe(false);
  expect(read(root, '../ran')).toBe('ran\n');
});
