import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { gate } from '../support/hooks.js';
import { exists, folder, must, read, repository, snapshot } from '../support/sandbox.js';
import { inTerminal, KEYS } from '../support/terminal.js';

const { enter, down, interrupt } = KEYS;
const project = () => repository({ 'package.json': { name: 'shop', scripts: { test: 'node --test' } } });

test('Enter at every question gives what --yes gives', async () => {
  const [asked, unasked] = [project(), project()];
  const terminal = inTerminal(asked, []);
  await terminal.acceptAll();
  const { code, screen } = await terminal.finished();
  expect(code).toBe(0);
  expect(screen).toMatch(/Detected.*package\.json.*Rule +Layer +What.*create +CLAUDE\.md.*Write these files.*Next/s);
  must(unasked, ['--yes']);
  expect(snapshot(asked)).toEqual(snapshot(unasked));
});

test('it asks of a rule what placement needs to know', async () => {
  const root = project();
  const terminal = inTerminal(root, ['--name', 'shop', '--check', 'none', '--pack', 'none', '--agent', 'claude']);
  await terminal.answer('in a sentence', 'Sells things.', enter);
  await terminal.answer('shaped', 'web calls api', enter);
  await terminal.answer('A rule', 'Leave the old stuff be', enter);
  await terminal.answer('describes it best', down, enter);
  await terminal.answer('Which calls', down, enter);
  await terminal.answer('Which files', 'legacy/**, *.{a,b}', enter);
  await terminal.acceptAll();
  expect((await terminal.finished()).screen).toMatch(/leave-old-stuff +Gates +Leave.*leave-old-stuff +One tool call/s);
  expect(parse(read(root, 'harness.yaml'))).toMatchObject({
    project: { summary: 'Sells things.', architecture: 'web calls api' },
    rules: [{ deny: { write: ['legacy/**', '*.{a,b}'] } }],
  });
  expect(gate(root, 'touch legacy/a').decision).toBe('deny');
});

test('a suggested gate is offered with its paths', async () => {
  const terminal = inTerminal(repository({ 'web/generated/a.ts': '' }), []);
  await terminal.acceptAll();
  expect((await terminal.finished()).screen).toContain('by hand. It refuses writing `web/generated/**`');
});

test('in a new folder it asks which stack is planned', async () => {
  const parent = folder();
  const terminal = inTerminal(parent, ['app']);
  await terminal.answer('Which stack', down, enter);
  await terminal.acceptAll();
  expect(parse(read(join(parent, 'app'), 'harness.yaml')).checks[0]).toMatchObject({ needs: 'package.json' });
});

test('Ctrl-C writes nothing', async () => {
  const parent = folder();
  const terminal = inTerminal(parent, ['app']);
  await terminal.answer('Which stack', enter);
  await terminal.answer('called', interrupt);
  expect(await terminal.finished()).toMatchObject({ code: 1, screen: expect.stringContaining('Nothing was written') });
  expect(exists(parent, 'app')).toBe(false);
});

test('it offers to run the checks once, and to drop those that fail', async () => {
  const root = project();
  const terminal = inTerminal(root, [
    '--name',
    'a',
    '--summary',
    'b',
    '--architecture',
    'c',
    '--agent',
    'claude',
    '--check',
    'true',
    '--check',
    'exit 3',
  ]);
  await terminal.answer('Run them once', 'y', enter);
  await terminal.acceptAll();
  expect((await terminal.finished()).screen).toMatch(/failed \(exit 3\).*Drop this check/s);
  expect(parse(read(root, 'harness.yaml')).checks).toMatchObject([{ run: 'true' }]);
});
