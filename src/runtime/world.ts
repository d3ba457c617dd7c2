import { readdirSync, statSync } from 'node:fs';
import type { World } from '../engine/types.ts';
import { branchAt, peek, workRoot } from './checkout.ts';
import { realPath, toPosix } from './files.ts';

function list(path: string): string[] | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The real machine, as the engine sees it. */
export function worldAt(root: string, cwd: string): World {
  const { env } = process;
  const current = workRoot(root, cwd);
  const temporary = ['/tmp', '/var/tmp', env.TMPDIR, env.TEMP].flatMap((folder) =>
    folder ? [folder.replace(/(?<=.)\/+$/, ''), realPath(folder)] : [],
  );
  return {
    roots: current === root ? [toPosix(root)] : [toPosix(current), toPosix(root)],
    home: toPosix(env.HOME ?? env.USERPROFILE ?? '/'),
    temporaryFolders: [...new Set(temporary.map(toPosix))],
    env,
    readText: peek,
    list,
    realPath: (path) => toPosix(realPath(path)),
    branch: branchAt,
  };
}
