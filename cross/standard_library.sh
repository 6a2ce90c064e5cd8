#!/bin/sh
# Builds Rust's standard library for a target, from the source in a sysroot and into that sysroot.
# conda-forge has the source of every release, but binaries for only some targets.
set -eu
sysroot=$1 target=$2
source=$sysroot/lib/rustlib/src/rust/library
out=$sysroot/lib/rustlib/$target/lib
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export RUSTC_BOOTSTRAP=1

# Its shared form is not used, and would need each target's linker.
sed -i 's/^crate-type = .*/crate-type = ["rlib"]/' "$source/std/Cargo.toml"
RUSTFLAGS=-Zforce-unstable-if-unmarked cargo build --quiet --locked --release --target "$target" \
    --manifest-path "$source/sysroot/Cargo.toml" --features backtrace,panic-unwind --target-dir "$work"
rm -rf "$out"
mkdir -p "$out"
cp "$work/$target"/release/deps/*.rlib "$out"
case $target in *-windows-gnu)
    for name in rsbegin rsend; do
        rustc --sysroot "$sysroot" --target "$target" --emit obj -O "$source/rtstartup/$name.rs" -o "$out/$name.o"
    done
esac
