import { checkFromCommand } from '../checks.ts';
import { idFromText } from '../names.ts';
import type { Rule } from '../schema.ts';
import { isScript } from './mentions.ts';
import { shapeOf, type Token, tokenise } from './tokens.ts';

const END_OF_WORK =
  /\b(commit\w*|push\w*|prs?|pull requests?|merg\w+|finish\w*|done|complet\w+|wrap\w* up|hand\w* (it |work )?(back|off|over|in)|submit\w*|stop\w*|ship\w*|ready|review|sign\w* off|end\w* (of )?(your |the |a |every |each )?(turn|task|session)|report\w*|declar\w+|claim\w*|conclud\w+|return\w*|terminar|fertig|terminer)\b/i;
const TIMING =
  /\b(before|prior to|ahead of|until|till|unless|without|once|when|while|after|every|each|requires?|pre-commit|pre-push|definition of|antes de|vor|bevor|avant)\b/i;
const ALWAYS_DUE =
  /\bafter (making |you make |finishing )?(any |every |each |all |your |a )?(code )?(changes?|edits?|editing|modifications?|tasks?)\b(?! (to|in|of) )(?! `)|\b(last|final) (step|thing)\b|\b(once|when) you('ve| have) made (your |any )?(changes|edits)\b|\b(commit|push|merge|finish|hand\w* (\w+ )?back)\w* (if|while|when|with) .{1,40}\b(fails?|failing|red)\b|\b(finish|end|wrap up) (\w+ ){0,3}(with|by)\b|\bat the end\b|提交.{0,4}前|完成|コミット.{0,2}前|完了/i;
const SUCCESS =
  /\b(pass(es|ed|ing)?|green|succeeds?|clean(ly)?|exits? (with )?(0|zero)|(zero|no) (errors|warnings))\b|通过|通る/i;
const OBLIGATION = /\b(must|has to|have to|needs? to|always|make sure|ensure|keep|required|mandatory)\b|必须|必ず/i;
const NOT_DEMANDED =
  /\b(no need|single test|one test|not every|(don't|do not) (need|have) to|optional\w*|consider|if you (like|want|can)|automatically|(ci|hooks?|husky|pipeline|pre-commit|pre-push) (\w+ )?(runs?|will))\b/i;
const DESCRIBING = /^(runs|enforces|checks|verifies|covers|catches|does|takes)$/;
const SHORT_TEXT = 200;
const CHECKING =
  /test|lint|check|fmt|format|valid|verif|build|compile|clippy|vet|tsc|spec|analy[sz]|audit|\b(ci|qa|ruff|mypy|pyright|rubocop|prettier|biome|black|jest|tox|nox|pre-?commit|phpstan)\b/;
const NOT_A_CHECK =
  /^(git|gh|jj|rm|sudo) |\b(deploy|publish|release|push|destroy|apply|reset|install)\b|^(npm|pnpm|yarn|bun|uv|npx|cargo|go|python3?|node|docker|git|pre-commit)$/;
const NOT_RUNNABLE =
  /<[^<>]*>|[{[]\w+[}\]]|(?<!\/)\.\.\.|…|path\/to|watch(?!(All)?=false)|[ :](dev|serve|server|start|runserver|up|ui)(?![\w-])/;

/** The commands that the sentence asks for: not those that it forbids or replaces. */
function listDemanded(tokens: Token[]): string[] {
  const shape = shapeOf(tokens);
  return tokens.flatMap(({ mentions }, at) => {
    const before = shape.slice(Math.max(0, at - 8), at);
    if (/(?:N[mRug]*|I[Rug]*)$/.test(before)) return [];
    if (/^avoid/i.test(tokens[at - 1]?.text ?? '') || DESCRIBING.test(tokens[at + 1]?.text ?? '')) return [];
    return mentions.flatMap(({ kind, text }) => {
      const isCommand =
        kind === 'command' || (kind === 'path' && isScript(text)) || (kind === 'name' && /R$/.test(before));
      return isCommand && !NOT_A_CHECK.test(text) ? [text] : [];
    });
  });
}

type Found = Omit<Rule, 'text'> | 'unrunnable' | undefined;

/** A check when commands must pass before the work ends; `unrunnable` when a hook could not run them as written. */
export function readCheck(plain: string): Found {
  // In a paragraph, a command and a word such as "commit" may have nothing to do with each other.
  const passages = plain.length <= SHORT_TEXT ? [plain] : plain.split(/(?<=\w[.!?])\s+(?=[A-Z`])/);
  return passages.map(readPassage).find(Boolean);
}

function readPassage(plain: string): Found {
  const prose = plain.replace(/`[^`]*`/g, '`');
  const mustSucceed = SUCCESS.test(prose);
  const isDue =
    (END_OF_WORK.test(prose) && TIMING.test(prose)) ||
    ALWAYS_DUE.test(prose) ||
    (mustSucceed && OBLIGATION.test(prose));
  // "`X` - checks the style before a commit" is an entry in a list of commands.
  const isListing = /^`\s*[-–—#]\s/.test(prose) && !OBLIGATION.test(prose);
  if (!isDue || isListing || NOT_DEMANDED.test(prose)) return undefined;
  const named = [...new Set(listDemanded(tokenise(plain)))];
  if (!named.some((command) => mustSucceed || CHECKING.test(command))) return undefined;
  if (named.some((command) => NOT_RUNNABLE.test(command))) return 'unrunnable';
  const { kind, run } = checkFromCommand(named.join(' && '));
  return { id: idFromText(named[0] ?? run), check: { kind, run } };
}
