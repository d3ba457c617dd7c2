import { idFromText } from '../names.ts';
import type { Rule } from '../schema.ts';

export interface Reading {
  /** Its `text` is the sentence. A gate has its own `blocks` and `allows`. */
  rule: Rule;
  /** Set when it sounds enforceable but was left in memory: what would make it a gate or a check. */
  hint?: string;
}

/** Places a rule that was written as prose. When unsure it chooses memory, because a wrong gate is the costly error. */
export function readSentence(sentence: string): Reading {
  const text = sentence.trim();
  return { rule: { id: idFromText(text), text } };
}
