import { fire, hookCommand, payloadOf } from '../../test/support/hooks.js';
import { harnessed, write } from '../../test/support/sandbox.js';
import { bareNode, interleaved, ratio, timed } from '../measure.js';

export default function measure() {
  const files = Array.from({ length: 10_000 }, (_, index) => [
    `src/part-${index % 200}/file-${index}.js`,
    `${index}\n`,
  ]);
  const root = harnessed('checks:\n  - { name: test, run: "false" }\n', Object.fromEntries(files));
  write(root, { 'src/part-0/file-0.js': 'changed before the conversation\n', 'notes.txt': 'untracked\n' });
  fire(root, 'SessionStart', { source: 'startup' });
  if (fire(root, 'Stop').decision) throw new Error('the Stop hook ran the checks on an unchanged tree');
  const args = ['-c', hookCommand(root, 'Stop')];
  const options = { cwd: root, input: JSON.stringify(payloadOf(root, 'Stop', {})) };
  const { stop, node } = interleaved({ stop: () => timed('/bin/sh', args, options), node: bareNode }, 21);
  return [ratio('an unchanged Stop at 10,000 files ÷ node -e 0', stop, node, 5)];
}
