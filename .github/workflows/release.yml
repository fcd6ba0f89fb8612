# Tests every change on three systems. A tag such as v1.2.0 also gets a release, and publishes the workbench.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux-x86_64, file: houserules }
          - { runner: macos-latest, system: macos-arm64, file: houserules }
          - { runner: windows-latest, system: windows-x86_64, file: houserules.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: cargo test --locked
      - if: github.ref_type == 'tag'
        name: Build the program
        env:
          SYSTEM: ${{ matrix.system }}
          FILE: ${{ matrix.file }}
        run: |
          cargo build --locked --release
          name="houserules-$GITHUB_REF_NAME-$SYSTEM"
          mkdir "$name" dist
          cp -r "target/release/$FILE" README.md docs "$name"
          tar -czf "dist/$name.tar.gz" "$name"
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.system }}
          path: dist

  workbench:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/houserules-web-*
          key: web-tools-${{ hashFiles('.ci/web') }}
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - run: .ci/web
      - name: Test the workbench against the program
        run: |
          cargo build --locked
          CHROMIUM=$(command -v google-chrome) FIREFOX=$(command -v firefox) node --test tests/workbench/*.test.mjs
      - if: github.ref_type == 'tag'
        run: |
          mkdir dist site
          cp target/web/index.html "dist/houserules-$GITHUB_REF_NAME-workbench.html"
          cp target/web/index.html site
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: release-workbench
          path: dist
      - if: github.ref_type == 'tag'
        uses: actions/upload-pages-artifact@v3
        with:
          path: site

  release:
    if: github.ref_type == 'tag'
    needs: [program, workbench]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes

  pages:
    if: github.ref_type == 'tag'
    needs: [program, workbench]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
