import { isListed } from '../../engine/programs/table.ts';
import { FORMS, type Form, MEANS } from './forms.ts';
import type { Mention } from './mentions.ts';
import { GENERAL_PROGRAMS, RIVALS } from './programs.ts';
import { shapeOf, type Token } from './tokens.ts';

/** Something that a sentence rules out. */
export interface Ban {
  effect: 'deny' | 'ask';
  mentions: Mention[];
  /** The symbols of the words that say what must not be done with it. */
  verbs: string;
  /** Where a command must not be aimed. */
  target?: string;
  /** The flag that makes a command acceptable. */
  unlessFlag?: string;
}

export interface Stances {
  bans: Ban[];
  /** The alternatives that it offers. */
  others: Mention[];
  /** Something was ruled out, but with a hedge or under a condition. */
  isQualified: boolean;
}

/** How many words on either side of a mention bear on it. */
const REACH = 60;

/** Joins a flag to the command that it is said of: "pass F to C", "give C the F flag", "C with F". */
function attachFlags(tokens: Token[]): Token[] {
  const only = (token: Token | undefined, kind: Mention['kind']): boolean =>
    token?.mentions.every((mention) => mention.kind === kind) ?? false;
  return [...shapeOf(tokens).matchAll(/@g*(?:[txa]g*|c[Ru]|m+Nm*u[tx])?@|./g)].flatMap(({ 0: run, index }) => {
    const parts = tokens.slice(index, index + run.length);
    const ends = run.length > 1 ? [parts[0], parts.at(-1)] : [];
    const commands = ends.find((token) => only(token, 'command'));
    const flags = ends.find((token) => only(token, 'flag'));
    if (!commands || !flags) return parts;
    const mentions = commands.mentions.flatMap(({ kind, text }) =>
      flags.mentions.map((flag) => ({
        kind,
        text: flag.text[0] === '-' ? `${text} ${flag.text}` : `${flag.text} ${text}`,
      })),
    );
    return [{ ...commands, mentions }, ...(run.includes('N') ? parts.slice(1, -2) : [])];
  });
}

interface Fit {
  form: Form;
  /** The symbols that the form took, and those that are left of the sentence on either side. */
  taken: string;
  lead: string;
  tail: string;
}

function fitForm(before: string, after: string, mentions: Mention[]): Fit | undefined {
  const isFlag = mentions.every(({ kind, text }) => kind === 'flag' || / --?[a-z-]+$/.test(text));
  for (const form of isFlag ? [...FORMS, MEANS] : FORMS) {
    const left = form.before.exec(before);
    const right = left && (form.after ?? /^/).exec(after);
    if (!left || !right) continue;
    return { form, taken: left[0] + right[0], lead: before.slice(0, left.index), tail: after.slice(right[0].length) };
  }
  return undefined;
}

/** Whether the words around a ban leave it unconditional. */
function isOutright({ lead, tail, taken }: Fit, mentions: Mention[]): boolean {
  const sentence = tail.split('.', 1)[0] ?? '';
  const [rest = ''] = sentence.split(/[|,:]/, 1);
  const hasCondition = /(?:^|[|,:])[cpa][^|]*$/.test(lead) || /^[^@]*?[|,]o?[cpa][^@,]*$/.test(sentence);
  if (hasCondition || /H[^|,]*$/.test(lead) || tail.includes('q') || lead.includes('q') || /[|,]H\|?$/.test(sentence))
    return false;
  // "CI does not run X" describes; "we do not run X" prescribes.
  if (/[wn@][mu]*$/.test(lead) && /^N/.test(taken) && !/[uR]g*@$/.test(lead)) return false;
  if (/^[gmiUV]*(?:&[^cpaH]*)?$/.test(rest) && !/^g*m/.test(rest)) return true;
  // "Never use pip to install things" gives the purpose; for `sed` the purpose is the point.
  const isSpecific = mentions.every(({ kind, text }) => kind !== 'path' && !isListed(GENERAL_PROGRAMS, text));
  return isSpecific && /^g*tm?[wgMu]+U?$/.test(rest);
}

