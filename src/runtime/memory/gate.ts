import type { Hit } from '../../engine/types.ts';
import type { HookContext } from '../hooks/serve.ts';

export function recordBlock(_hook: HookContext, _hits: Hit[]): void {}

export const recallFor = (_hook: HookContext): string | undefined => undefined;
