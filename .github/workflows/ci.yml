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
      - run: .ci/run test

  lint:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      # Each release of clippy has new lints.
      - run: rustup toolchain install 1.95.0 --component clippy,rustfmt && rustup default 1.95.0
      - run: .ci/run lint python package

  archives:
    strategy:
      matrix:
        include:
          # The oldest runner, because an executable needs the C library that it was linked with.
          - os: ubuntu-22.04
            archives: linux-x86_64 linux-arm64 windows-x86_64 gomocup
          - os: macos-15
            archives: macos-arm64
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Install the cross-compilers
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes gcc-aarch64-linux-gnu gcc-mingw-w64-x86-64
          rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
      - run: .ci/release ${{ matrix.archives }}
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ runner.os }}
          path: target/dist
