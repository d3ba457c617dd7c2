import { claude } from './claude.ts';
import { gemini } from './gemini.ts';
import type { Profile } from './types.ts';

export const PROFILES: Record<string, Profile> = {
  claude,
  gemini,
};

export const profilesOf = (agents: string[]): Profile[] => [...new Set(agents)].flatMap((name) => PROFILES[name] ?? []);
