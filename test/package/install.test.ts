import { cpSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CHECKOUT, commit, exists, folder, git, read, readJson, run, tempFolder } from '../support/sandbox.js';

// npm needs this machine's registry settings, but none of the flags of the npm that is running the tests.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache|userconfig)$)/.test(name)),
);
const npm = (cwd, ...args) => run('npm', args, { cwd, env, timeout: 400_000 });

let copy = '';
let tarball = '';

beforeAll(() => {
  // A copy, because packing builds, and other tests are running this checkout's dist/.
  copy = tempFolder();
  for (const path of git(CHECKOUT, 'ls-files', '-co', '--exclude-standard').split('\n')) {
    if (exists(CHECKOUT, path)) cpSync(join(CHECKOUT, path), join(copy, path));
  }
  git(copy, 'init', '-q');
  commit(copy);
});

test('on a fresh clone, npm start installs, builds and generates', () => {
  const root = folder();
  const { code, output } = npm(copy, 'start', '--', root, '--yes');
  expect(code, output).toBe(0);
  expect(exists(root, 'CLAUDE.md')).toBe(true);
});

test('the packed package is under 1 MB, depends on nothing and carries its licences', () => {
  npm(copy, 'run', 'build');
  const [{ filename, files }] = npm(copy, 'pack', '--json').json;
  tarball = join(copy, filename);
  expect(statSync(tarball).size).toBeLessThan(1_000_000);
  expect(readJson(copy, 'package.json').dependencies).toBeUndefined();
  expect(files.map(({ path }) => path)).toEqual(
    expect.arrayContaining(['LICENSE', 'dist/LICENSES', 'dist/harness.schema.json']),
  );
  for (const name of ['yeoman-generator', 'handlebars', 'inquirer', 'unbash'])
    expect(read(copy, 'dist/LICENSES')).toContain(`\n${name} `);
});

test('npm create harness runs it, with the flags that npm keeps for itself', () => {
  const root = folder({ 'package.json': { name: 'shop' } });
  expect(npm(root, 'install', '--save-dev', tarball).code).toBe(0);
  expect(npm(root, 'create', 'harness', '--dry-run').stdout).toContain('Dry run');
  expect(exists(root, 'harness.yaml')).toBe(false);
  expect(npm(root, 'create', 'harness', '--yes').code).toBe(0);
  expect(run('sh', ['.harness/run', 'sync'], { cwd: root }).stdout).toContain('up to date');
});

test('it runs from a git URL, and the launcher gets it from there again', () => {
  const root = folder();
  const spec = `git+file://${copy}`;
  const { code, output } = npm(root, 'exec', '--yes', `--package=${spec}`, '--', 'create-harness', '--package', spec);
  expect(code, output).toBe(0);
  const { PATH } = process.env;
  const explained = run('sh', ['.harness/run', 'explain', '--json', '--command', 'ls'], {
    cwd: root,
    env: { ...env, PATH },
    timeout: 400_000,
  });
  expect(explained.json.decision).toBe('allow');
});
