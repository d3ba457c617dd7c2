import { PACKS } from '../engine/packs/index.ts';
import { place } from '../policy/placement.ts';
import type { Config } from '../policy/schema.ts';
import type { Change } from '../project/plan.ts';
import { plural } from '../runtime/text.ts';
import { table } from './table.ts';

/** Rule, layer and reason, for all that harness.yaml holds. */
export function placementTable({ checks, packs, rules }: Config): string[] {
  const rows = [
    ...PACKS.filter(({ name }) => packs.includes(name)).map(({ name, summary }) => [
      `pack ${name}`,
      'Gates (gate)',
      summary,
    ]),
    ...checks.map(({ name, run, when }) => [
      `check ${name}`,
      'Gates (verify)',
      `${when === 'edit' ? 'After each edit' : 'Before the agent finishes'}: ${run}`,
    ]),
    ...rules.map((rule) => {
      const { layer, placement, reason } = place(rule);
      return [rule.id, `${layer} (${placement})`, reason];
    }),
  ];
  return rows.length > 0 ? table([['Rule', 'Layer', 'Why'], ...rows]) : [];
}

/** The files that change or that need a word. The tool's own folder is one line. */
export function fileTable(changes: Change[]): string[] {
  const shown = changes.filter(
    ({ internal, action, note }) => !internal && action !== 'unchanged' && (action !== 'keep' || note),
  );
  const routine = shown.filter(({ path, note }) => path.startsWith('.harness/') && !note);
  const isFolded = routine.length > 2;
  const action = routine.every((change) => change.action === 'create') ? 'create' : 'update';
  return table([
    ...shown
      .filter((change) => !isFolded || !routine.includes(change))
      .map((change) => [change.action, change.path + (change.note ? ` (${change.note})` : '')]),
    ...(isFolded
      ? [
          [
            action,
            `.harness/ (${plural(routine.length, 'file')}: the hooks' runtime, the compiled policy and any plugins)`,
          ],
        ]
      : []),
  ]);
}

export const filesJson = (changes: Change[]): object[] =>
  changes
    .filter(({ internal, action }) => !internal || action !== 'unchanged')
    .map(({ path, action, note }) => ({ path, action, note }));
