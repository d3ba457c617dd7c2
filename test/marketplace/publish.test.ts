import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  bareMarketplace,
  catalogOf,
  checkoutMarketplace,
  indexOf,
  pluginAt,
  pluginFiles,
  publish,
  serveForge,
  started,
} from '../support/marketplace.js';
import {
  cloneOf,
  commit,
  edit,
  exists,
  folder,
  git,
  harness,
  must,
  read,
  remove,
  repository,
  snapshot,
  tempFolder,
  write,
} from '../support/sandbox.js';

describe('marketplace init', () => {
  it('commits a marketplace even when git has no identity', () => {
    const root = folder();
    const env = { HOME: write(tempFolder(), { '.gitconfig': '[user]\nuseConfigOnly = true\n' }) };
    must(root, ['marketplace', 'init', '.', '--name', 'acme'], { env });
    must(root, ['publish', pluginAt('a', '1.0.0'), '--to', '.'], { env });
    expect(git(root, 'status', '--short')).toBe('');
    expect(git(root, 'log', '--format=%an').split('\n')).toEqual(Array(3).fill('create-harness'));
  });

  it('adds and commits only what an existing repository lacks', () => {
    const root = write(repository({ 'README.md': 'Ours\n' }), { 'staged.txt': 'x' });
    git(root, 'add', 'staged.txt');
    must(root, ['marketplace', 'init', '--name', 'acme']);
    expect(read(root, 'README.md')).toBe('Ours\n');
    expect(git(root, 'status', '--short')).toBe('A  staged.txt');
    expect(must(root, ['marketplace', 'init', '--json']).json.created).toEqual([]);
  });

  it.each(['inline', 'agent-skills', 'claude-plugins-official', 'my tools'])('refuses the name %s', (name) => {
    const root = folder();
    expect(harness(root, ['marketplace', 'init', '--name', name]).code).toBe(1);
    expect(snapshot(root)).toEqual({});
  });
});

describe('publish', () => {
  it('pushes the content, its tag and both index files, once', () => {
    const market = bareMarketplace();
    const plugin = pluginAt('a', '1.0.0', {
      '.gitignore': '*.txt\n',
      '.gitattributes': '* text eol=lf\n',
      'crlf.txt': 'a\r\nb',
    });
    const { sha, hash } = publish(plugin, market);
    expect(git(market, 'rev-parse', 'HEAD~', 'a--v1.0.0')).toBe(`${sha}\n${sha}`);
    expect(git(market, 'show', `${sha}:plugins/a/crlf.txt`)).toBe('a\r\nb');
    expect(indexOf(market).plugins.a.releases).toEqual([{ version: '1.0.0', sha, hash }]);
    const refs = git(market, 'show-ref');
    expect(publish(plugin, market).status).toBe('unchanged');
    expect(harness(write(plugin, { 'new.md': 'x' }), ['publish', '--to', market]).stderr).toContain('immutable');
    must(pluginAt('a', '2.0.0'), ['publish', '--to', market, '--dry-run']);
    expect(git(market, 'show-ref')).toBe(refs);
  });

  it('lists the newest stable release natively, and refuses a dependency that cannot be met', () => {
    const url = 'https://git.example.com/acme/market.git';
    const market = bareMarketplace('--url', url);
    const [{ sha }] = ['2.0.0', '3.0.0-rc.1', '1.0.1'].map((version) => publish(pluginAt('a', version), market));
    const needing = (version: string) => pluginAt('b', '1.0.0', {}, { dependencies: [{ name: 'a', version }] });
    expect(harness(needing('^4'), ['publish', '--to', market]).stderr).toContain('depends on a@^4');
    publish(needing('^2'), market);
    expect(indexOf(market).plugins.b.releases[0].dependencies).toEqual({ a: '^2' });
    expect(catalogOf(market).plugins[0].source).toEqual({ source: 'git-subdir', url, path: 'plugins/a', sha });
    expect(JSON.stringify(catalogOf(market))).not.toContain('^2');
  });

  it('changes nothing when the host refuses a part of the push', () => {
    const market = write(bareMarketplace(), { 'hooks/update': '#!/bin/sh\ncase $1 in refs/tags/*) exit 1;; esac\n' });
    chmodSync(join(market, 'hooks/update'), 0o755);
    const refs = git(market, 'show-ref');
    expect(harness(pluginAt('a', '1.0.0'), ['publish', '--to', market]).stderr).toContain('refused the push');
    expect(git(market, 'show-ref')).toBe(refs);
  });

  const targets = {
    'a bare repository': async () => ((bare) => ({ bare, url: `file://${bare}` }))(bareMarketplace()),
    'a checkout': async () => ((bare) => ({ bare, url: bare }))(checkoutMarketplace()),
    HTTP: serveForge,
  };
  it.each(Object.entries(targets))('lands eight racers in %s', async (kind, make) => {
    const { bare, url } = await make();
    const plugins = [...Array(8).keys()].map((number) => pluginAt(`p${number % 4}`, `1.${number}.0`));
    const results = await Promise.all(plugins.map((plugin) => started(plugin, ['publish', '--to', url])));
    expect(results.filter(({ code }) => code !== 0)).toEqual([]);
    expect(git(bare, 'tag').split('\n')).toHaveLength(8);
    expect(must(cloneOf(bare), ['marketplace', 'verify', '--json']).json.releases).toBe(8);
    if (kind === 'a checkout') expect(git(bare, 'status', '--short')).toBe('');
  });

  it('lets one content win a race for a version', async () => {
    const market = bareMarketplace();
    const plugins = ['x', 'x', 'y', 'y'].map((text) => pluginAt('a', '1.0.0', { 'note.md': text }));
    const results = await Promise.all(plugins.map((plugin) => started(plugin, ['publish', '--to', market])));
    const winner = git(market, 'show', 'a--v1.0.0:plugins/a/note.md');
    expect(results.map(({ code }) => code)).toEqual(winner === 'x' ? [0, 0, 1, 1] : [1, 1, 0, 0]);
    expect(indexOf(market).plugins.a.releases).toHaveLength(1);
  });
});

