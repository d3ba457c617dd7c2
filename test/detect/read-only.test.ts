import { describe, expect, test } from 'vitest';
import { must, repository } from '../support/sandbox.js';
import { commands, scripts } from './commands.js';

const npx = (command) => `npx --no-install ${command}`;
const target = (name, body) => ({ Makefile: `${name}:\n\t${body}\n` });

describe('a target that rewrites files is left out, and its read-only twin is chosen', () => {
  test.each([
    ['./gradlew spotlessApply', './gradlew spotlessCheck'],
    ['./gradlew :app:ktlintFormat detekt', './gradlew checkFormat'],
    ['mvn spotless:apply', 'mvn spotless:check'],
    ['mvn checkstyle:check rewrite:run', 'mvn rewrite:dryRun'],
    ['golangci-lint fmt', 'golangci-lint fmt --diff'],
    ['codespell -w', 'codespell -I words.txt'],
    ['typos -w', 'typos'],
    ['typos --write-changes', 'typos --diff'],
    ['ktlint -F', 'ktlint'],
    ['yapf -ir .', 'yapf -dr .'],
    ['docformatter -i a.py', 'docformatter --check a.py'],
    ['mdformat .', 'mdformat --check .'],
    ['djlint . --reformat', 'djlint . --check'],
    ['toml-sort -i a.toml', 'toml-sort --check a.toml'],
    ['cargo sort', 'cargo sort --check'],
    ['sqlfluff fix lint/', 'sqlfluff lint .'],
    ['clang-tidy -fix a.c', 'clang-tidy a.c'],
    ['buildifier -r .', 'buildifier -mode=check -r .'],
    ['sbt scalafmtAll', 'sbt scalafmtCheckAll'],
  ])('%s', (writing, reading) => {
    expect(commands(target('lint', writing))).toEqual([]);
    expect(commands(target('lint', reading))).toEqual(['make lint']);
  });
});

test.each(['mix test.watch', './gradlew -t test', 'sbt ~test', 'bacon test', 'stack test --file-watch'])(
  'a target that watches is left out: %s',
  (body) => {
    expect(commands(target('test', body))).toEqual([]);
  },
);

test.each([
  [{ lint: 'vue-cli-service lint' }, [npx('vue-cli-service lint --no-fix')]],
  [{ lint: 'vue-cli-service lint --no-fix' }, ['npm run lint']],
  [{ lint: 'markdownlint -f .' }, []],
  [{ lint: 'markdownlint .' }, ['npm run lint']],
  [{ lint: 'remark . -o' }, []],
  [{ lint: 'eslint . && remark . -qfo' }, [npx('eslint .')]],
  [{ lint: 'remark . -qf' }, ['npm run lint']],
  [{ lint: 'oxlint --fix-suggestions' }, [npx('oxlint')]],
  [{ lint: 'stylelint --fix=lax a.css' }, [npx('stylelint a.css')]],
  [{ lint: 'stylelint --fix lax a.css' }, [npx('stylelint a.css')]],
  [{ lint: 'eslint . --suppress-all' }, [npx('eslint .')]],
  [{ lint: 'eslint --suppress-rule semi .' }, [npx('eslint .')]],
  [{ lint: 'eslint . --fix-dry-run' }, ['npm run lint']],
  [{ lint: 'prettier-standard' }, []],
  [{ lint: 'prettier-standard --check' }, ['npm run lint']],
  [{ test: 'tap --snapshot' }, [npx('tap')]],
  [{ test: 'jest -ui' }, [npx('jest -i')]],
  [{ test: 'jest -i' }, ['npm test']],
  [{ test: 'ava -vw' }, [npx('ava -v')]],
  [{ test: 'mocha -u tdd' }, ['npm test']],
  [{ test: 'tsx watch test/index.ts' }, []],
  [{ test: 'node --watch-path=src test/index.js' }, []],
  [{ test: 'tsx test/index.ts' }, ['npm test']],
  [{ test: 'tsx watch --test a.ts' }, [npx('tsx --test a.ts')]],
])('%j', (entries, expected) => {
  expect(commands(scripts(entries))).toEqual(expected);
});

