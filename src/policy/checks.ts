import { CHECK_KINDS, type Check } from '../runtime/policy.ts';
import type { Config } from './schema.ts';

/** The checks, then those that rules hold, in the order written. */
export function allChecks({ checks, rules }: Pick<Config, 'checks' | 'rules'>): Check[] {
  const ofRules = rules.flatMap(({ id, check, paths }) =>
    check ? [{ name: id, ...(paths && { paths }), ...check }] : [],
  );
  return [...checks, ...ofRules];
}

export const cheapestFirst = (checks: Check[]): Check[] =>
  checks.toSorted((a, b) => CHECK_KINDS.indexOf(a.kind) - CHECK_KINDS.indexOf(b.kind));

const KINDS_BY_WORD: [Check['kind'], RegExp][] = [
  ['audit', /\b(audit|govulncheck)\b/],
  ['typecheck', /\b(type-?check|types|tsc|mypy|pyright|vet|cargo check)\b/],
  ['lint', /lint|\b(ruff|clippy|biome|rubocop|fmt|format|prettier|shellcheck)\b/],
  ['test', /test|\b(jest|rspec|mocha)\b/],
];

/** A check for a command that a person named. */
export function checkFromCommand(run: string): Check {
  const kind = KINDS_BY_WORD.find(([, words]) => words.test(run))?.[0] ?? 'other';
  return { name: kind === 'other' ? 'check' : kind, kind, run };
}
