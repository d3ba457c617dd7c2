import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { isInside } from './files.ts';
import { LOCK } from './layout.ts';
import { readLock } from './lock.ts';

const BIN = 'create-harness';
// On Windows, npm and the bins that it installs are scripts that only a shell can start.
const viaShell = (words: string[]): [string, string[]] => ['sh', ['-c', 'exec "$@"', 'sh', ...words]];

/** Hands a command to the package that the lock records: an installed copy of that version, or else through npm. */
export function delegate(root: string, args: string[]): void {
  const tool = readLock(root).versions[0]?.tool;
  if (!tool) {
    console.error(`harness: ${LOCK} is missing or damaged. Restore it with git, or run: npm create harness sync`);
    process.exitCode = 1;
    return;
  }
  const installed = [join(root, 'node_modules/.bin', BIN), BIN].find(
    (bin) => spawnSync(...viaShell([bin, '--version']), { encoding: 'utf8' }).stdout?.trim() === tool.version,
  );
  const command = installed ? [installed] : ['npm', 'exec', '--yes', `--package=${tool.package}`, '--', BIN];
  const cwd = isInside(root, process.cwd()) ? process.cwd() : root;
  // npm passes its own --yes on to the program, where it would answer questions that are the person's.
  const env = { ...process.env, HARNESS_DELEGATED: '1' };
  process.exitCode = spawnSync(...viaShell([...command, ...args]), { cwd, env, stdio: 'inherit' }).status ?? 1;
}
