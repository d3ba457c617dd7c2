import type { Rule } from '../../policy/schema.ts';
import type { Check } from '../../runtime/policy.ts';

export interface DetectedCheck extends Check {
  /** Where it came from, in a few words: `package.json script "lint"`. */
  source: string;
  /** Offered, but off unless a person picks it. */
  optional?: boolean;
}

export interface Detection {
  name?: string;
  summary?: string;
  packageManager?: string;
  checks: DetectedCheck[];
  /** Packs that what is there calls for, beyond the default ones. */
  packs: { name: string; source: string }[];
  /** Suggested gates. */
  rules: Rule[];
  /** Manifests that could not be read: the file, the cause and the next step. */
  problems: string[];
}

/** A choice for an empty folder. Its checks have `needs`, so that they wait for the manifest. */
export interface Stack {
  name: string;
  checks: Check[];
  packs?: string[];
}
