import { run } from '../test/support/sandbox.js';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Milliseconds for one process, which has to succeed. */
export function timed(program, args, options) {
  const started = performance.now();
  const { code, output } = run(program, args, options);
  const elapsed = performance.now() - started;
  if (code !== 0) throw new Error(`${program} ${args.join(' ')} exited ${code}: ${output}`);
  return elapsed;
}

export const bareNode = () => timed('node', ['-e', '0']);

/** The median of each subject. They take turns, so that a busy moment slows them all alike. */
export function interleaved(subjects, rounds) {
  const samples = Object.keys(subjects).map(() => []);
  for (let round = -1; round < rounds; round++) {
    for (const [index, measure] of Object.values(subjects).entries()) {
      const elapsed = measure(round);
      if (round >= 0) samples[index].push(elapsed);
    }
  }
  return Object.fromEntries(Object.keys(subjects).map((name, index) => [name, median(samples[index])]));
}

/** One line of results. With no limit, it is shown for comparison. */
export const ratio = (name, value, baseline, limit, unit = 'ms') => ({ name, value, baseline, limit, unit });
