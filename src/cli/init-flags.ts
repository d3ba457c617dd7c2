import { PACKS } from '../engine/packs/index.ts';
import type { Flags, Switches } from '../generators/app/choices.ts';
import { AGENTS } from '../policy/schema.ts';
import { STACKS } from '../project/detect/index.ts';
import { UsageError } from '../runtime/errors.ts';

export type InitFlags = Pick<
  Flags,
  'name' | 'summary' | 'architecture' | 'stack' | 'package' | 'tryChecks' | keyof Switches
> &
  Partial<Record<'check' | 'pack' | 'rule' | 'agent' | 'plugin' | 'checkpoint', string[]>> & { from?: string };

function oneOf<T extends string>(flag: string, valid: readonly T[], value: string): T {
  if (valid.includes(value as T)) return value as T;
  throw new UsageError(`${flag} ${value} is not known. It takes one of: ${valid.join(', ')}`);
}

/** The git URL that npm fetched this tool from, if teammates could fetch it from there too. */
export function fetchedFrom(): string | undefined {
  const spec = process.env.npm_config_package ?? '';
  return /^(git\+https|git\+ssh|github|gitlab):\S+$/.test(spec)
    ? spec.replace(/^(git\+https:\/\/)[^/]*@/, '$1')
    : undefined;
}

export function flagsOf({ check, checkpoint, pack, agent, stack, ...rest }: InitFlags, isNew: boolean): Flags {
  const some = (values?: string[]): string[] | undefined => values?.filter((value) => value !== 'none');
  const names = (values?: string[]): string[] | undefined => some(values?.flatMap((value) => value.split(',')));
  if (check?.some((command) => command.trim() === '')) throw new UsageError('--check needs a command, or "none".');
  return {
    ...rest,
    package: rest.package ?? (isNew ? fetchedFrom() : undefined),
    stack: stack && oneOf('--stack', [...STACKS.map(({ name }) => name), 'none'], stack),
    checks: some(check),
    checkpoints: some(checkpoint),
    packs: names(pack)?.map((name) =>
      oneOf(
        '--pack',
        PACKS.map((one) => one.name),
        name,
      ),
    ),
    agents: agent?.flatMap((value) => value.split(',')).map((name) => oneOf('--agent', AGENTS, name)),
  };
}
