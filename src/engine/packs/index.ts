import type { Pack } from './pack.ts';
import { terraform } from './terraform.ts';

export type { Pack, PackRule } from './pack.ts';

export const PACKS: Pack[] = [terraform];
