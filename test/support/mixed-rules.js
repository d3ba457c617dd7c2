/** A harness.yaml with one rule or check for each thing that an agent's hooks can do. */
export const mixedRules = (agents) => `agents: [${agents}]
packs: [terraform]
checks:
  - { name: test, run: test ! -e broken }
  - { name: good, run: "grep -q good {file}", when: edit, paths: ["*.py"] }
rules:
  - { id: generated, text: Change the schema instead., deny: { write: "src/generated/**" } }
  - { id: private, text: Leave private files unread., deny: { read: "private/**" } }
  - { id: publish, text: A person publishes., ask: { command: shipit } }
  - { id: charge, text: Charge once., once: { command: charge } }
  - { id: rollback, text: Can this be rolled back?, remind: { command: migrate } }
  - { id: tickets, text: Keep tickets., deny: { tool: mcp__my_tracker__delete_ticket } }
`;

export const MIXED_FILES = {
  'AGENTS.md': 'Prices include tax.\n',
  'envs/prod/main.tf': '',
  'envs/dev/main.tf': '',
  'private/scan.png': '',
};
