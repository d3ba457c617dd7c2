import { claude } from './claude.ts';
import { gemini } from './gemini.ts';
import type { Adapter } from './types.ts';

export const ADAPTERS: Record<string, Adapter> = {
  claude,
  gemini,
};
