# Builds each system's packages on that system, tries them, and gathers them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  packages:
    strategy:
      fail-fast: false
      matrix:
        # The Linux that builds the packages sets the glibc that they need, so they are built on Debian 12, where
        # they are tested, and not on the runner's own.
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { platform: macos-aarch64, runner: macos-15, wheel: WHEEL_PLATFORM=macosx_14_0_arm64 }
          - { platform: windows-x86_64, runner: windows-2022 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      MACOSX_DEPLOYMENT_TARGET: "14.0"
    steps:
      # setup-python would bring the runner's own build, which needs the runner's glibc.
      - name: Install Python in the container
        if: matrix.container
        run: apt-get update -qq && apt-get install -y -qq python3-venv
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Check the kernels on this processor
        run: |
          cargo test --locked --release --lib runtime::cpu
          cargo test --locked --release --test integration parity::

      - name: Package for Linux or macOS
        if: runner.os != 'Windows'
        run: make test-archive jar wheel ${{ matrix.wheel }}

      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - name: Generate Java's raw layer
        if: runner.os == 'Windows'
        working-directory: bindings
        run: |
          python3 -m generator ../include/termweave.h java/src/main/java/org/termweave/Native.java
          python3 -m generator ../include/termweave.h java/jni/functions.inc
      # In bash, a `link` of Git's would hide Microsoft's.
      - name: Build for Windows
        if: runner.os == 'Windows'
        shell: cmd
        run: >-
          cargo build --locked --release &&
          cl /nologo /std:c++17 /permissive- /utf-8 /EHsc /O1 /MD /LD /Iinclude
          /I"%JAVA_HOME%\include" /I"%JAVA_HOME%\include\win32" bindings\java\jni\termweave_jni.cpp
          target\release\termweave.dll.lib /Fotarget\release\ /Fetarget\release\termweave_jni.dll
      - name: Package for Windows
        if: runner.os == 'Windows'
        run: |
          cross/package_windows.sh target/release target/tmp/home/onnxruntime-* target/dist
          java -cp target/dist/*.jar -Dfile.encoding=UTF-8 examples/java/Translate.java \
              target/tmp/home/models/google-t5--t5-small

      - name: Keep the binaries
        run: |
          mkdir binaries
          cp target/tmp/home/onnxruntime-*/* binaries
          for name in libtermweave.so libtermweave.dylib termweave.dll termweave.exe; do
            find target/release -maxdepth 1 -name "$name" -exec cp {} binaries ';'
          done
      - uses: actions/upload-artifact@v4
        with:
          name: binaries-${{ matrix.platform }}
          path: binaries
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.platform }}
          path: target/dist
          if-no-files-found: error

  # One NuGet package has all systems. The wheel for Windows is made here too, since that takes make.
  gather:
    needs: packages
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: "8.0"
      - uses: actions/download-artifact@v4
        with:
          pattern: binaries-*
          path: target
      - name: Unpack the crates for their licences
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          cargo metadata --locked --format-version 1 > /dev/null
      - run: |
          pack() { make "$1" BUILT_BY= PLATFORM="$2" BUILT="target/binaries-$2" RUNTIME="target/binaries-$2"; }
          for folder in target/binaries-*; do pack nuget "${folder#*-}"; done
          pack wheel windows-x86_64
      - uses: actions/upload-artifact@v4
        with:
          name: packages-gathered
          path: target/dist

  draft:
    if: github.ref_type == 'tag'
    needs: gather
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: packages-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
