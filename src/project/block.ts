import { BEGIN_LINE, END_LINE } from '../runtime/shared-marks.ts';
import { toLf, withLineEndsOf } from '../runtime/text.ts';

const BEGIN = '<!-- harness:begin (from harness.yaml; your edits here are kept) -->';
const END = '<!-- harness:end -->';

/** A file cut at our markers. `head + inner + tail` is the file, byte for byte. */
export interface BlockSplit {
  head: string;
  inner: string;
  tail: string;
}

export const hasMarker = (text: string): boolean => BEGIN_LINE.test(text) || END_LINE.test(text);

export function splitAtBlock(text: string): BlockSplit | undefined {
  const begin = BEGIN_LINE.exec(text);
  if (!begin) return undefined;
  const start = begin.index + begin[0].length;
  const length = text.slice(start).search(END_LINE);
  if (length === -1) return undefined;
  return { head: text.slice(0, start), inner: text.slice(start, start + length), tail: text.slice(start + length) };
}

export function readBlock(text: string): string | undefined {
  const inner = splitAtBlock(text)?.inner;
  return inner === undefined ? undefined : toLf(inner).replace(/^\n+/, '').replace(/\n+$/, '\n');
}

/** The file with our block replaced, added at its end, or removed. Undefined when nothing would be left of it. */
export function writeBlock(text: string, content: string | undefined): string | undefined {
  const split = splitAtBlock(text);
  const theirs = (lines: string): string => withLineEndsOf(text, lines);
  if (content === undefined) {
    if (!split) return text;
    const rest =
      split.head.replace(BEGIN_LINE, '').replace(/(?<=\n)\r?\n$/, '') +
      split.tail.replace(END_LINE, '').replace(/^\r?\n/, '');
    return toLf(rest).trim() === '' ? undefined : rest;
  }
  if (split) return split.head + theirs(`\n${content}\n`) + split.tail;
  const plain = toLf(text);
  const gap = plain === '' || plain.endsWith('\n\n') ? '' : plain.endsWith('\n') ? '\n' : '\n\n';
  return text + theirs(`${gap}${BEGIN}\n\n${content}\n${END}\n`);
}
