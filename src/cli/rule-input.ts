import { idFromText } from '../policy/names.ts';
import { parseRule } from '../policy/parse.ts';
import type { Rule } from '../policy/schema.ts';
import { UsageError } from '../runtime/errors.ts';

/** A rule from the command line: a sentence, or a whole rule as a YAML mapping. */
export function ruleFromArgument(argument: string): Rule {
  const text = argument.trim();
  if (text === '') throw new UsageError('a rule needs some text.');
  return /^\{\s*["']?(id|text)["']?\s*:/.test(text) ? parseRule(text, 'the rule') : { id: idFromText(text), text };
}
