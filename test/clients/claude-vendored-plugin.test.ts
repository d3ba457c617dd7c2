import { expect, test } from 'vitest';
import { marketplace, skill } from '../support/plugins.js';
import { cloneOf, commit, exists, fakePrograms, harnessed, must } from '../support/sandbox.js';
import { bash, converse } from './support/claude.js';

test("in a teammate's fresh clone, an installed plugin works with no further step", async () => {
  const market = marketplace();
  market.publish('guard', '1.0.0', {
    'harness.yaml': 'rules:\n  - { id: wipe, text: No wiping., deny: { command: wipe } }\n',
    'skills/deploy/SKILL.md': skill('deploy', 'Read ${CLAUDE_PLUGIN_ROOT}/hello.sh'),
    'agents/auditor.md': skill('auditor'),
    'hooks/hooks.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'sh ${CLAUDE_PLUGIN_ROOT}/hello.sh' }] }] },
    },
    'hello.sh': 'echo GREETING-FROM-THE-PLUGIN\n',
  });
  const origin = harnessed('packs: []\n');
  must(origin, ['install', 'guard', '--from', market.url]);
  commit(origin);
  const [root, fakes] = [cloneOf(origin), fakePrograms({ wipe: 'touch "$(dirname "$0")/ran"' })];
  const { results, seen, requests } = await converse(
    root,
    [bash('env wipe all'), { tool: 'Skill', input: { skill: 'deploy' } }],
    { fakes },
  );
  expect(results[0].text).toContain('[guard/wipe]');
  expect(exists(fakes, 'ran')).toBe(false);
  expect(seen[0]).toContain('GREETING-FROM-THE-PLUGIN');
  expect(JSON.stringify(requests[0])).toContain('auditor: The auditor skill');
  expect(seen[2]).toContain(`Read ${root}/.harness/plugins/guard/hello.sh`);
});
