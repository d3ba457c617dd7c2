import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { mergeText } from '../policy/merge.ts';
import { listFiles, readEditableText, readText } from '../runtime/files.ts';
import { BASE, SYNC_COMMAND } from '../runtime/layout.ts';
import { conflictSides, toLf, withMarksOf } from '../runtime/text.ts';
import { withBackup } from './backup.ts';
import { hasMarker, readBlock, writeBlock } from './block.ts';
import { type Change, changeTo } from './plan.ts';

/** With no content, the file is one that we no longer want. */
export interface SharedFile {
  kind: 'shared' | 'block';
  path: string;
  content?: string;
  executable?: boolean;
}

// The endings keep agents, linters and formatters from taking these copies for the real thing.
const ENDINGS = { shared: '.base', block: '.block' };
const BESIDE = '.harness-new';

export const basePath = ({ kind, path }: SharedFile): string => `${BASE}/${path}${ENDINGS[kind]}`;

/** The shared files that an earlier sync wrote. */
export function sharedBefore(root: string): SharedFile[] {
  return listFiles(join(root, BASE)).flatMap((name) =>
    (['shared', 'block'] as const).flatMap((kind) =>
      name.endsWith(ENDINGS[kind]) ? [{ kind, path: name.slice(0, -ENDINGS[kind].length) }] : [],
    ),
  );
}

/** After a git merge, the file and its base may each hold two sides: each side is brought up to date, then joined. */
function mergeSides(base: string, current: string, ours: string): string | undefined {
  const [bases, sides] = [conflictSides(base), conflictSides(current)];
  if (!bases && !sides) return mergeText(base, current, ours);
  if (bases && !sides)
    return bases.map((side) => mergeText(side, current, ours)).find((merged) => merged !== undefined);
  const [left, right] = [0, 1].map((index) => mergeText(bases?.[index] ?? base, sides?.[index] ?? current, ours));
  return left === undefined || right === undefined ? undefined : mergeText(ours, left, right);
}

/** The changes that bring one shared file and its base up to date. The base comes last, so a rerun finishes the job. */
export function reconcileShared(root: string, file: SharedFile, restore: boolean): Change[] {
  const { kind, path, content: ours, executable } = file;
  const whole = readEditableText(join(root, path));
  const current = whole === undefined ? undefined : kind === 'block' ? readBlock(whole) : toLf(whole);
  const baseText = readText(join(root, basePath(file)));
  const base = baseText === undefined ? undefined : toLf(baseText);
  const record = changeTo(basePath(file), base, ours, { internal: true });
  const kept = (note?: string): Change => ({ path, action: 'keep', note });
  const write = (text: string | undefined, rest: Partial<Change> = {}): Change => {
    if (text === current) return { path, action: 'unchanged' };
    const next = kind === 'block' ? writeBlock(whole ?? '', text) : text && withMarksOf(whole ?? '', text);
    return changeTo(path, whole, next, { executable, ...rest });
  };
  const takeOurs = `${SYNC_COMMAND} --restore ${path}`;

  if (kind === 'block' && current === undefined && hasMarker(whole ?? '')) {
    return [kept('one of its two harness markers is missing, so the block is not updated')];
  }
  if (ours === undefined) {
    const isUntouched = current === undefined || [base, ...(conflictSides(base ?? '') ?? [])].includes(current);
    return [isUntouched ? write(undefined) : kept('no longer generated, but you edited it'), record];
  }
  const beside = path + BESIDE;
  if (restore) {
    const change = write(ours);
    const cleared = changeTo(beside, readText(join(root, beside)), undefined, { internal: true });
    return [...(whole !== undefined && current !== ours ? withBackup(change, whole) : [change]), cleared, record];
  }
  if (current === undefined)
    return base === undefined ? [write(ours), record] : [kept(`you deleted it; to bring it back: ${takeOurs}`), record];
  if (base === undefined)
    return current === ours
      ? [write(ours), record]
      : [kept(`it is yours, so ours was not written; to take ours: ${takeOurs}`)];

  const merged = mergeSides(base, current, ours);
  if (merged === undefined || existsSync(join(root, beside))) {
    const note = `you and the update changed the same lines. Yours is untouched and ours is in ${beside}: take what you want, then delete that file`;
    return [
      { path, action: 'conflict', note },
      changeTo(beside, readText(join(root, beside)), ours, { internal: true }),
      record,
    ];
  }
  if (merged === ours) return [write(ours), record];
  return [merged === current ? kept() : write(merged, { action: 'merge', note: 'your edits are kept' }), record];
}
