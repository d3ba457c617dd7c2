import { expect, test } from 'vitest';
import { marketplace, skill } from '../support/plugins.js';
import { git, harness, tempFolder } from '../support/sandbox.js';

const GREET = { 'skills/greet/SKILL.md': skill('greet') };

test('a marketplace whose HEAD names a branch that was never pushed is read as it is published to', () => {
  const own = marketplace();
  git(own.bare, 'symbolic-ref', 'HEAD', 'refs/heads/master');
  own.publish('guard', '1.0.0', GREET);
  const search = (from) =>
    harness(tempFolder(), ['search', '--json', '--from', from], { env: { XDG_CACHE_HOME: tempFolder() } });
  expect(search(own.url).json.plugins).toMatchObject([{ name: 'guard', version: '1.0.0' }]);
  git(own.bare, 'branch', '-m', 'main', 'trunk');
  expect(search(own.url).stderr).toContain(`has no default branch. Name one that it has, as in ${own.url}#trunk`);
  expect(search(`${own.url}#trnk`).stderr).toContain('has no branch or tag trnk');
});
