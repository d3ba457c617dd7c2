# A TypeScript storefront in a pnpm workspace, worked on with Claude Code and Cursor.
version: 1
project:
  name: shop
  summary: Storefront and checkout API.
  architecture: apps/web calls apps/api, and only apps/api touches the database.
agents: [claude, cursor]
checks:
  - { name: lint, kind: lint, run: pnpm lint }
  - { name: types, kind: typecheck, run: pnpm typecheck }
  - { name: test, kind: test, run: pnpm test --run }
packs: [git, filesystem, secrets, database, publish]
ci: true
rules:
  - id: generated
    text: The API client is generated.
    why: Change apps/api/openapi.yaml and run `pnpm generate`.
    deny: { write: "apps/web/src/generated/**" }
    allows: [pnpm generate]
  - { id: money, text: Amounts are integer cents., why: Floats lose them., paths: ["apps/api/src/billing/**"] }
  - id: payments
    text: Payment changes get an independent review.
    review:
      paths: ["apps/api/src/payments/**"]
      checklist: [A retry cannot charge twice, No card data reaches a log]
      checkpoint: true
  - id: pnpm-only
    text: This workspace uses pnpm.
    why: Another manager would write a second lockfile. Use `pnpm install` or `pnpm add`.
    deny: { command: [npm install, yarn] }
    blocks: [npm i left-pad, yarn add left-pad]
    allows: [pnpm add left-pad, npm view left-pad]
