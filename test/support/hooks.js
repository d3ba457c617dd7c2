// Calls the hooks that settings.json registers, as Claude Code does. A command here is data: it is never run.
import { resolve } from 'node:path';
import { readJson, run } from './sandbox.js';

export const hookCommand = (root, event) =>
  readJson(root, '.claude/settings.json')
    .hooks[event].flatMap((group) => group.hooks)
    .find(({ command }) => command.includes('.harness/run')).command;

export const payloadOf = (root, event, fields) => ({
  session_id: 'one',
  transcript_path: resolve(root, '../transcript.jsonl'),
  cwd: root,
  permission_mode: 'default',
  hook_event_name: event,
  ...fields,
});

/** The hook's reply, or {} when it has nothing to say. */
export function fire(root, event, fields = {}, env = {}) {
  const payload = payloadOf(root, event, fields);
  const options = { cwd: payload.cwd, input: JSON.stringify(payload), env: { CLAUDE_PROJECT_DIR: root, ...env } };
  const result = run('/bin/sh', ['-c', hookCommand(root, event)], options);
  if (result.code !== 0) throw new Error(`the ${event} hook exited ${result.code}: ${result.output}`);
  return result.stdout === '' ? {} : result.json;
}

/** `call` is a shell command or [tool, input]. */
export function toolFields(root, call) {
  const [tool_name, input] = typeof call === 'string' ? ['Bash', { command: call }] : call;
  return { tool_name, tool_input: input.file_path ? { ...input, file_path: resolve(root, input.file_path) } : input };
}

export function gate(root, call, { env, ...fields } = {}) {
  const reply = fire(root, 'PreToolUse', { ...toolFields(root, call), ...fields }, env).hookSpecificOutput ?? {};
  return {
    decision: reply.permissionDecision ?? 'allow',
    reason: reply.permissionDecisionReason,
    context: reply.additionalContext,
  };
}
