// Runs hooks as Cursor, Copilot and Windsurf do: every command under an event, with no variable of Claude Code's.
import { expect, test } from 'vitest';
import { edit, exists, harness, harnessed, must, read, readJson, run } from './sandbox.js';

export const sourceFor = (agents) => `agents: [${agents}]
memory: true
checks:
  - { name: whole, run: "test ! -e broken" }
  - { name: good, run: "grep -q good {file}", paths: ["**/*.py"], when: edit }
rules:
  - { id: generated, text: Change the schema., deny: { write: "generated/**" } }
  - { id: keys, text: Keys are private., deny: { read: "keys/**" } }
  - { id: debug, text: No debugger., deny: { write: "**/*.js", content: debugger } }
  - { id: deploy, text: A person deploys., ask: { command: make deploy } }
  - { id: mail, text: Mail goes out once., once: { command: make mail } }
  - { id: tables, text: Tables stay., deny: { tool: mcp__shop-db__drop-table } }
  - { id: research, text: Library research, delegate: { tools: [Read] } }
`;

/** The replies that were not silent. `tool` is what matchers are tried on. */
export function fireAll(root, file, event, payload, tool = '') {
  return (readJson(root, file).hooks[event] ?? [])
    .filter(({ matcher = '*' }) => matcher === '*' || new RegExp(`^(?:${matcher})$`).test(tool))
    .flatMap((entry) => entry.hooks ?? entry)
    .map(({ command, bash }) => run('sh', ['-c', command ?? bash], { cwd: root, input: JSON.stringify(payload) }))
    .filter(({ code, output }) => code !== 0 || output !== '');
}

export const fireClaude = (root, event, payload, tool) => fireAll(root, '.claude/settings.json', event, payload, tool);

export function episodes(root) {
  const file = '.harness/state/episodes.jsonl';
  return exists(root, file) ? read(root, file).trim().split('\n').map(JSON.parse) : [];
}

export function testConfiguration(agent, file, event, owners) {
  const drop = (root) => {
    edit(root, 'harness.yaml', (text) => text.replace(`[${agent}]`, '[claude]'));
    must(root, ['sync']);
  };

  test("the owner's hooks are kept, and are all that is left when the agent is dropped", () => {
    const root = harnessed(sourceFor(agent), { [file]: owners });
    expect(readJson(root, file).hooks[event]).toEqual([...owners.hooks[event], expect.anything()]);
    drop(root);
    expect(readJson(root, file)).toEqual(owners);
  });

  test('check proves the gates, and a file that held only our hooks goes with the agent', () => {
    const root = harnessed(sourceFor(agent));
    must(root, ['check']);
    edit(root, file, (text) => text.replace(`"${event}"`, '"other"'));
    expect(harness(root, ['check']).output).toContain(`has no ${event} hook`);
    drop(root);
    expect(exists(root, file)).toBe(false);
  });
}
