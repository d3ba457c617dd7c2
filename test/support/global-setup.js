import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), 'harness-tests-'));
  process.env.HARNESS_TEST_SCRATCH = scratch;
  // Deleting this much synchronously would keep vitest from seeing its last worker end.
  return () => rm(scratch, { recursive: true, force: true });
}
