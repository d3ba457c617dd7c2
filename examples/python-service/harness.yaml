# A FastAPI service managed with uv, whose harness learns from failures.
version: 1
project:
  name: ledger
  summary: Double-entry ledger behind an HTTP API.
  architecture: Routes stay thin; the rules live in ledger/domain, which imports no framework.
checks:
  - { name: ruff, kind: lint, run: "uv run --frozen ruff check {file}", paths: ["*.py"], when: edit }
  - { name: types, kind: typecheck, run: uv run --frozen mypy ledger, paths: ["*.py", pyproject.toml] }
  - { name: test, kind: test, run: uv run --frozen pytest -q }
packs: [git, filesystem, secrets, database]
memory: true
rules:
  - id: add-migration
    text: Changing the database schema
    steps:
      - Change the model in `ledger/db`.
      - Run `uv run alembic revision --autogenerate`, and read what it wrote.
      - Apply it, roll it back, and apply it again.
  - id: no-breakpoints
    text: Leave no breakpoints behind.
    deny: { write: "*.py", content: '\bbreakpoint\(' }
    blocks: [{ write: ledger/api.py, content: "breakpoint()" }]
  - id: no-pip
    text: Dependencies come in through uv.
    why: pip does not update uv.lock. Use `uv add`.
    deny: { command: pip install }
    blocks: [python -m pip install requests]
    allows: [uv add requests]
  - {
      id: reversible,
      text: Can this migration run while the old version is still serving?,
      remind: { write: "migrations/**" },
    }
  - { id: statements, text: This mails real customers., once: { command: make send-statements } }
