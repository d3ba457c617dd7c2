/** Text that means something to a shell, to JSON, to YAML, to Markdown or to Handlebars. */
export const AWKWARD = `It's "odd": $(touch pwned) \`id\` {{x}} & <b> *a* _b_ #1 \\n 日本語\nsecond line`;

const odd = JSON.stringify(AWKWARD);

/** A harness.yaml with every kind of rule. */
export const EVERY_RULE = `version: 1
project:
  name: shop
  summary: ${odd}
  architecture: web calls api; only api touches the database.
checks:
  - { name: test, kind: test, run: "true" }
  - { name: lint, kind: lint, run: 'echo "$HOME" >/dev/null' }
packs: [terraform]
rules:
  - { id: generated, text: Change the schema., deny: { write: "generated/**" } }
  - { id: keys, text: Keys are private., deny: { read: "keys/**" } }
  - { id: deploy, text: A person deploys., ask: { command: make deploy } }
  - { id: money, text: Amounts are integer cents., paths: ["**/billing/**"] }
  - id: odd
    text: ${odd}
  - { id: docs, text: The docs build., check: "true" }
  - { id: release, text: Cutting a release, steps: [Update, Tag] }
  - id: odd-steps
    text: ${odd}
    steps:
      - ${odd}
  - id: payments
    text: Payment changes get an independent review.
    review: { paths: ["src/payments/**"], checklist: [No double charge] }
  - { id: research, text: Library research, delegate: { tools: [Read] } }
`;
