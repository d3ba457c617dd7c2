import { existsSync } from 'node:fs';
import { bash, converse } from '../../test/clients/support/claude.js';
import { installed } from '../../test/clients/support/loopback.js';
import { BIN, harnessed, run, tempFolder, write } from '../../test/support/sandbox.js';
import { bareNode, interleaved, median, ratio, timed } from '../measure.js';

const CALLS = 12;
const ROUNDS = 3;
/** A real model takes seconds to answer; this is long enough for a background hook to end. */
const THINKING_MS = 250;

/** In the real client, from the model's asking for a call to its being sent the result. */
async function callTimes(root) {
  const times = [];
  let asked;
  const turn = (reply) => async () => {
    if (asked) times.push(performance.now() - asked);
    await new Promise((resolve) => setTimeout(resolve, THINKING_MS));
    asked = performance.now();
    return reply;
  };
  await converse(root, [...Array.from({ length: CALLS }, () => turn(bash('ls'))), turn('done')]);
  return times.slice(1);
}

async function measureRecording() {
  if (!existsSync(installed('claude'))) {
    console.log('  Recording is measured in the real client. Install it with: npm run test:clients');
    return [];
  }
  const subjects = [true, false].map((isOn) => ({ root: harnessed(`memory: ${isOn}\n`), times: [] }));
  for (let round = 0; round < ROUNDS; round++)
    for (const { root, times } of subjects) times.push(...(await callTimes(root)));
  const [on, off] = subjects.map(({ times }) => median(times));
  const { node } = interleaved({ node: bareNode }, 21);
  return [ratio('what recording adds to a call in the real client ÷ node -e 0', on - off, node, 0.3)];
}

/** A third are failures, and the kinds of failure grow with the count. */
function withEpisodes(count) {
  const lines = Array.from({ length: count }, (_, index) => {
    const task = `task-${Math.floor(index / 3) % (count / 20)}`;
    const step = [
      { kind: 'failure', command: `npm run ${task}`, output: `Error: cannot find module ${task} at src/${index}.js` },
      { kind: 'call', command: `pnpm run ${task}` },
      { kind: 'call', tool: 'Edit', wrote: `src/${index}.js` },
    ][index % 3];
    return JSON.stringify({
      at: new Date(Date.now() - (count - index) * 1000).toISOString(),
      session: `s${Math.floor(index / 300)}`,
      tool: 'Bash',
      ...step,
    });
  });
  return write(harnessed('memory: true\n'), { '.harness/state/episodes.jsonl': `${lines.join('\n')}\n` });
}

function measureClustering() {
  const [few, many] = [10_000, 100_000].map(withEpisodes);
  const args = [BIN, 'memory', 'review', '--json'];
  const review = (cwd) => () => timed('node', args, { cwd });
  const { none, small, large } = interleaved(
    { none: review(withEpisodes(60)), small: review(few), large: review(many) },
    5,
  );
  const probe = write(tempFolder(), {
    'peak.cjs': "process.on('exit', () => console.error(process.resourceUsage().maxRSS));",
  });
  const peak = Number(run('node', ['-r', `${probe}/peak.cjs`, ...args], { cwd: many }).stderr) / 1024;
  return [
    ratio('clustering 100,000 episodes ÷ 10,000, less the start-up', large - none, small - none, 12),
    ratio('peak memory at 100,000 episodes ÷ 300 MB', peak, 300, 1, 'MB'),
  ];
}

export default async function measure() {
  return [...(await measureRecording()), ...measureClustering()];
}
