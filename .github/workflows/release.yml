# Keeps a pull request open with the next versions, and publishes when it is merged.
# It does nothing until the repository has the variable RELEASE set to "true". CONTRIBUTING.md has the set-up.
name: Release

on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write
  id-token: write # npm's trusted publishing

jobs:
  release:
    # The changesets action resets to github.sha, the head of main, so that must be the commit that passed CI.
    # If main has moved on, the newer commit's own CI starts this workflow again.
    if: >-
      vars.RELEASE == 'true' &&
      github.event.workflow_run.event == 'push' &&
      github.event.workflow_run.conclusion == 'success' &&
      github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 24 # trusted publishing needs npm 11.5.1
      - run: npm run build
      - uses: changesets/action@v1 # v2 needs version 3 of @changesets/cli
        with:
          version: npm run version-packages
          publish: .github/publish.sh
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
