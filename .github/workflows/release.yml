name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-14]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo xtask archive
      - if: matrix.runner == 'ubuntu-22.04'
        run: npm pack ./target/npm --pack-destination target/archive
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/archive/*gz

  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum -- *gz >SHA256SUMS && gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- *gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
