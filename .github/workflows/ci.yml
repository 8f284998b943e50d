name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # The formatter's version and the runtimes in docs/runtimes.md are Debian 12's.
    container: debian:12
    timeout-minutes: 60
    steps:
      - name: Install what the next two steps need
        run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - name: Build, test and lint
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          bash .ci/run
