import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { CHECKOUT, exists, harnessed, must, read } from '../support/sandbox.js';

test.each(readdirSync(join(CHECKOUT, 'examples')))('the example %s generates a harness that holds', (name) => {
  const root = harnessed(read(CHECKOUT, `examples/${name}/harness.yaml`));
  expect(must(root, ['check', '--json']).json.findings).toEqual([]);
  expect(countTokens(read(root, exists(root, 'AGENTS.md') ? 'AGENTS.md' : 'CLAUDE.md'))).toBeLessThan(500);
});
