import type { Matcher } from '../engine/types.ts';
import type { Check } from '../runtime/policy.ts';
import type { Rule } from './schema.ts';

const EFFECTS = { deny: 'refuses', ask: 'asks before', once: 'asks before repeating', remind: 'reminds at' } as const;
const KEYS = {
  tool: 'the tool',
  command: 'running',
  read: 'reading',
  write: 'writing',
  content: 'text that matches',
  environment: 'aimed at',
} as const;

const quoted = (values: string[]): string => values.map((value) => `\`${value}\``).join(' or ');

function describeMatcher(matcher: Matcher): string {
  const parts = Object.entries(KEYS).flatMap(([key, words]) => {
    const values = matcher[key as keyof typeof KEYS];
    return values ? `${words} ${quoted(values)}` : [];
  });
  return parts.join(', ') + (matcher.unless ? ` (unless ${matcher.unless.map(describeMatcher).join('; or ')})` : '');
}

export const describeCheck = ({ run, dir = '.', when, paths }: Omit<Check, 'name'>): string =>
  `${when === 'edit' ? 'After each edit' : 'Before the agent finishes'}${dir === '.' ? '' : `, in ${dir}`}` +
  `${paths && paths.join() !== `${dir}/**` ? `, for ${quoted(paths)}` : ''}: ${run}`;

/** What a rule applies to, which its text need not say. Undefined when it has no matcher, command or paths. */
export function describeScope(rule: Rule): string | undefined {
  for (const [key, words] of Object.entries(EFFECTS)) {
    const matchers = rule[key as keyof typeof EFFECTS];
    if (matchers) return `${words} ${matchers.map(describeMatcher).join('; or ')}`;
  }
  const paths = rule.review?.paths ?? rule.paths;
  return rule.check ? describeCheck({ paths, ...rule.check }) : paths && `for ${quoted(paths)}`;
}