test.each([
  ['ruff --add-noqa', { 'pyproject.toml': '', ...target('lint', 'ruff check --add-noqa src') }, ['ruff check src']],
  ['.mocharc.json', scripts({ test: 'mocha' }, { '.mocharc.json': { watch: true } }), [npx('mocha --no-watch')]],
  ['.mocharc.yml, switched off', scripts({ test: 'mocha' }, { '.mocharc.yml': '# watch: true\n' }), ['npm test']],
  [
    "Jest's key in package.json",
    { 'package.json': { scripts: { test: 'jest' }, jest: { watchAll: true } } },
    [npx('jest --watchAll=false')],
  ],
  [
    'jest.config.js, with no script',
    {
      'package.json': { devDependencies: { jest: '*' } },
      'jest.config.js': 'module.exports = { watch: true }',
      'a.test.js': '',
    },
    [npx('jest --watchAll=false')],
  ],
  ['.stylelintrc, which no flag overrides', scripts({ lint: 'stylelint .' }, { '.stylelintrc': { fix: true } }), []],
  [
    '.golangci.yml',
    { 'go.mod': 'module a', '.golangci.yml': 'issues:\n  fix: true\n', ...target('lint', 'golangci-lint run') },
    ['golangci-lint run --fix=false', 'go vet ./...', 'go test ./...'],
  ],
  [
    'a Task that watches',
    { 'go.mod': 'module a', 'Taskfile.yml': 'tasks:\n  test:\n    watch: true\n    cmds: [go test ./...]\n' },
    ['go vet ./...', 'go test ./...'],
  ],
  ['Gradle, continuous', { 'build.gradle': '', ...target('test', 'gradle -t test') }, ['gradle check']],
  ['task --watch', scripts({ test: 'task -w unit' }, { 'Taskfile.yml': 'tasks:\n  unit: ./suite\n' }), []],
])('settings count: %s', (_name, files, expected) => {
  expect(commands(files)).toEqual(expected);
});

describe('tsc', () => {
  const options = (compilerOptions) => ({ compilerOptions });
  const solution = { files: [], references: [{ path: './app' }] };
  test.each([
    ['tsc', { 'tsconfig.json': {} }, [npx('tsc --noEmit')]],
    ['tsc', { 'tsconfig.json': options({ noEmit: true }) }, ['npm run typecheck']],
    ['tsc', { 'tsconfig.json': options({ outDir: 'dist' }) }, ['npm run typecheck']],
    ['tsc', { 'tsconfig.json': { extends: './base' }, 'base.json': options({ noEmit: true }) }, ['npm run typecheck']],
    ['tsc', { 'tsconfig.json': { extends: './tsconfig.json' } }, [npx('tsc --noEmit')]],
    ['tsc', { 'tsconfig.json': {}, '.gitignore': 'src/**/*.js\n' }, ['npm run typecheck']],
    ['tsc a.ts', { 'tsconfig.json': options({ noEmit: true }) }, [npx('tsc --noEmit a.ts')]],
    ['tsc -p b.json', { 'tsconfig.json': options({ noEmit: true }), 'b.json': {} }, [npx('tsc --noEmit -p b.json')]],
    ['tsc -b', { 'tsconfig.json': solution, 'app/tsconfig.json': options({ noEmit: true }) }, ['npm run typecheck']],
    ['tsc -b', { 'tsconfig.json': solution, 'app/tsconfig.json': {} }, []],
  ])('%s with %j', (typecheck, files, expected) => {
    expect(commands(scripts({ typecheck }, files))).toEqual(expected);
  });
});

test.each([
  [{ lint: { command: 'eslint . --fix' } }, [npx('eslint .')]],
  [{ lint: { command: 'eslint .' }, other: { command: 'prettier -w .' } }, ['npm run lint']],
  [
    {
      lint: { command: 'eslint .', dependencies: ['tidy'] },
      tidy: { command: 'prettier -w .', dependencies: ['lint'] },
    },
    [npx('eslint .')],
  ],
  [{ lint: { command: 'node lint.js', service: true } }, []],
])('wireit is followed: %j', (wireit, expected) => {
  expect(commands({ 'package.json': { scripts: { lint: 'wireit' }, wireit } })).toEqual(expected);
});

test.each(['npm test -ws', 'npm -ws run test', 'bun --filter=* test', "bun -F '*' test", 'pnpm recursive test'])(
  '%s is followed into the workspace',
  (script) => {
    const workspace = (member) => ({
      'package.json': { workspaces: ['p/*'], scripts: { test: script } },
      'p/a/package.json': { scripts: { test: member } },
    });
    expect(commands(workspace('jest --watchAll'))).toEqual([`p/a: ${npx('jest')}`]);
    expect(commands(workspace('jest'))).toEqual(['npm test']);
  },
);

describe('a script that leads to the generated verify.sh is never a check', () => {
  test.each([
    scripts({ test: 'sh verify.sh' }),
    scripts({ test: './verify.sh test' }),
    scripts({ test: '. ./verify.sh' }),
    scripts({ test: 'bash -e "$(git rev-parse --show-toplevel)/verify.sh"' }),
    scripts({ test: 'make all' }, target('all', 'sh $(CURDIR)/verify.sh')),
    { 'web/package.json': { scripts: { test: 'sh ../verify.sh' } } },
  ])('%j', (files) => {
    expect(commands(files)).toEqual([]);
  });

  test('nor once that file is there', () => {
    const root = repository(scripts({ lint: 'eslint .', test: 'sh verify.sh' }));
    must(root, ['--yes']);
    expect(must(root, ['--yes', '--json']).json.checks.map(({ run }) => run)).toEqual(['npm run lint']);
  });

  test("the owner's own is followed like any script", () => {
    expect(commands(scripts({ test: 'sh verify.sh' }, { 'verify.sh': 'jest\n' }))).toEqual(['npm test']);
  });
});
