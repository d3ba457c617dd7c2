import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Answer } from '../agents/types.ts';
import { isInside, realPath, toPosix } from '../files.ts';
import { withFile } from '../verify/file-command.ts';
import { covers, describeFailures, isReady, runChecks } from '../verify/run-check.ts';
import { worktreeAt } from '../verify/worktree.ts';
import type { HookContext } from './serve.ts';

const ROOM_FOR_FAILURES = 9000;

/** Runs the `when: edit` checks on the file that was just written. */
export async function afterEdit(hook: HookContext): Promise<Answer> {
  const { event } = hook;
  const written = event.call?.writes?.[0]?.path;
  if (written === undefined) return {};
  const file = realPath(resolve(event.cwd, written));
  const { worktree, policy } = worktreeAt(hook, dirname(file));
  if (!isInside(worktree, file) || !existsSync(file)) return {};
  const path = toPosix(relative(worktree, file));
  const checks = policy.checks.flatMap((check) => {
    const folder = realPath(join(worktree, check.dir ?? '.'));
    const applies = check.when === 'edit' && isInside(folder, file) && covers(check, path) && isReady(check, worktree);
    return applies ? [{ ...check, run: withFile(check.run, toPosix(relative(folder, file))) }] : [];
  });
  const failures = (await runChecks(checks, worktree, policy.verify.timeout)).filter(({ failure }) => failure);
  if (failures.length === 0) return {};
  return { decision: 'deny', reason: `The edit was saved, but:\n${describeFailures(failures, ROOM_FOR_FAILURES)}` };
}
