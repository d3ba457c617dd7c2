import { expect, test } from 'vitest';
import { proposeRules } from '../../src/policy/lessons/propose.ts';
import { clusterEpisodes } from '../../src/runtime/memory/clusters.ts';
import { symptomOf } from '../../src/runtime/memory/symptom.ts';

const failed = (command, output = 'error: no') => ({
  kind: 'failure',
  command,
  output: symptomOf(`Exit code 1\n${output}`),
});
const worked = (command) => ({ kind: 'call', command });
const EDIT = { kind: 'call', wrote: 'a.ts' };
const thrice = (...steps) => [...steps, ...steps, ...steps];
const cluster = (steps) =>
  clusterEpisodes(
    steps.map((step, index) => ({ at: new Date(index * 1000).toISOString(), session: 'one', ...step })),
    0,
  );

test.each([
  [
    'six unrelated failures',
    ['cargo build', 'go vet', 'git pull', 'tsc', 'docker build', 'make'].map((command) => failed(command)),
  ],
  [
    'one command failing in three ways',
    ['disk full', 'denied', 'no such host'].map((why) => failed('docker build', `error: ${why}`)),
  ],
  ['a test that passes after edits', thrice(failed('npm test'), EDIT, worked('npm test'))],
  ['a search that finds nothing', thrice(failed('grep x a.ts', ''))],
])('%s is no lesson', (_name, steps) => expect(cluster(steps)).toEqual([]));

test.each([
  [
    'Use `pnpm add` instead of `npm install`.',
    true,
    thrice(failed('cd web && npm i zod 2>&1 | tail'), worked('ls'), worked('pnpm add zod')),
  ],
  [
    'Use `pnpm install` instead of `npm install`.',
    false,
    [...thrice(failed('npm install'), worked('pnpm install')), worked('npm install')],
  ],
  ['Run `cargo build` with `--locked`.', false, thrice(failed('cargo build'), worked('cargo build --locked'))],
  [
    'Run `docker compose up` before `pytest`.',
    false,
    thrice(failed('pytest'), worked('docker compose up -d'), worked('pytest')),
  ],
])('%s (a gate: %s)', (text, isGate, steps) => {
  const rules = cluster(steps).map((one) => proposeRules(one).preferred[0]);
  expect(rules.map((rule) => [rule.text, 'deny' in rule])).toEqual([[text, isGate]]);
});

test('a remedied failure outranks a plain one, and keeps its id as evidence accrues', () => {
  const pair = [failed('npm install'), worked('pnpm install')];
  const ranked = cluster([...thrice(...pair), ...thrice(failed('go vet'))]);
  expect(ranked.map(({ latest }) => latest.action.name)).toEqual(['npm install', 'go vet']);
  expect(ranked[0].id).toBe(cluster(pair)[0].id);
});
