import { decide } from '../../engine/decide.ts';
import { isListed } from '../../engine/programs/table.ts';
import type { Example, Matcher, ToolCall, World } from '../../engine/types.ts';
import { samplePath } from '../examples.ts';
import { idFromText } from '../names.ts';
import type { Rule } from '../schema.ts';
import { firstWord, isScript, type Mention } from './mentions.ts';
import { EXTENSIONLESS_FILES, EXTENSIONS } from './programs.ts';
import type { Ban, Stances } from './stance.ts';

interface Part {
  key: 'command' | 'read' | 'write';
  value: string;
  target?: string;
  unlessFlag?: string;
}

const ROOT = '/project';
const EMPTY_PROJECT: World = {
  roots: [ROOT],
  home: '/home/user',
  temporaryFolders: ['/tmp'],
  env: {},
  readText: () => undefined,
  list: () => undefined,
  realPath: (path) => path,
  branch: () => undefined,
};
const PLACEHOLDER = / (?:<[^<>]*>|\[[^[\]]*\]|\.\.\.|…)(?= |$)/g;

function toGlob(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (/^\.\w+$/.test(path) && isListed(EXTENSIONS, path.slice(1))) return `*${path}`;
  if (/^\.\w+\.\w+$/.test(path) && !path.startsWith('.env') && /^\.(d|g|pb|gen|min|generated)\./.test(path))
    return `*${path}`;
  const isFolder = name === '' || !(/[.*]/.test(name) || isListed(EXTENSIONLESS_FILES, name));
  const glob = isFolder ? `${path.replace(/\/$/, '')}/**` : path.replace(/\/\*$/, '/**');
  return /^\/(etc|usr|var|opt|tmp)\//.test(glob) ? `/${glob}` : glob.replace(/^\.?\//, '');
}

function partsOfPath(path: string, verbs: string): Part[] {
  const glob = toGlob(path);
  const operand = glob.replace(/\*\*$/, '*');
  const parts: Part[] = [];
  const isCreated = verbs.includes('M') && !/[pt]/.test(verbs) && !/\*/.test(glob);
  const isBannedOutright = verbs.includes('B') && !/[RuDMEK]/.test(verbs) && !isScript(path);
  if (verbs.includes('D')) parts.push({ key: 'read', value: glob });
  if (/[WZl]/.test(verbs) || isCreated || isBannedOutright) parts.push({ key: 'write', value: glob });
  else if (verbs.includes('E') && !verbs.includes('p'))
    parts.push({ key: 'command', value: `rm ${glob.replace(/\/\*\*$/, '')}` });
  if (verbs.includes('K') && !/[pt]/.test(verbs))
    parts.push({ key: 'command', value: `git add ${glob.replace(/\/\*\*$/, '')}` });
  const isRun = verbs.includes('R') || (isScript(path) && parts.length === 0 && !/[MEK]/.test(verbs));
  if (isRun) parts.push({ key: 'command', value: operand.includes('/') ? glob : path });
  return parts;
}

