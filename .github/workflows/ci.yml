name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      # For the web page and the extension. Each of these systems comes with Chrome.
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      # The toolchain is pinned, since a newer clippy brings new warnings.
      - run: rustup toolchain install 1.95 --profile minimal && rustup override set 1.95
      - run: bash .ci/run
      - run: cargo xtask check --markdown >> "$GITHUB_STEP_SUMMARY"
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: pmd85-${{ matrix.os }}
          path: target/dist/*.tar.gz
