import type { Answer } from '../agents/types.ts';
import type { HookContext } from '../hooks/serve.ts';
import type { CheckResult } from '../verify/run-check.ts';

export const recordCall = (_hook: HookContext): Answer => ({});

export function recordVerify(_hook: HookContext, _results: CheckResult[]): void {}

export const injectMemory = (_hook: HookContext): Pick<Answer, 'context' | 'notice'> => ({});
