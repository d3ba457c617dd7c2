import { mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { repositoryTop } from '../runtime/checkout.ts';
import { HarnessError, messageOf } from '../runtime/errors.ts';
import { containedPath, realPath, writeWhole } from '../runtime/files.ts';
import { gitOutput } from '../runtime/git.ts';
import { statePath } from '../runtime/state.ts';
import { type Change, isWrite } from './plan.ts';

function remove(root: string, path: string): void {
  // A link goes itself; what it points to stays.
  const folder = containedPath(root, dirname(path));
  rmSync(join(root, path), { force: true });
  for (let parent = folder; parent !== realPath(root) && readdirSync(parent).length === 0; parent = dirname(parent))
    rmdirSync(parent);
}

/** The one step that writes to a user's repository. Each file is replaced whole, in the order given. */
export function apply(root: string, changes: Change[]): void {
  const writes = changes.filter(isWrite);
  if (writes.length === 0) return;
  // Drafts wait in an ignored folder, so that a killed run leaves no litter among the owner's files.
  const staging = statePath(root, 'drafts');
  mkdirSync(staging, { recursive: true });
  for (const { path, content, executable } of writes) {
    try {
      if (content === undefined) remove(root, path);
      else writeWhole(containedPath(root, path), content, { executable, staging });
    } catch (cause) {
      throw new HarnessError(
        `${path} could not be written: ${messageOf(cause)}. Every file is whole; mend that and run the command again to finish.`,
        { cause },
      );
    }
  }
  rmSync(staging, { recursive: true, force: true });
}

/** Makes the folder a git repository, unless it is in one. False when git could not. */
export function ensureRepository(root: string): boolean {
  mkdirSync(root, { recursive: true });
  return repositoryTop(root) !== undefined || gitOutput(root, ['init', '--quiet']) !== undefined;
}
