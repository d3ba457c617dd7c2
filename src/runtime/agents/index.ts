import { claude } from './claude.ts';
import type { Adapter } from './types.ts';

export const ADAPTERS: Record<string, Adapter> = {
  claude,
};
