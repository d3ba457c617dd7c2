import { BIN, repository } from '../../test/support/sandbox.js';
import { interleaved, ratio, timed } from '../measure.js';

function monorepo(manifests) {
  const members = Array.from({ length: manifests }, (_, index) =>
    index % 2 === 0
      ? [`packages/p${index}/package.json`, { name: `p${index}`, scripts: { lint: 'eslint .', test: 'vitest run' } }]
      : [`services/s${index}/go.mod`, `module example.com/s${index}\n`],
  );
  return repository({
    'package.json': { workspaces: ['packages/*'], scripts: { test: 'turbo test' } },
    ...Object.fromEntries(members),
  });
}

export default function measure() {
  const subjects = [0, 200, 2000].map((count) => {
    const cwd = monorepo(count);
    // --check keeps the checks out of harness.yaml, so that detection is all that grows.
    return [count, () => timed('node', [BIN, 'init', '--yes', '--dry-run', '--check', 'true'], { cwd })];
  });
  const times = interleaved(Object.fromEntries(subjects), 5);
  return [ratio('time added by 2,000 manifests ÷ by 200', times[2000] - times[0], times[200] - times[0], 10)];
}