function partsOf({ kind, text }: Mention, { verbs, target, unlessFlag }: Ban): Part[] {
  if (kind === 'path') return partsOfPath(text, verbs);
  const value = text.replace(PLACEHOLDER, '');
  const isUsed = !/[WDE]/.test(verbs) || /[Ru]/.test(verbs) || !verbs.includes('N');
  // A pattern is one command, and a lone `-f` means something else to every program.
  if (!isUsed || /[|&;<>$`\\]/.test(value) || /^-\w+$/.test(value)) return [];
  const isNamed = kind === 'command' || kind === 'flag' || (kind === 'name' && verbs.includes('R'));
  return isNamed ? [{ key: 'command', value, target, unlessFlag }] : [];
}

function toMatcher({ key, value, target }: Part): Matcher {
  return { [key]: [value], ...(target && { environment: [target.split('/').findLast(Boolean) ?? target] }) };
}

function toExample({ key, value, target }: Part): Example {
  if (key !== 'command') return key === 'read' ? { read: samplePath(value) } : { write: samplePath(value) };
  const filled = value.replace(/\*+/g, 'example');
  const command = filled.startsWith('-') ? `make ${filled}` : filled.replace(/^(\w+=\S*)$/, '$1 make');
  return target ? `cd ${target} && ${command}` : command;
}

function toCall(example: Example): ToolCall {
  if (typeof example === 'string') return { tool: 'Bash', cwd: ROOT, command: example };
  if ('read' in example) return { tool: 'Read', cwd: ROOT, reads: [example.read] };
  return 'write' in example
    ? { tool: 'Write', cwd: ROOT, writes: [{ path: example.write }] }
    : { tool: example.tool, cwd: ROOT };
}

function stops(matchers: Matcher[], example: Example): boolean {
  const rules = [{ id: 'draft', effect: 'deny' as const, matchers, text: '' }];
  const options = { protectedBranches: [], production: ['prod', 'production'] };
  return decide(toCall(example), { packs: [], disable: [], options, rules }, EMPTY_PROJECT).decision !== 'allow';
}

const covers = (part: Part, other: Part): boolean => stops([toMatcher(part)], toExample(other));

/** The engine takes `python` and `python3` for one program, so a gate on one would refuse the other. */
const isRespelling = (part: Part, other: Part): boolean =>
  part.key === 'command' && part.value !== other.value && covers(part, other) && covers(other, part);

/** The things that the sentence offers, as far as they are of the kind that it bans. */
function listAlternatives(others: Mention[], parts: Part[]): Part[] {
  const access = parts.find(({ key }) => key !== 'command')?.key;
  return others.flatMap(({ kind, text }): Part[] => {
    if (kind === 'path') return access ? [{ key: access, value: toGlob(text) }] : [];
    const value = text.replace(PLACEHOLDER, '');
    if (/[|&;<>$`\\]/.test(value)) return [];
    const stem = parts.find((part) => part.key === 'command')?.value.split(' -')[0];
    if (kind === 'flag' && value[0] === '-' && stem && stem[0] !== '-')
      return [{ key: 'command', value: `${stem} ${value}` }];
    return kind === 'command' ? [{ key: 'command', value }] : [];
  });
}

/** An alternative that launches or contains the banned thing becomes an exception, unless that would undo the ban. */
function excuse(part: Part, alternatives: Part[]): Matcher {
  const matcher = toMatcher(part);
  const unless = alternatives
    .filter((other) => {
      const launches =
        other.key === 'command' && /^(uv|poetry|pdm|pipenv|bundle|docker compose)( run| exec)?$/.test(other.value);
      const isLaunched = launches && firstWord(other.value) !== firstWord(part.value) && !part.value.startsWith('pip');
      return (isLaunched || covers(part, other)) && !covers(other, part);
    })
    .map(toMatcher);
  return unless.length > 0 ? { ...matcher, unless } : matcher;
}

/** One matcher for each key, where nothing else sets them apart. */
function merge(matchers: Matcher[]): Matcher[] {
  const plain = matchers.filter((matcher) => Object.keys(matcher).length === 1);
  const merged = (['command', 'read', 'write'] as const).flatMap((key) => {
    const values = [...new Set(plain.flatMap((matcher) => matcher[key] ?? []))];
    return values.length > 0 ? [{ [key]: values }] : [];
  });
  return [...merged, ...matchers.filter((matcher) => !plain.includes(matcher))];
}

const distinct = (examples: Example[]): Example[] => [
  ...new Map(examples.map((each) => [JSON.stringify(each), each])).values(),
];
const MOST_PARTS = 24;

/** The gate for a sentence's bans. Only what the engine is seen to stop goes into it. */
export function buildGate({ bans, others }: Stances): Omit<Rule, 'text'> | undefined {
  for (const effect of ['deny', 'ask'] as const) {
    const named = bans
      .filter((ban) => ban.effect === effect)
      .flatMap((ban) => ban.mentions.flatMap((each) => partsOf(each, ban)));
    if (named.length > MOST_PARTS) return undefined;
    const offered = listAlternatives(others.slice(0, MOST_PARTS), named);
    const parts = named.filter((part) => covers(part, part) && !offered.some((other) => isRespelling(part, other)));
    const [first] = parts;
    if (!first) continue;
    const flagged = parts.flatMap(({ key, value, unlessFlag }) =>
      unlessFlag ? [{ key, value: `${value} ${unlessFlag}` }] : [],
    );
    const alternatives = [...offered, ...flagged];
    const matchers = merge(parts.map((part) => excuse(part, alternatives)));
    const readable = parts.flatMap((part) => (part.key === 'write' ? [{ ...part, key: 'read' as const }] : []));
    const allows = distinct([...alternatives, ...readable.slice(0, 1)].map(toExample)).filter(
      (each) => !stops(matchers, each),
    );
    const verb = { command: '', read: 'read', write: 'edit' }[first.key];
    const id = idFromText(`${effect === 'ask' ? 'ask' : 'no'} ${verb} ${first.value}`);
    return { id, [effect]: matchers, blocks: distinct(parts.map(toExample)), allows };
  }
  return undefined;
}
