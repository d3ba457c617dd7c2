import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { PACKS } from '../../engine/packs/index.ts';
import { type Flags, offerKeys, type Switches } from '../../generators/app/choices.ts';
import { allChecks } from '../../policy/checks.ts';
import { parseConfig } from '../../policy/parse.ts';
import { AGENTS } from '../../policy/schema.ts';
import { ensureRepository } from '../../project/apply.ts';
import { detect, STACKS } from '../../project/detect/index.ts';
import type { Detection } from '../../project/detect/types.ts';
import { readFacts } from '../../project/facts.ts';
import { UsageError } from '../../runtime/errors.ts';
import { realPath } from '../../runtime/files.ts';
import { gitOutput } from '../../runtime/git.ts';
import { LAUNCHER, SOURCE, SYNC_COMMAND } from '../../runtime/layout.ts';
import type { Check } from '../../runtime/policy.ts';
import type { Report } from '../../runtime/report.ts';
import { CLAUDE_SETTINGS } from '../../runtime/settings/claude.ts';
import { readSource } from '../../runtime/source.ts';
import { shellQuote } from '../../runtime/text.ts';
import { describeFailures, isReady, runCheck } from '../../runtime/verify/run-check.ts';
import { placementTable } from '../describe.ts';
import type { Mode } from '../options.ts';
import { conclude, prepare, writableLocks } from '../pipeline.ts';
import { readPluginRequest } from '../plugin-input.ts';
import type { Prepared } from '../prepared.ts';
import { ruleFromArgument } from '../rule-input.ts';
import { printable, section, table } from '../table.ts';
import { findRoot } from '../workspace.ts';

const TRIAL_SECONDS = 600;
const TRIAL_OUTPUT = 1000;

type InitFlags = Pick<Flags, 'name' | 'summary' | 'architecture' | 'stack' | 'package' | 'tryChecks' | keyof Switches> &
  Partial<Record<'check' | 'pack' | 'rule' | 'agent' | 'plugin', string[]>> & { from?: string };

function oneOf<T extends string>(flag: string, valid: readonly T[], value: string): T {
  if (valid.includes(value as T)) return value as T;
  throw new UsageError(`${flag} ${value} is not known. It takes one of: ${valid.join(', ')}`);
}

/** The git URL that npm fetched this tool from, if teammates could fetch it from there too. */
function fetchedFrom(): string | undefined {
  const spec = process.env.npm_config_package ?? '';
  return /^(git\+https|git\+ssh|github|gitlab):\S+$/.test(spec)
    ? spec.replace(/^(git\+https:\/\/)[^/]*@/, '$1')
    : undefined;
}

function flagsOf({ check, pack, rule, agent, stack, ...rest }: InitFlags, isNew: boolean): Flags {
  const some = (values?: string[]): string[] | undefined => values?.filter((value) => value !== 'none');
  const names = (values?: string[]): string[] | undefined => some(values?.flatMap((value) => value.split(',')));
  if (check?.some((command) => command.trim() === '')) throw new UsageError('--check needs a command, or "none".');
  return {
    ...rest,
    package: rest.package ?? (isNew ? fetchedFrom() : undefined),
    stack: stack && oneOf('--stack', [...STACKS.map(({ name }) => name), 'none'], stack),
    checks: some(check),
    packs: names(pack)?.map((name) =>
      oneOf(
        '--pack',
        PACKS.map((one) => one.name),
        name,
      ),
    ),
    rules: some(rule)?.map(ruleFromArgument),
    agents: agent?.flatMap((value) => value.split(',')).map((name) => oneOf('--agent', AGENTS, name)),
  };
}

function targetRoot(dir: string | undefined): string {
  const root = realPath(dir === undefined ? (findRoot() ?? process.cwd()) : resolve(dir));
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UsageError(`${dir} is a file. Name a folder.`);
  if (root === realPath(homedir())) {
    throw new UsageError(
      "this is your home folder, where .claude/ holds your personal settings. Name a project's folder: npm create harness my-project",
    );
  }
  return root;
}

