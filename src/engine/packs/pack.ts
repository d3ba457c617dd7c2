import type { Certainty } from '../match/certainty.ts';
import type { Scene } from '../match/scene.ts';
import type { Effect, Example, GateOptions } from '../types.ts';

export interface PackRule {
  /** Without the pack's name. */
  id: string;
  effect: Effect;
  text: string;
  why: string;
  /** A safe alternative that the gates allow. */
  instead: string;
  /** MAYBE turns a refusal into a question. */
  applies(scene: Scene): Certainty;
  /** They run from any project's root, so they hold for any options, branch and tree. */
  examples(options: GateOptions): { blocks: Example[]; allows: Example[] };
}

export interface Pack {
  name: string;
  summary: string;
  /** A line that holds one of these and cannot be parsed needs approval. */
  keywords: string[];
  rules: PackRule[];
}
