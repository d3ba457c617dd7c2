import { decide } from '../../engine/decide.ts';
import type { Hit } from '../../engine/types.ts';
import type { Answer } from '../agents/types.ts';
import { isFirstTime } from '../state.ts';
import { clip } from '../text.ts';
import { worldAt } from '../world.ts';
import type { HookContext } from './serve.ts';

const HITS_EXPLAINED = 3;
const LONGEST_MESSAGE = 2000;

const describeHit = ({ id, message }: Hit): string => `[${id}] ${clip(message, LONGEST_MESSAGE)}`;

/** Every rule is named, so that `check` can tell which gates fired; the first few are explained. */
export function describeHits(hits: Hit[]): string {
  const explained = hits.slice(0, HITS_EXPLAINED).map(describeHit);
  const others = hits.slice(HITS_EXPLAINED).map(({ id }) => `[${id}]`);
  return [...explained, ...(others.length > 0 ? [`Also: ${others.join(' ')}`] : [])].join('\n');
}

export function beforeTool({ root, policy, event }: HookContext): Answer {
  if (!event.call) throw new Error('the hook was not told which tool is being called');
  const { decision, hits } = decide(event.call, policy.gates, worldAt(root, event.cwd));
  if (decision === 'allow') {
    const due = hits.filter(
      ({ id, effect }) => effect === 'remind' && isFirstTime(root, event.session, `reminder-${id}`),
    );
    return due.length > 0 ? { context: `Reminder from the harness: ${due.map(describeHit).join('\n')}` } : {};
  }
  const lead = decision === 'deny' ? 'Blocked by harness rule' : 'A person must approve this, by harness rule';
  return { decision, reason: `${lead} ${describeHits(hits)}` };
}
