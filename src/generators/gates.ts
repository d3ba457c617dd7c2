import { compilePolicy, compileProofs } from '../policy/compile.ts';
import { nativePermissions } from '../policy/permissions.ts';
import { WRITING_TOOLS } from '../runtime/agents/claude.ts';
import { FILTER, LAUNCHER, POLICY, PROOFS, VERIFY } from '../runtime/layout.ts';
import type { Policy } from '../runtime/policy.ts';
import { CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS, claudeHook } from '../runtime/settings/claude.ts';
import type { Entry } from '../runtime/settings/entries.ts';
import { localEntries } from '../runtime/setup.ts';
import { HOOK_SECONDS } from '../runtime/verify/run-check.ts';
import launcher from '../templates/gates/run.sh.hbs';
import verify from '../templates/gates/verify.sh.hbs';
import { render } from '../templates/render.ts';
import { renderFilter } from './filter.ts';
import { Layer } from './layer.ts';

/** JSON with one rule, check or proof to a line: quick for a hook to parse, and readable in a diff. */
export const readable = (value: unknown): string =>
  `${JSON.stringify(value).replace(/(?<=[[,])(?=\{"(id|name)":)/g, '\n')}\n`;

function claudeEntries(policy: Policy): Entry[] {
  const checksEdits = policy.checks.some(({ when }) => when === 'edit');
  return [
    claudeHook('SessionStart'),
    claudeHook('PreToolUse', { matcher: '*' }),
    ...(checksEdits ? [claudeHook('PostToolUse', { matcher: WRITING_TOOLS.join('|'), timeout: HOOK_SECONDS })] : []),
    claudeHook('PostToolUseFailure', { matcher: 'Bash' }),
    ...(policy.memory ? ['PostToolUse', 'PostToolUseFailure'] : []).map((event) =>
      claudeHook(event, { matcher: '*', async: true }, 'Record'),
    ),
    claudeHook('Stop', { timeout: HOOK_SECONDS }),
    ...nativePermissions(policy.gates.rules).map(([list, value]) => ({ at: ['permissions', list], value })),
  ];
}

export class GatesGenerator extends Layer {
  writing(): void {
    const { config, facts } = this.input;
    const policy = compilePolicy(config);
    this.plan({ kind: 'owned', path: POLICY, content: readable(policy) });
    this.plan({ kind: 'owned', path: PROOFS, content: readable(compileProofs(config)) });
    this.plan({ kind: 'owned', path: FILTER, content: renderFilter(policy.gates) });
    this.plan({ kind: 'owned', path: LAUNCHER, content: render(launcher), executable: true });

    const entries = claudeEntries(policy);
    this.plan({ kind: 'entries', path: CLAUDE_SETTINGS, entries });
    this.plan({
      kind: 'entries',
      path: CLAUDE_LOCAL_SETTINGS,
      entries: localEntries({ [CLAUDE_SETTINGS]: entries }),
      local: true,
    });
    this.plan({ kind: 'lines', path: '.claude/.gitignore', lines: ['settings.local.json'] });

    if (facts.ownsVerify) return;
    const checks = policy.checks
      .filter(({ when }) => when !== 'edit')
      .map((check) => ({ ...check, dir: check.dir ?? '.' }));
    this.plan({ kind: 'shared', path: VERIFY, content: render(verify, { checks }), executable: true });
  }
}
