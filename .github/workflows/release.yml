# Builds the binaries for a tag such as v0.1.0, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # musl links statically, so these run on a distribution of any age.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v6
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo build --profile dist --locked --target "$TARGET"
      - name: Play a game with it
        run: '"target/$TARGET/dist/jinro" play --log-dir "$RUNNER_TEMP/logs"'
      - name: Play a game on an old distribution
        if: runner.os == 'Linux'
        run: docker run --rm -v "$PWD/target/$TARGET/dist/jinro:/jinro" centos:7 /jinro play
      - name: Pack
        run: |
          mkdir jinro
          cp -r README.md LICENSE docs strategies examples/jinro.service jinro/
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/dist/jinro.exe" jinro/ && 7z a "jinro-$TARGET.zip" jinro
          else
            cp "target/$TARGET/dist/jinro" jinro/ && tar czf "jinro-$TARGET.tar.gz" jinro
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: jinro-${{ matrix.target }}.*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum jinro-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft jinro-* SHA256SUMS
