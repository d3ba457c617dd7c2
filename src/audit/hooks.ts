import { posix } from 'node:path';
import { LimitError } from '../engine/limits.ts';
import { childrenOf, parseShell, type SyntaxNode } from '../engine/shell/parse.ts';
import { asList, asObject, asText, type JsonObject } from '../runtime/data.ts';
import type { Repository } from './repository.ts';

export interface Script {
  /** From the repository's root. */
  path: string;
  /** The shell starts it as a program, with no interpreter named. */
  isProgram: boolean;
  /** Another part of the command copes with its absence, or may have changed folder. */
  isOptional: boolean;
  text?: string;
}

export interface Hook {
  event: string;
  /** Where it is in its settings file. */
  at: (string | number)[];
  handler: JsonObject;
  /** With its arguments, when they are given apart. */
  command: string;
  scripts: Script[];
}

const PROJECT = /^\$(CLAUDE_PROJECT_DIR|\{CLAUDE_PROJECT_DIR(:?-[^}]*)?\}|\(git rev-parse --show-toplevel\))\//;
const INTERPRETER = /^((ba|z|da)?sh|node|python[\d.]*|ruby|perl|php|pwsh|bun|deno|tsx|uv|npx|source|\.)$/;
const SCRIPT_NAME = /\.((ba|z)?sh|[cm]?[jt]s|py|rb|pl|php|ps1)$/;

function commandsIn(node: SyntaxNode): string[][] {
  const nested = childrenOf(node).flatMap(commandsIn);
  if (node.type !== 'Command' || !node.name) return nested;
  return [[node.name.value, ...node.args.map((word) => (word.type === 'Word' ? word.value : ''))], ...nested];
}

function commandsOf(handler: JsonObject): string[][] {
  const command = asText(handler.command) ?? '';
  if (handler.args !== undefined) return [[command, ...asList(handler.args).map(String)]];
  try {
    return commandsIn(parseShell(command));
  } catch (error) {
    if (error instanceof LimitError) return [];
    throw error;
  }
}

function scriptWord([program = '', ...args]: string[]): string | undefined {
  if (!INTERPRETER.test(posix.basename(program))) return program.includes('/') ? program : undefined;
  if (args.some((word) => /^-[cemp]$/.test(word))) return undefined;
  const first = args.find((word) => !/^(-|run$|tsx$)/.test(word)) ?? '';
  return SCRIPT_NAME.test(first) || PROJECT.test(first) || first.startsWith('.claude/') ? first : undefined;
}

function scriptsOf(repository: Repository, handler: JsonObject): Script[] {
  const commands = commandsOf(handler);
  const mayMove = commands.some(([program, to]) => program === 'cd' && `${to}/`.replace(PROJECT, '') !== '');
  return commands.flatMap((words) => {
    const word = scriptWord(words) ?? '';
    const path = posix.normalize(word.replace(PROJECT, ''));
    if (!word || /^[/~]|[$*?{`]/.test(path) || repository.leaves(path)) return [];
    const isTested = commands.some(([program = '', ...args]) => /^(\[|test)$/.test(program) && args.includes(word));
    const isOptional = isTested || (mayMove && !PROJECT.test(word)) || /\[\[ /.test(String(handler.command));
    return { path, isProgram: word === words[0], isOptional, text: repository.read(path) };
  });
}

export const readHooks = (repository: Repository, settings: JsonObject): Hook[] =>
  Object.entries(asObject(settings.hooks)).flatMap(([event, groups]) =>
    asList(groups).flatMap((group, index) =>
      asList(asObject(group).hooks)
        .map(asObject)
        .map((handler, position) => ({
          event,
          at: ['hooks', event, index, 'hooks', position],
          handler,
          command: [asText(handler.command) ?? '', ...asList(handler.args)].join(' '),
          scripts: scriptsOf(repository, handler),
        })),
    ),
  );

/** Line for line, so that line numbers hold. */
export const withoutComments = (code: string): string => code.replace(/^[ \t]*(#|\/\/).*/gm, '');

export const codeOf = ({ command, scripts }: Hook): string =>
  [command, ...scripts.map(({ text = '' }) => withoutComments(text))].join('\n');

export const exitWith = (status: number): RegExp =>
  new RegExp(`\\b(exit|SystemExit|exitCode *=)(?: +| *\\( *)?${status}\\b`, 'i');

/** Whether the code has a way to stop the agent that the client honours. */
export const canBlock = (code: string): boolean =>
  exitWith(2).test(code) || /decision\W{1,8}(block|deny|ask)\b/i.test(code);
