import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asObject, asText } from '../../runtime/data.ts';
import { messageOf } from '../../runtime/errors.ts';
import { readText } from '../../runtime/files.ts';
import { toLf } from '../../runtime/text.ts';
import type { Detection, Stack } from './types.ts';

const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn' };
const SCRIPTS = ['lint', 'typecheck', 'test'] as const;

export const STACKS: Stack[] = ['npm', 'pnpm', 'yarn'].map((name) => ({
  name,
  checks: [{ name: 'test', kind: 'test', run: `${name} test`, needs: 'package.json' }],
}));

/** Reads what a repository says about itself. Runs none of its code. */
export function detect(root: string): Detection {
  const nothing: Detection = { checks: [], packs: [], rules: [], problems: [] };
  const text = readText(join(root, 'package.json'));
  if (text === undefined) return nothing;
  try {
    const manifest = asObject(JSON.parse(toLf(text)));
    const locked = Object.entries(LOCKFILES).find(([file]) => existsSync(join(root, file)))?.[1];
    const packageManager = asText(manifest.packageManager)?.match(/^(npm|pnpm|yarn)@/)?.[1] ?? locked ?? 'npm';
    const checks = SCRIPTS.filter(
      (name) => !/no test specified|--(fix|write|watch)\b/.test(asText(asObject(manifest.scripts)[name]) ?? '--fix'),
    ).map((name) => ({
      name,
      kind: name,
      run: `${packageManager} run ${name}`,
      source: `package.json script "${name}"`,
    }));
    return { ...nothing, name: asText(manifest.name), summary: asText(manifest.description), packageManager, checks };
  } catch (error) {
    return {
      ...nothing,
      problems: [`package.json is not valid JSON (${messageOf(error)}). Mend it and run init again.`],
    };
  }
}
