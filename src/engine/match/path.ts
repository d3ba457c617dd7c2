import { literalPiece, matchesGlob } from '../glob.ts';
import { listBeneath, pathWithin } from '../paths.ts';
import type { Access } from '../shell/invocation.ts';
import { matchesName } from '../shell/wildcards.ts';
import type { World } from '../types.ts';
import { FOUND, isKnown, knownPieces } from '../unknown.ts';
import { type Certainty, MAYBE, NO, surely, YES } from './certainty.ts';

/** What is worked out once per access, however many rules ask. */
interface Reach {
  /** The path as written, and through links. */
  paths: string[];
  /** The paths, and what goes with them: the inside of a folder, a wildcard's shortest match. */
  touched: string[];
  /** All of those in one text, to turn most globs away with one search. */
  text: string;
}

const reaches = new WeakMap<Access, Reach>();
const pieces = new Map<string, string>();

/** Whether an access touches what a rule's glob protects. `~/` is under home and `//` is absolute. */
export function matchAccess(glob: string, access: Access, world: World): Certainty {
  const { paths, touched, text } = reachOf(access, world);
  const piece = pieces.get(glob) ?? literalPiece(glob);
  pieces.set(glob, piece);
  const isWild = access.pattern === access.path;
  const isMentioned = text.includes(piece);
  if (!isMentioned && !isWild && !(access.deletes && access.recursive)) return NO;

  const [bases, relativeGlob] = anchor(glob, world);
  if (!isKnown(access.path.charAt(0))) {
    const tail = knownPieces(access.path).at(-1) ?? '';
    return tail.startsWith('/') && matchesGlob(relativeGlob, tail.slice(1)) ? MAYBE : NO;
  }
  for (const base of bases) {
    const inside = isMentioned ? touched.flatMap((path) => pathWithin(base, path) || []) : [];
    if (inside.some((path) => matchesGlob(relativeGlob, path))) return YES;
    const fixed = fixedPart(base, relativeGlob);
    if (paths.some((path) => reachesFixedPart(path, fixed, access, isWild))) return YES;
  }
  return NO;
}

/** Whether a path is covered by a rule's glob. */
export function matchPath(glob: string, path: string, world: World): Certainty {
  return surely(matchAccess(glob, { kind: 'read', path }, world) === YES);
}

function anchor(glob: string, world: World): [bases: string[], relativeGlob: string] {
  if (glob.startsWith('//')) return [['/'], glob.slice(1)];
  const isHome = glob.startsWith('~/');
  const bases = (isHome ? [world.home] : world.roots).flatMap((base) => [base, world.realPath(base)]);
  return [[...new Set(bases)], isHome ? glob.slice(1) : glob];
}

/** The segments of the deepest path that the glob names outright. */
function fixedPart(base: string, glob: string): string[] {
  const segments = glob.split('/').filter((segment) => segment !== '' && segment !== '.');
  const firstWild = segments.findIndex((segment) => /[*?{]/.test(segment));
  return [...base.split('/').filter(Boolean), ...(firstWild < 0 ? segments : segments.slice(0, firstWild))];
}

/** Removing a folder above the protected path reaches it, and so does a wildcard that could name it. */
function reachesFixedPart(path: string, fixed: string[], access: Access, isWild: boolean): boolean {
  const segments = path.split('/').filter(Boolean);
  const isAbove = segments.length < fixed.length;
  if (segments.length > fixed.length || (isAbove && !(access.deletes && access.recursive))) return false;
  if (!isWild && !(access.deletes && access.recursive)) return false;
  return segments.every((segment, at) => segment === fixed[at] || (isWild && matchesName(segment, fixed[at] ?? '')));
}

function reachOf(access: Access, world: World): Reach {
  const known = reaches.get(access);
  if (known) return known;
  const { path, pattern, recursive, deletes } = access;
  const paths = [...new Set([path, isKnown(path) ? world.realPath(path) : path])];
  const touched = [
    ...paths,
    ...(pattern === path ? [path.replaceAll('*', '')] : []),
    ...(recursive ? paths.map((each) => `${each}/${FOUND}`) : []),
    ...(recursive && deletes && isKnown(path) ? listBeneath(path, world) : []),
  ];
  const reach = { paths, touched, text: touched.join('\n') };
  reaches.set(access, reach);
  return reach;
}
