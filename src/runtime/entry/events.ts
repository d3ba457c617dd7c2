// Vendored as .harness/runtime/events: every hook but the gates.
import { serve } from '../hooks/serve.ts';
import { atStop } from '../hooks/stop.ts';

export const main = (args: string[]): Promise<void> => serve(args, { stop: atStop });
