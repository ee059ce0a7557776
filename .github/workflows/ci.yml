name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run test stops

  checks:
    strategy:
      fail-fast: false
      matrix:
        steps: [lint wasm python package scripts, browser, windows arm]
    runs-on: ubuntu-24.04
    # The script installs Debian's packages, and each release of clippy has new lints.
    container: rust:1.95.0-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run ${{ matrix.steps }}

  linux-archives:
    runs-on: ubuntu-24.04
    # An executable needs the C library that it was linked with, so this is older than the runner.
    container: rust:1.95.0-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Install the cross-compilers
        run: |
          apt-get update
          apt-get install --yes gcc-aarch64-linux-gnu gcc-mingw-w64-x86-64 zip
          rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
      - run: .ci/release
      - uses: actions/upload-artifact@v4
        with:
          name: archives-Linux
          path: target/dist

  macos-archive:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/release macos-arm64
      - uses: actions/upload-artifact@v4
        with:
          name: archives-macOS
          path: target/dist
