# Builds the program and the wheel for each platform. A version tag attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, platform: linux-aarch64 }
          - { runner: macos-latest, platform: macos-aarch64 }
          - { runner: windows-latest, platform: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      # Windows would otherwise rewrite the line ends of the grammars that are built in.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup update stable
      - name: Build and try the program
        env:
          PLATFORM: ${{ matrix.platform }}
        run: |
          cargo install --locked --path . --target-dir target --root installed
          .ci/try-installed "$PWD/installed/bin/treeform"
          # The tutorial reads the samples, and the cards carry the terms of the built-in models.
          git archive --prefix="treeform-$PLATFORM/" HEAD README.md LICENSE-* docs corpora grammars models/*/README.md | tar -xf -
          cp installed/bin/* "treeform-$PLATFORM"
          mkdir dist
          tar -czf "dist/treeform-$PLATFORM.tar.gz" "treeform-$PLATFORM"
      - name: Build and try the wheel
        run: |
          pip install maturin
          maturin build --release --locked -m python/Cargo.toml -o dist
          pip install dist/*.whl
          .ci/try-installed treeform
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
