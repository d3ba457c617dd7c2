import { decide } from '../../engine/decide.ts';
import { compilePolicy } from '../../policy/compile.ts';
import { place } from '../../policy/placement.ts';
import { UsageError } from '../../runtime/errors.ts';
import { toPosix } from '../../runtime/files.ts';
import type { Report } from '../../runtime/report.ts';
import { worldAt } from '../../runtime/world.ts';
import { placementTable } from '../describe.ts';
import { ruleFromArgument } from '../rule-input.ts';
import { openWorkspace } from '../workspace.ts';

function explainCommand(command: string): Report {
  const { root, config } = openWorkspace();
  const cwd = toPosix(process.cwd());
  const { decision, hits } = decide({ tool: 'Bash', cwd, command }, compilePolicy(config).gates, worldAt(root, cwd));
  const lines = hits.map(({ id, effect, message }) => `  [${id}] ${effect}: ${message}`);
  return { json: { decision, rules: hits }, lines: [hits.length > 0 ? decision : 'allow: no gate applies.', ...lines] };
}

function explainSentence(sentence: string): Report {
  const rule = ruleFromArgument(sentence);
  const placed = place(rule);
  return { json: { ...placed, rule }, lines: [`${placed.layer} (${placed.placement}): ${placed.reason}`] };
}

function explainHarness(): Report {
  const { config } = openWorkspace();
  const rules = config.rules.map((rule) => ({ id: rule.id, text: rule.text, ...place(rule) }));
  const lines = placementTable(config);
  return {
    json: { rules, packs: config.packs, checks: config.checks },
    lines: lines.length > 0 ? lines : ['harness.yaml has no rules, packs or checks yet.'],
  };
}

export function run([sentence]: [string?], { command }: { command?: string }): Report {
  if (sentence !== undefined && command !== undefined) throw new UsageError('give a sentence or --command, not both.');
  if (command !== undefined) return explainCommand(command);
  return sentence === undefined ? explainHarness() : explainSentence(sentence);
}
