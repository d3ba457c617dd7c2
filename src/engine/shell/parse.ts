// The only file that names the parser, whose interface changes often.
import { forEachChild, type ParsedScript, parse, type SyntaxNode } from 'unbash';
import { LimitError, MAX_COMMAND_LENGTH, MAX_TEXT_LENGTH } from '../limits.ts';

export type {
  Assignment,
  Command,
  For,
  ParameterExpansionPart,
  ParsedScript,
  Redirection,
  Select,
  SyntaxNode,
  While,
  Word,
  WordPart,
} from 'unbash';

export function parseShell(source: string): ParsedScript {
  const limit = source.includes('<<') ? MAX_TEXT_LENGTH : MAX_COMMAND_LENGTH;
  if (source.length > limit) throw new LimitError(`is longer than ${limit} characters`);
  return parse(source);
}

/** The parser recovers from errors, and each nested script reports only its own. */
export function hasErrors(script: ParsedScript): boolean {
  const errors = script.errors ?? [];
  if (errors.some(({ message }) => message.includes('nesting depth'))) throw new LimitError('is nested too deeply');
  return errors.length > 0;
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  forEachChild(node, (child) => children.push(child));
  return children;
}

/** Shell source that stands for exactly this word. */
export function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