describe('publish to a checkout', () => {
  it('takes a plugin from where it lies, and leaves other work alone', () => {
    const root = write(checkoutMarketplace(), {
      ...pluginFiles('a', '1.0.0', {}, 'plugins/a/'),
      'plugins/a/old.md': 'x',
      'README.md': 'Draft\n',
    });
    must(root, ['publish', 'plugins/a', '--to', '.']);
    remove(write(root, pluginFiles('a', '1.1.0', {}, 'plugins/a/')), 'plugins/a/old.md');
    must(root, ['publish', 'plugins/a', '--to', '.']);
    expect(git(root, 'status', '--short')).toBe('M README.md');
    expect(catalogOf(root).plugins).toMatchObject([{ version: '1.1.0', source: './plugins/a' }]);
    must(root, ['marketplace', 'verify']);
  });

  it('removes what a release dropped, but never overwrites uncommitted work', () => {
    const root = checkoutMarketplace();
    publish(pluginAt('a', '1.0.0', { 'old.md': 'x' }), root);
    edit(root, 'plugins/a/old.md', () => 'mine');
    const before = snapshot(root);
    expect(harness(pluginAt('a', '1.1.0'), ['publish', '--to', root]).stderr).toContain(
      'old.md has uncommitted changes',
    );
    expect(snapshot(root)).toEqual(before);
    commit(root);
    publish(pluginAt('a', '1.1.0'), root);
    expect([exists(root, 'plugins/a/old.md'), git(root, 'status', '--short')]).toEqual([false, '']);
  });

  it('finishes for a publisher that was killed just after its push', () => {
    const root = checkoutMarketplace();
    const plugin = pluginAt('a', '1.0.0');
    const real = git(root, '--exec-path');
    const bin = write(tempFolder(), {
      git: `#!/bin/sh\n"${real}/git" "$@" || exit\ncase "$*" in *" push "*) kill -9 $PPID;; esac\n`,
    });
    chmodSync(join(bin, 'git'), 0o755);
    const env = { PATH: `${bin}:${process.env.PATH}`, TMPDIR: tempFolder() };
    expect(harness(plugin, ['publish', '--to', root], { env }).code).toBeNull();
    must(cloneOf(root), ['marketplace', 'verify']);
    expect(publish(plugin, root).status).toBe('unchanged');
    expect(git(root, 'status', '--short')).toBe('');
  });
});

it('what git ignores stays out of a release, and a .env file that it does not is refused', () => {
  const market = bareMarketplace();
  const plugin = pluginAt('quiet', '1.0.0', {
    '.gitignore': 'notes/\n',
    'notes/a.txt': 'mine',
    '.env': 'DB=Xk29sLq0\n',
  });
  git(plugin, 'init', '-q');
  const refused = harness(plugin, ['publish', '.', '--to', market]);
  expect([refused.code, refused.stderr.includes('.env: such a file holds secrets')]).toEqual([1, true]);
  write(plugin, { '.gitignore': 'notes/\n.env\n' });
  expect(publish(plugin, market).ignored).toEqual(['.env', 'notes']);
  expect(git(market, 'ls-tree', '-r', '--name-only', 'HEAD')).not.toMatch(/\.env|notes/);
});
