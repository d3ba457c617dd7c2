import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Example } from '../../engine/types.ts';
import { asList, asObject, asText, tryJson } from '../data.ts';
import { readText } from '../files.ts';
import { errorFinding, type Finding } from '../findings.ts';
import { SOURCE, SYNC_COMMAND } from '../layout.ts';
import type { Proof } from '../policy.ts';
import { runShell } from '../process.ts';
import { CLAUDE_SETTINGS, matcherSelects } from '../settings/claude.ts';
import { isHookCommand } from '../settings/hook-command.ts';
import { PROOF_SESSION } from '../state.ts';
import { clip, toLf } from '../text.ts';
import { describeExample, exampleCall } from './examples.ts';
import { inspectSettings } from './wiring.ts';

const HOOK_SECONDS = 30;

/** What a hook made of an example. `said` is all that it told the agent. */
export interface Outcome {
  blocked: boolean;
  said: string;
}

export type Probe = (example: Example) => Promise<Outcome>;

/** Sends examples to the command that settings.json holds. The owner's hooks are left out: they may have effects. */
export function claudeProbe(root: string): Probe {
  const groups = asList(asObject(inspectSettings(root, CLAUDE_SETTINGS).settings?.hooks).PreToolUse).map(asObject);
  return async (example) => {
    const { tool } = exampleCall(example, root);
    const handlers = groups
      .filter(({ matcher }) => matcherSelects(matcher, tool))
      .flatMap(({ hooks }) => asList(hooks).map(asObject));
    const command = asText(handlers.find((handler) => isHookCommand(handler.command) && !handler.async)?.command);
    if (command === undefined) return { blocked: false, said: `no hook in ${CLAUDE_SETTINGS} sees ${tool} calls` };
    return commandProbe(root, command)(example);
  };
}

/** Sends examples to a hook command, as Claude Code would in the project at `root`. */
export function commandProbe(root: string, command: string, variables: NodeJS.ProcessEnv = {}): Probe {
  return async (example) => {
    const { tool, input } = exampleCall(example, root);
    const payload = {
      session_id: PROOF_SESSION,
      cwd: root,
      hook_event_name: 'PreToolUse',
      tool_name: tool,
      tool_input: input,
    };
    const env = { ...process.env, ...variables, CLAUDE_PROJECT_DIR: root, HARNESS_READ_ONLY: '1' };
    const { code, stdout, stderr } = await runShell(command, {
      cwd: root,
      seconds: HOOK_SECONDS,
      input: JSON.stringify(payload),
      env,
    });
    if (code !== 0) return { blocked: code === 2, said: stderr };
    const reply = asObject(asObject(tryJson(stdout)).hookSpecificOutput);
    const blocked = reply.permissionDecision === 'deny' || reply.permissionDecision === 'ask';
    return { blocked, said: asText(reply.permissionDecisionReason ?? reply.additionalContext) ?? '' };
  };
}

/** What is wrong with an outcome, if anything. Being stopped by another rule, or by a broken hook, proves nothing. */
export function judgeOutcome(
  proof: Proof,
  expected: 'blocks' | 'allows',
  { blocked, said }: Outcome,
): string | undefined {
  const fired = said.includes(`[${proof.id}]`);
  const detail = said ? ` (${clip(said.replaceAll('\n', ' '), 200)})` : '';
  if (expected === 'blocks') return fired ? undefined : `does not fire on it${detail}`;
  return fired || (blocked && !proof.borrowed) ? `should let it pass, but it is stopped${detail}` : undefined;
}

export async function runProofs(root: string, proofs: Proof[], probe: Probe): Promise<Finding[]> {
  const source = toLf(readText(join(root, SOURCE)) ?? '').split('\n');
  const lineOf = ({ id, borrowed }: Proof): number | undefined =>
    source.findIndex((line) => line.match(/\bid: *["']?([\w-]+)/)?.[1] === (borrowed ? id : id.split('/').at(-1))) +
      1 || undefined;
  const trials = proofs.flatMap((proof) =>
    (['blocks', 'allows'] as const).flatMap((expected) =>
      proof[expected].map((example) => ({ proof, expected, example })),
    ),
  );
  const findings: (Finding | undefined)[] = [];
  const queue = trials.entries();
  const work = async (): Promise<void> => {
    for (const [index, { proof, expected, example }] of queue) {
      const fault = judgeOutcome(proof, expected, await probe(example));
      if (!fault) continue;
      const message = `${describeExample(example)}: the gate ${proof.id} ${fault}. Mend the rule or the example, then run: ${SYNC_COMMAND}`;
      findings[index] = errorFinding(
        expected === 'blocks' ? 'gate-misses' : 'gate-overblocks',
        SOURCE,
        message,
        lineOf(proof),
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return findings.filter((finding) => finding !== undefined);
}
