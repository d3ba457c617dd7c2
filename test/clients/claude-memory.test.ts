import { expect, test } from 'vitest';
import { fakePrograms, harnessed, must } from '../support/sandbox.js';
import { bash, converse } from './support/claude.js';

test('failures in two conversations become a gate that holds in a third', async () => {
  const root = harnessed('memory: true\n');
  const fakes = fakePrograms({
    npm: 'echo "npm error Unsupported URL Type workspace:" >&2; exit 1',
    pnpm: 'echo installed',
  });
  const pair = (name) => [bash(`npm install ${name}`), bash(`pnpm install ${name}`)];
  await converse(root, [...pair('zod'), ...pair('vite'), 'done'], { fakes });
  const second = await converse(root, [...pair('yaml'), 'done'], { fakes });
  expect(second.stdout).toContain('1 candidate lesson');
  expect(must(root, ['memory', 'stats', '--json']).json.episodes).toBe(6);

  const { candidates } = must(root, ['memory', 'review', '--json']).json;
  expect(candidates).toMatchObject([{ placement: 'gate', summary: '3 failures in 2 conversations' }]);
  must(root, ['memory', 'accept', candidates[0].id, '--yes']);

  const { seen } = await converse(root, [...pair('react'), 'done'], { fakes });
  expect(seen[0]).toContain('Lessons that the team accepted');
  expect(seen[1]).toContain('Blocked by harness rule [lesson-npm-install]');
  expect(seen[2].split('installed').length).toBeGreaterThan(seen[1].split('installed').length);
});
