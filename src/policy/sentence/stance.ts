import { isListed } from '../../engine/programs/table.ts';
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
}

export interface Stances {
  bans: Ban[];
  /** Named and not ruled out: the alternatives. */
  others: Mention[];
  /** Something was ruled out, but with a hedge or under a condition. */
  isQualified: boolean;
}

interface Form {
  /** Over the symbols of the sentence up to the mention, and of those that follow it. See vocabulary.ts. */
  before: RegExp;
  after?: RegExp;
  effect?: 'ask';
  verb?: string;
}

const SUBJECT = /(?:^|[|,:])[gpYWRuMDEKt&]*$/;
/** A later clause that bans "it". */
const REFERRING = '[|,.:&][gm]*(?:N[mt]*(?:[WRDE][WRDE&]*[gpi]*|ui)|[WR]\\.N+|Z[gi]*|Lil)(?=[|,.:U]|$)';

/** The ways to rule something out. The first that fits decides. */
const FORMS: Form[] = [
  // Ask me before running X. X needs my approval. Only change X when asked.
  { before: /A:?[gpYRuWMDEKt&]*$/, effect: 'ask' },
  { before: SUBJECT, after: /^gV|^V(?![,wg])/, effect: 'ask' },
  { before: /o[RuWDE][gp]*$/, after: /^g*V/, effect: 'ask' },
  // Nothing under X may be modified.
  { before: /(?:^|[|,:])N[gp]*$/, after: /^g*m+(?:O|[WRuDEK&]+)/ },
  // No X edits, and languages that put the verb last.
  { before: /N[gp]*$/, after: /^g*[WRuD](?=[|,.]|$)/ },
  // Never edit X. You are not allowed to run X. Never read, edit or delete X.
  { before: /(?<!H)(?:N[mg]*O?|B)g*:?(?:[gmpYRuWMDEKt&]|(?<=[WMDEKR]),(?=[WMDEKR&][,&WMDEKR]))*$/ },
  // Never edit the lock files (X, Y).
  { before: /(?:Nm*|A)[RW][gwY]{1,4}\|[g,]*$/, after: /^\|(?=[|,.UV]|$)/ },
  { before: /Z[gp]*$/, verb: 'W' },
  { before: /L[gp]*$/, after: /^g*l/, verb: 'W' },
  // X must never be run. X is forbidden. X is not allowed.
  {
    before: SUBJECT,
    after: /^g*(?:t[wgMu]+(?=m))?(?:m*N[mt]*(?:O|mK|[WRuDE][WRuDEK&]*|(?=a))|[:|]?[mRuWD]*B[RuWD]*|[RuWD]+J)/,
  },
  { before: /(?:^|[|,:])[gpuL]*$/, after: /^g*[:|]?(?:m*Y&|m*|c)G/, verb: 'W' },
  // X is generated; do not edit it.
  { before: SUBJECT, after: new RegExp(`^(?:[^@N]|(?<=Y[wcxu]g*)@)*?${REFERRING}`) },
  { before: /^[gwmY]+[pt]g*$/, after: new RegExp(`^(?:&mY)?${REFERRING}`) },
  { before: SUBJECT, after: /^g*m+Y(?=[|.]|$)/, verb: 'W' },
  // Use Y instead of X. Instead of X, use Y.
  { before: /(?<![wm])[uR]g*@[^@.N]*I[guR]*$/ },
  { before: /(?:^|[|:])I[guR]*$/, after: /^(?=,[uR]g*@)/ },
];

/** Joins a flag to the command that it is said of: "pass F to C", "give C the F flag", "C with F". */
function attachFlags(tokens: Token[]): Token[] {
  const only = (token: Token | undefined, kind: Mention['kind']): boolean =>
    token?.mentions.every((mention) => mention.kind === kind) ?? false;
  return [...shapeOf(tokens).matchAll(/@g*(?:[txa]g*|c[Ru])?@|./g)].flatMap(({ 0: run, index }) => {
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
    return [{ ...commands, mentions }];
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
  // "Never skip the hooks with F": whatever the verb, the flag is the means.
  const isFlag = mentions.every(({ kind, text }) => kind === 'flag' || / --no-verify$/.test(text));
  for (const form of isFlag ? [...FORMS, { before: /N[wgK]{1,5}[xu]g*$/ }] : FORMS) {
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
  return isSpecific && /^g*t[wgMu]+U?$/.test(rest);
}

/** "Only pnpm" rules out its rivals. */
function findRivals(tokens: Token[], shape: string): Ban[] {
  const match = /(?:^|[.|,:])[gwm]{0,4}?(?:u?ou?@|u?@o)(?=[.|,]|$)/.exec(shape);
  const [tool, ...more] = (match && tokens[match.index + match[0].indexOf('@')]?.mentions) || [];
  const rivals = tool?.kind === 'command' && more.length === 0 && !/[qH]/.test(shape) ? RIVALS[tool.text] : undefined;
  return rivals ? [{ effect: 'deny', verbs: '', mentions: rivals.map((text) => ({ kind: 'command', text })) }] : [];
}

/** The place that follows a command, as in "never run X against production". */
function findTarget(tail: string, following: Token[]): [target: string, length: number] | undefined {
  const length = /^[ap]g*[@e]/.exec(tail)?.[0].length;
  const place = length ? following[following.length - tail.length + length - 1] : undefined;
  if (!length || !place) return undefined;
  if (place.symbol === 'e') return ['production', length];
  const [{ kind, text } = { kind: '', text: '' }, ...more] = place.mentions;
  return tail[0] === 'a' && kind === 'path' && more.length === 0 && /^[\w/-]+$/.test(text) ? [text, length] : undefined;
}

export function readStances(words: Token[]): Stances {
  const tokens = attachFlags(words);
  const shape = shapeOf(tokens);
  const stances: Stances = { bans: [], others: [], isQualified: false };
  let previous: { at: number; ban: Ban } | undefined;
  for (const [at, { mentions }] of tokens.entries()) {
    if (mentions.length === 0) continue;
    const start = Math.max(shape.lastIndexOf('.', at) + 1, at - 40);
    // "Never run X or edit Y" carries the negation on.
    const link = previous && shape.slice(previous.at + 1, at);
    const carried =
      link && /^,?&[gpRuWDE]*$/.test(link) && /^n?or$/i.test(tokens[at - link.length + link.indexOf('&')]?.text ?? '');
    const before = carried ? `N${link.replace(',', '')}` : shape.slice(start, at);
    const fit = fitForm(before, shape.slice(at + 1, at + 60), mentions);
    // "Tests use X, not Y" describes.
    const isContrast = /^[gm]*w[^|:]*@[,|]N$/.test(before) && tokens[at - 1]?.text === 'not';
    if (!fit || isContrast) {
      stances.others.push(...mentions);
      continue;
    }
    const [target, skipped] =
      (mentions[0]?.kind === 'command' && findTarget(fit.tail, tokens.slice(at + 1, at + 60))) || [];
    if (!isOutright({ ...fit, tail: fit.tail.slice(skipped) }, mentions)) {
      stances.isQualified = true;
      continue;
    }
    const asks =
      fit.form.effect || /U/.test(before + fit.tail.split('.', 1)[0]) || (carried && previous?.ban.effect === 'ask');
    const ban: Ban = { effect: asks ? 'ask' : 'deny', mentions, verbs: fit.taken + (fit.form.verb ?? ''), target };
    stances.bans.push(ban);
    previous = { at, ban };
  }
  if (stances.bans.length === 0 && !stances.isQualified) stances.bans = findRivals(tokens, shape);
  return stances;
}
