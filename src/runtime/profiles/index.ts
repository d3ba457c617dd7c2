import { claude } from './claude.ts';
import type { Profile } from './types.ts';

export const PROFILES: Record<string, Profile> = {
  claude,
};

export const profilesOf = (agents: string[]): Profile[] => [...new Set(agents)].flatMap((name) => PROFILES[name] ?? []);
