import { describe, expect, test } from 'vitest';
import { edit, exists, harness, harnessed, must, read, remove, snapshot, write } from '../support/sandbox.js';

const source = (agents, rules = '{ id: a, text: First. }') => `agents: [${agents}]\npacks: []\nrules: [${rules}]\n`;
const synced = (root, ...parts) => must(write(root, { 'harness.yaml': source(...parts) }), ['sync']);
const withMine = (root, path) => edit(root, path, (text) => text.replace('- First.\n', '- First.\n- Mine.\n'));
const findings = (root) => must(root, ['check', '--json']).json.findings;

describe("the owner's edits move with the block", () => {
  test('when an agent is dropped and added back, and new conventions still arrive', () => {
    const root = withMine(harnessed(source('claude, codex')), 'AGENTS.md');
    const before = snapshot(root);
    synced(root, 'claude');
    expect(read(root, 'CLAUDE.md')).toContain('- First.\n- Mine.\n');
    expect(exists(root, 'AGENTS.md')).toBe(false);
    synced(root, 'claude, codex');
    expect(snapshot(root)).toEqual(before);
    must(root, ['rule', 'add', 'Use British spelling.']);
    expect(read(root, 'AGENTS.md')).toContain('- First.\n- Mine.\n- Use British spelling.\n');
    expect(findings(root)).toEqual([]);
  });

  test('from both files, and a line that the same sync changes is kept in both versions', () => {
    const root = harnessed(source('claude, codex'));
    edit(root, 'AGENTS.md', (text) => text.replace('- First.', '- First, reworded.'));
    edit(root, 'CLAUDE.md', (text) => text.replace('@AGENTS.md\n', '@AGENTS.md\n\nFor Claude.\n'));
    synced(root, 'claude', '{ id: a, text: Changed. }');
    expect(read(root, 'CLAUDE.md')).toMatch(/- First, reworded\.\n- Changed\.\n.*\n\nFor Claude\.\n/s);
    expect(must(root, ['sync']).stdout).toContain('up to date');
  });

  test('once, when a run was cut short after it wrote the new place', () => {
    const [finished, cut] = [0, 1].map(() =>
      edit(withMine(harnessed(source('claude, codex')), 'AGENTS.md'), 'CLAUDE.md', (text) =>
        text.replace('@AGENTS.md\n', '@AGENTS.md\n\nFor Claude.\n'),
      ),
    );
    synced(finished, 'claude');
    synced(write(cut, { 'CLAUDE.md': read(finished, 'CLAUDE.md') }), 'claude');
    expect(snapshot(cut)).toEqual(snapshot(finished));
  });

  test('when CLAUDE.md becomes a link to AGENTS.md', () => {
    const root = withMine(harnessed(source('claude, codex')), 'AGENTS.md');
    const before = read(root, 'AGENTS.md');
    remove(root, 'CLAUDE.md');
    must(write(root, { 'CLAUDE.md': { link: 'AGENTS.md' } }), ['sync']);
    expect([read(root, 'AGENTS.md'), findings(root)]).toEqual([before, []]);
  });
});

test('a block whose base is lost keeps every line, and goes on being updated', () => {
  const root = withMine(harnessed(source('claude')), 'CLAUDE.md');
  remove(root, '.harness/base');
  synced(root, 'claude', '{ id: a, text: First. }, { id: b, text: Second. }');
  expect(read(root, 'CLAUDE.md')).toContain('## Conventions\n\n- First.\n- Mine.\n- Second.\n\n## Harness');
});

test('an edited file that stops being generated merges again when it returns', () => {
  const path = '.claude/rules/a.md';
  const rule = (text) => `{ id: a, text: ${text}, paths: "src/**" }`;
  const root = edit(harnessed(source('claude', rule('Old.'))), path, (text) => `${text}\nMine.\n`);
  expect(synced(root, 'claude, codex', rule('Old.')).stdout).toContain('no longer generated');
  expect(must(root, ['sync']).stdout).not.toContain('no longer generated');
  synced(root, 'claude', rule('New.'));
  expect(read(root, path)).toMatch(/---\n\nNew\.\n\nMine\.\n$/);
});

test.each([
  ['a deleted block', 'AGENTS.md', () => 'Only mine.\n', '--restore AGENTS.md'],
  ['a lost marker', 'AGENTS.md', (text) => text.replace('<!-- harness:end -->', ''), 'Put the marker back'],
  ['a conflict', 'AGENTS.md', (text) => text.replace('First.', 'Mine.'), 'AGENTS.md.harness-new'],
  ['a lost import', 'CLAUDE.md', () => 'Only mine.\n', 'Add the line: @AGENTS.md'],
])('check warns when %s keeps conventions from an agent', (_name, file, change, advice) => {
  const root = edit(harnessed(source('claude, codex')), file, change);
  harness(write(root, { 'harness.yaml': source('claude, codex', '{ id: a, text: Changed. }') }), ['sync']);
  expect(findings(root)).toEqual([
    { code: 'unreached', severity: 'warning', file, message: expect.stringContaining(advice) },
  ]);
});

test.each([
  ['# Shop\n\nMine.\n', ['# Shop', '## Project']],
  ['Shop\n====\n', ['## Project']],
  ['```sh\n# a comment\n```\n', ['# a comment', '# shop']],
])("the block has a title only where the owner's file has none: %j", (text, headings) => {
  const root = harnessed('project: { name: shop, summary: A shop. }\n', { 'CLAUDE.md': text });
  expect(read(root, 'CLAUDE.md').match(/^#.*/gm)).toEqual([...headings, '## Commands', '## Harness']);
  expect(must(root, ['sync']).stdout).toContain('up to date');
});

test('the owner is told once that their own CLAUDE.md does not reach the other agents', () => {
  const notice = 'Your own text in CLAUDE.md is not in AGENTS.md';
  const root = harnessed(source('claude'), { 'CLAUDE.md': '# Shop\n\nBe kind.\n' });
  expect(synced(root, 'claude, codex').stdout).toContain(notice);
  expect(must(root, ['sync']).stdout).not.toContain(notice);
  const importing = harnessed(source('claude'), { 'CLAUDE.md': '# Shop\n\n@AGENTS.md\n', 'AGENTS.md': 'Be kind.\n' });
  expect(synced(importing, 'claude, codex').stdout).not.toContain(notice);
});
