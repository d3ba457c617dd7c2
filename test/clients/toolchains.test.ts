import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commit, edit, git, must, repository, run } from '../support/sandbox.js';

// rustup finds its toolchains through the real home folder.
const env = {
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
  CGO_ENABLED: '0',
  GOTOOLCHAIN: 'local',
};

const PROJECTS = {
  Node: {
    'package.json': { scripts: { test: 'node --test' } },
    'sum.test.js': "require('node:assert').equal(1 + 1, 2);\n",
  },
  Python: {
    'pyproject.toml': '[project]\nname = "a"\nversion = "1"\n\n[tool.ruff]\n\n[tool.pytest.ini_options]\n',
    '.gitignore': '__pycache__\n',
    'test_sum.py': 'def test_sum():\n    assert 1 + 1 == 2\n',
  },
  Go: {
    'go.mod': 'module example.com/a\n\ngo 1.19\n',
    'sum_test.go':
      'package a\n\nimport "testing"\n\nfunc TestSum(t *testing.T) {\n\tif 1 + 1 != 2 {\n\t\tt.Fail()\n\t}\n}\n',
  },
  Rust: {
    'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n',
    '.gitignore': 'target\nCargo.lock\n',
    'src/lib.rs': '#[test]\nfn sum() {\n    assert_eq!(1 + 1, 2);\n}\n',
  },
};

test.each(Object.entries(PROJECTS))('verify.sh is green, then red, with the real %s toolchain', (_name, files) => {
  const root = repository(files);
  must(root, ['--yes']);
  commit(root);
  const green = run('sh', ['verify.sh'], { cwd: root, env, timeout: 400_000 });
  expect(green.code, green.output).toBe(0);
  expect(git(root, 'status', '--short')).toBe('');

  // The size must change: Python keeps its bytecode for a file of the same size that was written in the same second.
  edit(root, Object.keys(files).at(-1), (text) => text.replace('1 + 1', '1 + 10'));
  const red = run('sh', ['verify.sh'], { cwd: root, env });
  expect(red).toMatchObject({ code: 1, stdout: expect.stringMatching(/FAILED +test \(exit/) });
});
