import { asObject, asText } from '../../../runtime/data.ts';
import type { Folder } from '../folder.ts';
import { membersOf, NODE_LOCKFILES, nodeManager, scriptsOf } from '../runners/package-scripts.ts';
import type { Convention, Ecosystem, Role, Script } from '../types.ts';
import { planned } from './stack.ts';

const LAUNCHERS: Record<string, string> = { npm: 'npx --no-install', pnpm: 'pnpm exec', yarn: 'yarn run', bun: 'bunx' };
const WORKSPACE_TASKS = /^(lint|test|type-?check|check-types|check|tsc|types)$/;

/** One command that runs a script in every package that has it. */
function acrossPackages(folder: Folder, manager: string, name: string): string | undefined {
  if (folder.has('turbo.json') && folder.text('turbo.json').includes(`"${name}"`))
    return `${LAUNCHERS[manager]} turbo run ${name}`;
  if (folder.has('nx.json')) return `${LAUNCHERS[manager]} nx run-many -t ${name}`;
  if (manager === 'yarn') return folder.has('.yarnrc.yml') ? `yarn workspaces foreach --all run ${name}` : undefined;
  return {
    npm: `npm run ${name} --workspaces --if-present`,
    pnpm: `pnpm -r run ${name}`,
    bun: `bun run --filter '*' ${name}`,
  }[manager];
}

function workspaceScripts(folder: Folder, manager: string): Script[] {
  const names = membersOf(folder).flatMap((member) =>
    Object.keys({ ...scriptsOf(member), ...asObject(member.data('project.json').targets) }),
  );
  // Nx's plugins infer targets that no file lists.
  const inferred = [
    /eslint/.test(folder.text('nx.json')) && 'lint',
    /jest|vite/.test(folder.text('nx.json')) && 'test',
  ];
  return [...new Set([...names, ...inferred])].flatMap((name) => {
    const command =
      name && WORKSPACE_TASKS.test(name) && !(name in scriptsOf(folder)) && acrossPackages(folder, manager, name);
    return name && command ? [{ name, command, source: `the workspace's "${name}" scripts` }] : [];
  });
}

export const node: Ecosystem = {
  name: 'node',
  manifest: /^package\.json$/,
  lockfiles: Object.keys(NODE_LOCKFILES),
  tools: [
    {
      role: 'lint',
      match:
        /^(eslint|oxlint|xo|standard|semistandard|ts-standard|tslint|stylelint|jshint|(next|ng|expo|vue-cli-service|vp) lint|biome (check|lint|ci)|ultracite (check|lint))(?=\s|$)/,
    },
    {
      role: 'format',
      match: /^(prettier|oxfmt)(?=\s|$)/,
      unsafe: /\s-w(?=\s|$)/,
      rewrites: { unless: /\s(--check|-c|--list-different|-l)\b/, add: '--check' },
    },
    { role: 'format', match: /^(biome format|dprint check)\b/ },
    { role: 'typecheck', match: /^(tsc|tsgo|vue-tsc)(?=\s|$)/, unsafe: /\s-w(?=\s|$)/, builds: /^(?!.*--noEmit)/ },
    { role: 'typecheck', match: /^(svelte-check|astro check|nuxi? typecheck|nuxt typecheck|flow check|glint)\b/ },
    {
      role: 'test',
      match: /^vitest(?=\s|$)(?! bench)/,
      unsafe: /\s(-u|-w|watch|dev)(?=\s|$)/,
      watches: { unless: /\s(run|--run|--no-watch|--watch[= ]false)\b/, add: '--run' },
    },
    {
      role: 'test',
      match: /^(react-scripts|craco|react-app-rewired) test\b/,
      watches: { unless: /--watchAll=false|--ci\b/, add: '--watchAll=false' },
    },
    { role: 'test', match: /^ng test\b/, watches: { unless: /--(watch[= ]false|no-watch)/, add: '--watch=false' } },
    { role: 'test', match: /^(jest|ava|bun test)(?=\s|$)/, unsafe: /\s-u(?=\s|$)/ },
    {
      role: 'test',
      match: /^(mocha|_mocha|tap|tape|uvu|jasmine|borp|(node|tsx) (\S+ )*--test)(?=\s|$)/,
      unsafe: /\s(-w|--test-update-snapshots)(?=\s|$)/,
    },
  ],
  stacks: [
    ...['npm', 'pnpm'].map((name) =>
      planned(name, 'package.json', {
        lint: `${name} run --if-present lint`,
        test: name === 'npm' ? 'npm test' : 'pnpm test',
      }),
    ),
    planned('yarn', 'package.json', { test: 'yarn test' }),
    planned('bun', 'package.json', { test: 'bun test' }),
  ],

  read(folder) {
    const manifest = folder.data('package.json');
    const manager = nodeManager(folder);
    const launch = (tool: string): string => (/^(node|bun)$/.test(tool) ? tool : `${LAUNCHERS[manager]} ${tool}`);
    const uses = (name: string): boolean =>
      folder.upwards().some((level) => level.text('package.json').includes(`"${name}":`));
    const configured = (role: Role, name: string, config: RegExp, command: string): Convention | false => {
      const file = folder.has(config);
      return file !== undefined && uses(name) && { role, run: launch(command), source: folder.pathOf(file) };
    };
    const members = new Set(membersOf(folder).map(({ path }) => path));
    // A tsconfig.json that only lists references checks nothing without --build, which writes.
    const checksItself = !/"files"\s*:\s*\[\s*\]/.test(folder.text('tsconfig.json'));
    const hasTests = folder.holds(/[._](test|spec)\.[cm]?[jt]sx?$/) && !folder.holds(/(^|\/)deno\.jsonc?$/);
    return {
      manager,
      launch,
      name: asText(manifest.name),
      summary: asText(manifest.description),
      includes: (path) => members.has(path),
      scripts: workspaceScripts(folder, manager),
      audit: manager === 'yarn' && folder.has('.yarnrc.yml') ? 'yarn npm audit' : `${manager} audit`,
      conventions: [
        configured('lint', '@biomejs/biome', /^biome\.jsonc?$/, 'biome check .'),
        configured('lint', 'eslint', /^(eslint\.config\.|\.eslintrc)/, 'eslint .'),
        configured('lint', 'oxlint', /^\.oxlintrc/, 'oxlint'),
        checksItself &&
          configured('typecheck', 'typescript', /^tsconfig\.json$/, `${uses('vue-tsc') ? 'vue-tsc' : 'tsc'} --noEmit`),
        hasTests && configured('test', 'vitest', /^(vitest|vite)\.config\./, 'vitest run'),
        hasTests && configured('test', 'jest', /^jest\.config\./, 'jest'),
        hasTests &&
          manager === 'bun' &&
          !folder.holds(/(playwright|vitest|jest)\.config\./) && {
            role: 'test',
            run: 'bun test',
            source: "Bun's test runner",
          },
      ],
    };
  },
};
