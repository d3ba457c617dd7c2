import greaterThan from 'semver/functions/gt.js';
import valid from 'semver/functions/valid.js';
import { Cancelled, prompt } from '../generators/adapter.ts';
import type { Interview } from '../generators/app/choices.ts';
import { generate } from '../generators/index.ts';
import type { Config } from '../policy/schema.ts';
import { apply } from '../project/apply.ts';
import { readFacts } from '../project/facts.ts';
import { type Change, isWrite } from '../project/plan.ts';
import { reconcile } from '../project/reconcile.ts';
import { HarnessError } from '../runtime/errors.ts';
import { LAUNCHER, LOCK, SOURCE } from '../runtime/layout.ts';
import { type Lock, readLock } from '../runtime/lock.ts';
import type { Report } from '../runtime/report.ts';
import { filesJson, fileTable } from './describe.ts';
import type { Mode } from './options.ts';
import { section } from './table.ts';
import { PACKAGE_NAME, VERSION } from './version.ts';

const LOCK_FORMAT = 1;

export interface Request {
  root: string;
  /** The text of harness.yaml, with any edit that the command makes. */
  source?: string;
  interview?: Interview;
  offered?: string[];
  restore?: string[];
}

export interface Prepared {
  root: string;
  config: Config;
  changes: Change[];
  warnings: string[];
}

const isLater = (a: string, b: string): boolean => valid(a) !== null && valid(b) !== null && greaterThan(a, b);

/** The lock, or both sides of its conflict. An older tool would undo a newer one's work, so it stops here. */
export function writableLocks(root: string): Lock[] {
  const { versions } = readLock(root);
  const newer = versions.find(({ format, tool }) => format > LOCK_FORMAT || isLater(tool.version, VERSION));
  if (!newer) return versions;
  throw new HarnessError(
    `${LOCK} was written by ${PACKAGE_NAME} ${newer.tool.version}, and this is the older ${VERSION}, so nothing was written. ` +
      `Upgrade, or run the command as: sh ${LAUNCHER} COMMAND`,
  );
}

/** Plans the harness and compares it with the repository. Writes nothing. */
export async function prepare({ root, source, interview, offered = [], restore }: Request): Promise<Prepared> {
  const previous = writableLocks(root);
  const facts = readFacts(root);
  const { config, files, ...generated } = await generate({ facts, source, interview });
  const lock = {
    format: LOCK_FORMAT,
    tool: { version: VERSION, package: config.package ?? `${PACKAGE_NAME}@${VERSION}` },
    offered: [...new Set([...previous.flatMap((old) => old.offered), ...offered])].sort(),
    source: generated.sourceHash,
  };
  const changes = reconcile(
    root,
    { lock, files: [{ kind: 'source', path: SOURCE, content: generated.source }, ...files] },
    { previous, style: facts.style, restore },
  );
  const older = previous.find(({ tool }) => isLater(VERSION, tool.version));
  return {
    root,
    config,
    changes,
    warnings: older ? [`Upgrading this harness from ${PACKAGE_NAME} ${older.tool.version} to ${VERSION}.`] : [],
  };
}

export interface Presentation {
  /** Shown above the files. */
  preview?: string[];
  /** Ask before writing, when there is a person to ask. */
  confirms?: boolean;
  json?: object;
  /** Runs once the person has agreed, and returns what to say at the end. */
  beforeWriting?(): string[];
}

/** Shows the changes, confirms and applies them: every command that writes to a project ends here. */
export async function conclude(
  prepared: Prepared,
  mode: Mode,
  { preview = [], confirms, json, beforeWriting }: Presentation = {},
): Promise<Report> {
  const { root, changes, warnings } = prepared;
  const hasWork = changes.some(isWrite);
  let lines = [...preview, ...section('Files', fileTable(changes)), ...warnings.flatMap((warning) => [warning, ''])];
  if (hasWork && confirms && mode.isInteractive && !mode.dryRun) {
    console.error(['', ...lines].join('\n'));
    lines = [];
    const { agreed } = await prompt([
      { type: 'confirm', name: 'agreed', message: 'Write these files?', default: true },
    ]);
    if (!agreed) throw new Cancelled();
  }
  const failed = changes.some(({ action }) => action === 'conflict');
  if (mode.dryRun) lines.push('Dry run: nothing was written.');
  else if (hasWork) {
    lines.push(...(beforeWriting?.() ?? []));
    apply(root, changes);
  } else if (!failed) lines.push('Everything is up to date.');
  if (lines.at(-1) === '') lines.pop();
  return { json: { ...json, dryRun: mode.dryRun, files: filesJson(changes), warnings }, lines, failed };
}
