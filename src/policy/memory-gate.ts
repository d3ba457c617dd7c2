import { RISKY_GATE } from '../runtime/policy.ts';
import type { Rule } from './schema.ts';

/** Picks out the commands before which the runtime recalls what bears on them. Its text is never shown. */
export const MEMORY_GATE: Rule = {
  id: RISKY_GATE,
  text: 'Recall what bears on a risky command.',
  remind: [{ command: ['terraform apply'] }],
};
