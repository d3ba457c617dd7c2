import { packsOf } from '../engine/decide.ts';
import { cluesOf } from '../engine/match/matcher.ts';
import type { Effect, GateRule } from '../engine/types.ts';
import type { Policy, Proof } from '../runtime/policy.ts';
import { allChecks, cheapestFirst } from './checks.ts';
import { derivedExamples } from './examples.ts';
import type { Config, Rule } from './schema.ts';

const EFFECTS: Effect[] = ['deny', 'ask', 'once', 'remind'];

export function gateOf(rule: Rule): GateRule | undefined {
  const effect = EFFECTS.find((key) => rule[key]);
  const matchers = (effect && rule[effect]) ?? [];
  return effect && { id: rule.id, effect, matchers, text: rule.text, why: rule.why, clues: cluesOf(matchers) };
}

export function compilePolicy(config: Config): Policy {
  const { packs, options, disable, rules, verify } = config;
  return {
    format: 1,
    gates: { packs: [...new Set(packs)], options, disable, rules: rules.flatMap((rule) => gateOf(rule) ?? []) },
    checks: cheapestFirst(allChecks(config)),
    verify,
  };
}

/** Every gate with its examples. A gate that was given none is tried on what its matchers say. */
export function compileProofs({ packs, options, disable, rules }: Config): Proof[] {
  const ofPacks = packsOf({ packs }).flatMap((pack) =>
    pack.rules.map((rule) => ({
      id: `${pack.name}/${rule.id}`,
      effect: rule.effect,
      ...rule.examples(options),
      borrowed: true,
    })),
  );
  const ofRules = rules.flatMap((rule) => {
    const gate = gateOf(rule);
    if (!gate) return [];
    const blocks = rule.blocks?.length
      ? rule.blocks
      : gate.matchers.flatMap((matcher) => derivedExamples(matcher, options));
    return [{ id: rule.id, effect: gate.effect, blocks, allows: rule.allows ?? [], borrowed: rule.id.includes('/') }];
  });
  return [...ofPacks.filter(({ id }) => !disable.includes(id)), ...ofRules];
}
