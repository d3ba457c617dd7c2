// Vendored as .harness/runtime/engine. It is loaded before tool calls, so it holds nothing but the gates.
import { decide } from '../../engine/decide.ts';
import { beforeTool } from '../hooks/gate.ts';
import { serve } from '../hooks/serve.ts';
import { loadPolicy } from '../policy.ts';
import { worldAt } from '../world.ts';

/** Only analysed, never run. */
const TYPICAL_LINE = `cd src && X="$(mktemp -d)"; for f in *.ts {a,b}; do cat "$f" | grep -v x > "$X/out" 2>&1; done
if [ -f a ]; then npm test; fi; git commit -m "$(cat <<'END'
text
END
)" && git push origin x; rm -rf "\${X}/y"; npx a; sed -i s/a/b/ c; find . -name a | xargs wc; python -m pytest`;

export const main = (args: string[]): Promise<void> => serve(args, { 'before-tool': beforeTool });

/** Has V8 compile what most calls need, before its work is saved. */
export function warmUp(): void {
  const root = process.cwd();
  decide({ tool: 'Bash', cwd: root, command: TYPICAL_LINE }, loadPolicy(root).gates, worldAt(root, root));
}
