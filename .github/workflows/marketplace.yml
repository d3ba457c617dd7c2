# Verifies every pin, and after a merge pins and tags the versions that are new.
name: marketplace
on:
  pull_request:
  push:
    branches: ["main"]
permissions:
  contents: read
jobs:
  verify:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: npx --yes create-harness@0.1.0 marketplace verify
  release:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: npx --yes create-harness@0.1.0 marketplace release
      - run: npx --yes create-harness@0.1.0 marketplace verify
