import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), 'harness-tests-'));
  process.env.HARNESS_TEST_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true });
}