function describeDetection({ checks, packs, problems }: Detection, hasOtherChecks: boolean): string[] {
  const rows = [
    ...checks.map(({ kind, run, dir, source, optional }) => [
      kind,
      dir && dir !== '.' ? `${dir}: ${run}` : run,
      `${source}${optional ? '; off by default' : ''}`,
    ]),
    ...packs.map(({ name, source }) => ['pack', name, source]),
  ];
  const nothing =
    checks.some(({ optional }) => !optional) || hasOtherChecks
      ? []
      : ['No checks were detected. Name one with --check, or run init again when the project has some.', ''];
  return [
    ...section('Detected', table(rows)),
    ...problems.flatMap((problem) => [`Warning: ${printable(problem)}`, '']),
    ...nothing,
  ];
}

const tryCheckIn =
  (root: string) =>
  async (check: Check): Promise<string | undefined> => {
    if (!isReady(check, root)) return undefined;
    const result = await runCheck(check, root, TRIAL_SECONDS);
    return result.failure && describeFailures([result], TRIAL_OUTPUT);
  };

function nextSteps({ root, config }: Prepared, verifyCommand: string): string[] {
  const isIgnored = gitOutput(root, ['check-ignore', CLAUDE_SETTINGS]) !== undefined;
  const folder = relative(process.cwd(), root);
  const steps = [
    ...(folder ? [[`cd ${shellQuote(folder)}`, '']] : []),
    ...(allChecks(config).length > 0 ? [[verifyCommand, 'run the checks']] : []),
    [`sh ${LAUNCHER} check`, 'prove that the gates fire'],
    [SYNC_COMMAND, `after you edit ${SOURCE}`],
  ];
  return [
    ...(isIgnored
      ? [`Warning: git ignores ${CLAUDE_SETTINGS}, so teammates would get no hooks. Take it out of .gitignore.`, '']
      : []),
    ...section('Next', table(steps)),
    `Commit these files. In a new clone, run \`sh ${LAUNCHER} setup\` once.`,
    'The hooks need Node 20 or later on PATH, whatever the language of the project.',
  ];
}

export async function run([dir]: [string?], options: InitFlags, mode: Mode): Promise<Report> {
  const root = targetRoot(dir);
  const source = readSource(join(root, SOURCE));
  const flags = flagsOf(options, source === undefined);
  const existing = source === undefined ? undefined : parseConfig(source);
  const locks = writableLocks(root);
  const { isEmpty, verifyCommand } = readFacts(root);
  const detection = detect(root);
  const detected = describeDetection(
    detection,
    Boolean(flags.checks?.length || flags.stack || existing?.checks.length),
  );
  if (mode.isInteractive && !isEmpty) console.error(detected.join('\n'));

  const offered = existing ? locks.flatMap((lock) => lock.offered) : [];
  const interview = {
    flags,
    detection,
    existing,
    offered,
    isInteractive: mode.isInteractive,
    tryCheck: tryCheckIn(root),
  };
  const additions = (options.plugin ?? []).map((spec) =>
    readPluginRequest(spec, options.from, root, existing?.plugins ?? {}),
  );
  const prepared = await prepare({
    root,
    source,
    config: existing,
    additions,
    interview,
    offered: offerKeys(detection),
  });
  const checks = allChecks(prepared.config).map((check) => {
    const origin = detection.checks.find(({ run, dir = '.' }) => run === check.run && dir === (check.dir ?? '.'));
    return { ...check, dir: check.dir ?? '.', source: origin?.source ?? SOURCE };
  });
  return conclude(prepared, mode, {
    confirms: true,
    preview: [...(mode.isInteractive ? [] : detected), ...section('Rules', placementTable(prepared.config))],
    json: {
      packageManager: detection.packageManager ?? null,
      checks,
      packs: prepared.config.packs,
      problems: detection.problems,
    },
    beforeWriting() {
      const gitFailed = isEmpty && !ensureRepository(root);
      return [
        ...(gitFailed ? ['Warning: `git init` failed. Install git, and run it yourself.', ''] : []),
        ...nextSteps(prepared, verifyCommand),
      ];
    },
  });
}
