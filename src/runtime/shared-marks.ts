// What `sync` leaves in and beside the files that it shares with their owner, and `check` looks for.

export const BEGIN_LINE = /(?<=^|^\uFEFF)<!-- harness:begin\b.*-->[ \t]*\r?\n/m;
export const END_LINE = /^<!-- harness:end -->[ \t]*/m;

/** The whole of CLAUDE.md's block, when the instructions are in AGENTS.md. */
export const POINTER = '@AGENTS.md\n';
export const importsAgentsFile = (text: string): boolean => /(^|\s)@(\.\/)?AGENTS\.md\b/.test(text);

// The endings keep agents, linters and formatters from taking the copies in the base for the real thing.
export const ENDINGS = { shared: '.base', block: '.block' };
/** Ends the name of our version of a file, while it conflicts with the owner's. */
export const BESIDE = '.harness-new';
