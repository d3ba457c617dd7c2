// Vendored as .harness/runtime/tools: the commands that work offline, and the way to all the others.

import { parseArgs } from 'node:util';
import { checkHarness } from '../check/index.ts';
import { delegate } from '../delegate.ts';
import { messageOf, UsageError } from '../errors.ts';
import { realPath } from '../files.ts';
import { recallMemory } from '../memory/recall.ts';
import { present, type Report } from '../report.ts';
import { reviewCheckpoints } from '../review/index.ts';
import { setUpClone } from '../setup.ts';

const FLAGS = {
  json: { type: 'boolean' },
  yes: { type: 'boolean', short: 'y' },
  'dry-run': { type: 'boolean' },
  clear: { type: 'boolean' },
  approve: { type: 'boolean' },
} as const;

interface Invocation {
  root: string;
  operands: string[];
  dryRun: boolean;
  clear?: boolean;
  approve?: boolean;
}

const VENDORED: Record<string, (invocation: Invocation) => Report | Promise<Report>> = {
  review: ({ root, operands: [rule], ...flags }) => reviewCheckpoints(root, { rule, ...flags }),
  check: ({ root }) => checkHarness(root),
  'memory recall': ({ root, operands }) => recallMemory(root, operands),
  setup: ({ root, dryRun }) => setUpClone(root, dryRun),
};

function parse(args: string[]): Omit<Invocation, 'root'> {
  try {
    const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
    return { ...values, operands: positionals, dryRun: values['dry-run'] === true };
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

export async function main([folder = '.', ...args]: string[]): Promise<void> {
  const root = realPath(folder);
  const [name, command] =
    Object.entries(VENDORED).find(([key]) => key.split(' ').every((word, index) => args[index] === word)) ?? [];
  if (!name || !command || args.includes('--help')) return delegate(root, args.length > 0 ? args : ['--help']);
  await present(args.includes('--json'), () => command({ root, ...parse(args.slice(name.split(' ').length)) }));
}
