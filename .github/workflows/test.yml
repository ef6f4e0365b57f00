# The README's two commands on each system, from a path with a space in it.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        working-directory: noise box
    steps:
      - uses: actions/checkout@v4
        with:
          path: noise box
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # An exact version, so that a new release's lints cannot fail the run.
      - run: rustup toolchain install 1.95.0 --profile default --no-self-update
      - run: rustup default 1.95.0
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y freedoom dsda-doom fonts-inter
      - if: runner.os == 'Linux'
        run: |
          "$CONDA/bin/conda" create --yes --prefix ~/docs-sites --override-channels --channel conda-forge --file tools/docs-sites.txt
          echo ~/docs-sites/bin >> "$GITHUB_PATH"
      - name: npm start
        run: npm run check-start
      - run: npm test
