// Installs a folder's locked dependencies, unless they are there already. Usage: node scripts/install.mjs [FOLDER]
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2] ?? '.';
const manifest = (path) => JSON.parse(readFileSync(join(folder, path, 'package.json'), 'utf8'));
const { dependencies, devDependencies } = manifest('.');
const isInstalled = ([name, version]) =>
  existsSync(join(folder, 'node_modules', name, 'package.json')) &&
  manifest(`node_modules/${name}`).version === version;

if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  // The root's own install script is the build, which the caller runs. The clients' scripts link their binaries, and
  // `ci` would refuse their lockfile, which lacks OpenCode's builds for other systems. `install` keeps to it all the same.
  const install = folder === '.' ? 'ci --ignore-scripts' : 'install --no-save';
  execSync(`npm ${install} --include=dev --dry-run=false`, { cwd: folder, stdio: ['ignore', 2, 2] });
}
