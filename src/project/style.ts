import { join } from 'node:path';
import { peek } from '../runtime/checkout.ts';
import { DEFAULT_STYLE, type Style } from '../runtime/settings/json-text.ts';

const PRETTIER_FILES = [
  ...['', '.json', '.json5', '.yaml', '.yml', '.toml', '.js', '.cjs', '.mjs', '.ts'].map(
    (ending) => `.prettierrc${ending}`,
  ),
  ...['js', 'cjs', 'mjs', 'ts'].map((ending) => `prettier.config.${ending}`),
];

/** Read as text, because a configuration may be code, and none of a repository's code is run. */
const setting = (text: string, key: string): string | undefined =>
  text.match(new RegExp(`\\b${key}["']?\\s*[:=]\\s*["']?(\\w+)`))?.[1];

/** The .editorconfig sections that cover JSON, the last first. */
const jsonSections = (text: string): string =>
  text
    .split(/^(?=\[)/m)
    .filter((section) => /^\[(\*|.*\bjson\b[^/\n]*)\]/.test(section) && !/^\[.*package/.test(section))
    .reverse()
    .join('\n');

/** The text of the project's Biome configuration: empty when it uses Biome without one, undefined when it does not. */
export function biomeConfiguration(root: string): string | undefined {
  const isUsed = /"@biomejs\/biome"|["\s]biome (check|ci|format|lint)/.test(peek(join(root, 'package.json')) ?? '');
  return peek(join(root, 'biome.json')) ?? peek(join(root, 'biome.jsonc')) ?? (isUsed ? '' : undefined);
}

/** The layout that the project's formatter wants, so that what we create passes its check. */
export function readStyle(root: string): Style {
  const read = (name: string): string | undefined => peek(join(root, name));
  const manifest = read('package.json') ?? '';
  const editor = jsonSections(read('.editorconfig') ?? '');
  const prettier =
    PRETTIER_FILES.map(read).find((text) => text !== undefined) ??
    manifest.match(/"prettier"\s*:\s*\{[^}]*/)?.[0] ??
    '';
  // Where both are in use, Prettier is the formatter and Biome the linter.
  const biome = prettier || manifest.includes('"prettier"') ? undefined : biomeConfiguration(root);
  const editorTabs = setting(editor, 'indent_style') && setting(editor, 'indent_style') === 'tab';
  const tabs =
    biome === undefined
      ? (setting(prettier, 'useTabs') ?? String(editorTabs)) === 'true'
      : (setting(biome, 'indentStyle') ?? setting(editor, 'indent_style') ?? 'tab') === 'tab';
  const number = (biomeKey: string, prettierKey: string, editorKey: string): number =>
    Number(
      (biome === undefined ? setting(prettier, prettierKey) : setting(biome, biomeKey)) ?? setting(editor, editorKey),
    );
  return {
    indent: tabs ? '\t' : ' '.repeat(Math.min(8, number('indentWidth', 'tabWidth', 'indent_size') || 2)),
    width: number('lineWidth', 'printWidth', 'max_line_length') || DEFAULT_STYLE.width,
    singleQuote: setting(prettier, 'singleQuote') === 'true',
  };
}
