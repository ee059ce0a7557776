name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:
    inputs:
      publish-site:
        description: Publish the board to GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

env:
  MATURIN: maturin==1.17.3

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
        steps: [lint wasm python package scripts, browser, site, windows arm]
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
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install the cross-compilers and maturin
        run: |
          apt-get update
          apt-get install --yes gcc-aarch64-linux-gnu gcc-mingw-w64-x86-64 python3-pip zip
          pip install --break-system-packages "$MATURIN"
          rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu wasm32-unknown-unknown
      - run: .ci/release
      - uses: actions/upload-artifact@v4
        with:
          name: archives-Linux
          path: target/dist
      - uses: actions/upload-pages-artifact@v3
        if: inputs.publish-site
        with:
          path: target/wasm/site

  macos-archive:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: pipx install "$MATURIN"
      - run: .ci/release macos-arm64 wheel
      - uses: actions/upload-artifact@v4
        with:
          name: archives-macOS
          path: target/dist

  windows-wheel:
    runs-on: windows-2025
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: pipx install "$MATURIN"
      - run: .ci/release wheel
      - uses: actions/upload-artifact@v4
        with:
          name: archives-Windows
          path: target/dist

  pages:
    if: inputs.publish-site
    needs: [test, checks, linux-archives]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
