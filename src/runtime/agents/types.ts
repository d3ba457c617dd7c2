import type { ToolCall } from '../../engine/types.ts';
import type { JsonObject } from '../data.ts';

/** The moments at which a hook runs, whatever an agent calls them. */
export type Moment = 'before-tool' | 'after-tool' | 'tool-failed' | 'record' | 'stop' | 'start';

export interface HookEvent {
  session: string;
  cwd: string;
  call?: ToolCall;
  callId?: string;
  /** The tool's input as the agent gave it. */
  input?: unknown;
  /** After a call. */
  outcome?: { failed: boolean; output: string };
  /** At a start: the conversation was resumed or compacted, and is not a new one. */
  isContinued?: boolean;
  /** At a stop: whether the conversation may have changed files. Absent when the agent cannot tell. */
  mayHaveWritten?: () => boolean;
  /** At a stop: where the conversation is written down, and the message that it ends with. */
  transcript?: { path: string; lastMessage?: string };
}

export interface Answer {
  /** `deny` also refuses a stop, and reports a failed check after an edit. */
  decision?: 'deny' | 'ask';
  reason?: string;
  /** For the model. */
  context?: string;
  /** For the person. */
  notice?: string;
}

/** Translates between one agent's hooks and the runtime. */
export interface Adapter {
  moments: Record<string, Moment>;
  read(payload: JsonObject): HookEvent;
  /** What to print, if anything. */
  reply(event: string, answer: Answer): JsonObject | undefined;
}
