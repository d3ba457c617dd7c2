import type { Answer } from '../agents/types.ts';
import { readState, sessionFile, writeState } from '../state.ts';
import { describeFailures, isReady, runCheck } from '../verify/run-check.ts';
import type { HookContext } from './serve.ts';

export async function atStop({ root, policy, event }: HookContext): Promise<Answer> {
  const failures = [];
  for (const check of policy.checks.filter((one) => one.when !== 'edit' && isReady(one, root))) {
    const result = await runCheck(check, root, check.timeout ?? policy.verify.timeout);
    if (result.failure) failures.push(result);
  }
  const file = sessionFile(event.session, 'attempts');
  const attempts = (readState<{ attempts: number }>(root, file).attempts ?? 0) + 1;
  const isBlocked = failures.length > 0 && attempts <= policy.verify.attempts;
  writeState(root, file, { attempts: isBlocked ? attempts : 0 });
  if (isBlocked) return { decision: 'deny', reason: describeFailures(failures, 8000) };
  return failures.length > 0 ? { notice: 'harness: the checks still fail.' } : {};
}