/** "Only pnpm" rules out its rivals. */
function findRivals(tokens: Token[], shape: string): Ban[] {
  const match = /(?:^|[.|,:])[gwm]{0,4}?(?:u?ou?@|u?@o)(?=[.|,]|$)/.exec(shape);
  const [tool, ...more] = (match && tokens[match.index + match[0].indexOf('@')]?.mentions) || [];
  const rivals = tool?.kind === 'command' && more.length === 0 && !/[qH]/.test(shape) ? RIVALS[tool.text] : undefined;
  return rivals ? [{ effect: 'deny', verbs: '', mentions: rivals.map((text) => ({ kind: 'command', text })) }] : [];
}

/** What narrows a ban on a command in a way that a hook can see: "against production", "without `--run`". */
function readScope(following: Token[]): { length: number; target?: string; unlessFlag?: string } {
  const shape = shapeOf(following);
  const length = /^[apc]g*[@e]g*/.exec(shape)?.[0].length ?? 0;
  if (/^[ap]g*e/.test(shape)) return { length, target: 'production' };
  const [only, ...more] = following.slice(0, length).flatMap(({ mentions }) => mentions);
  if (!only || more.length > 0) return { length: 0 };
  if (shape[0] === 'a' && only.kind === 'path' && /^[\w/-]+$/.test(only.text)) return { length, target: only.text };
  const isRequired = following[0]?.text.toLowerCase() === 'without' && /^--?[\w-]+$/.test(only.text);
  return isRequired ? { length, unlessFlag: only.text } : { length: 0 };
}

/** "Use X" and "X is fine" offer X. "X breaks the build" only speaks of it. */
const isOffered = (before: string, after: string): boolean =>
  before === '' || /^g*m(?:O|[|,.]|$)/.test(after) || (/[uRWDopt:]g*$/.test(before) && !/^[wmWM]/.test(after));

/** In "never run X or edit Y", the words before Y with the negation carried on. */
function carryNegation(link: Token[]): string | undefined {
  const shape = shapeOf(link);
  const isCarried = /^,?&[gpRuWDE]*$/.test(shape) && /^n?or$/i.test(link[shape.indexOf('&')]?.text ?? '');
  return isCarried ? `N${shape.replace(',', '')}` : undefined;
}

export function readStances(words: Token[]): Stances {
  const tokens = attachFlags(words);
  const shape = shapeOf(tokens);
  const stances: Stances = { bans: [], others: [], isQualified: false };
  let afterLastBan = 0;
  for (const [at, { mentions }] of tokens.entries()) {
    if (mentions.length === 0) continue;
    const lastBan = stances.bans.at(-1);
    const carried = lastBan && carryNegation(tokens.slice(Math.max(afterLastBan, at - REACH), at));
    const before = carried ?? shape.slice(Math.max(shape.lastIndexOf('.', at) + 1, at - REACH), at);
    const following = tokens.slice(at + 1, at + REACH);
    const fit = fitForm(before, shapeOf(following), mentions);
    // "Tests use X, not Y" describes.
    const isContrast = /^[gm]*w[^|:]*@[,|]N$/.test(before) && tokens[at - 1]?.text === 'not';
    if (!fit || isContrast) {
      if (isOffered(before, shapeOf(following))) stances.others.push(...mentions);
      continue;
    }
    const isCommand = mentions.every(({ kind }) => kind === 'command');
    const { length, ...scope } = readScope(isCommand ? following.slice(following.length - fit.tail.length) : []);
    if (!isOutright({ ...fit, tail: fit.tail.slice(length) }, mentions)) {
      stances.isQualified = true;
      continue;
    }
    const asks = fit.form.effect || /^[^.]*U/.test(before + fit.tail) || (carried && lastBan?.effect === 'ask');
    stances.bans.push({ effect: asks ? 'ask' : 'deny', mentions, verbs: fit.taken + (fit.form.verb ?? ''), ...scope });
    afterLastBan = at + 1;
  }
  if (stances.bans.length === 0 && !stances.isQualified) stances.bans = findRivals(tokens, shape);
  return stances;
}
