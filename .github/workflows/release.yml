name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      # The Action finds a release's files by this version.
      - name: Check that the tag is the version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      # The tests build the site and the npm package, so those that ship are those that passed.
      - run: cargo xtask test
      - run: npm pack ./target/npm
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: release-npm
          path: plumbline-*.tgz

  build:
    needs: test
    strategy:
      matrix:
        include:
          # What is built in these images runs on any Linux with glibc 2.28.
          - { runner: ubuntu-24.04, image: quay.io/pypa/manylinux_2_28_x86_64 }
          - { runner: ubuntu-24.04-arm, image: quay.io/pypa/manylinux_2_28_aarch64 }
          - { runner: macos-15 }
          - { runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - if: matrix.image
        name: Get rustup and Python in the image
        run: |
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          printf '%s\n' "$HOME/.cargo/bin" /opt/python/cp312-cp312/bin >>"$GITHUB_PATH"
      - if: ${{ !matrix.image }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: actions/download-artifact@v7
        with:
          name: site
          path: dist
      - run: cargo xtask archive --dist dist
      - run: cargo xtask wheel ${{ runner.os != 'Windows' && '--test' || '' }}
      - if: runner.os == 'Windows'
        name: Grade one file in each lane with the wheel
        run: |
          pip install target/wheels/*.whl
          plumbline grade tasks/examples/practice/good.step --task practice
          plumbline grade tasks/examples/corner-house/good.json --task corner-house
          plumbline grade tasks/objects/ring-toss/reference.ts
      - run: mv target/wheels/*.whl target/archive/*.tar.gz .
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.runner }}
          path: plumbline-*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: release-*
          merge-multiple: true
      - run: |
          sha256sum plumbline-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes plumbline-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
