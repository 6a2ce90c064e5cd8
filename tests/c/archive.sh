#!/bin/sh
# Builds and runs the examples from the unpacked archive, with no Rust, cache or environment variables.
#
#     archive.sh ARCHIVE MODEL_FOLDER
set -eu
archive=$(realpath "$1")
model=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir root home
tar -xzf "$archive" -C root --strip-components=1
examples=root/share/termweave/examples
strict='-O0 -Wall -Wextra -Werror -pedantic'

# Without HOME, the cache of whoever runs this would be found through the user database.
bare() { env -i PATH=/usr/bin:/bin HOME="$scratch/home" "$@"; }

expect() {
    pattern=$1
    shift
    bare "$@" >output
    grep -q "$pattern" output || { echo "$*: no '$pattern' in:" && cat output && exit 1; }
    echo "ok $1"
}

bare cmake -S $examples/cpp -B by-cmake -DCMAKE_PREFIX_PATH="$scratch/root" -DCMAKE_CXX_FLAGS="$strict" >/dev/null
bare cmake --build by-cmake >/dev/null
expect 'Überdruckventil stands' by-cmake/translate "$model"

flags=$(bare pkg-config --with-path="$scratch/root/lib/pkgconfig" --cflags --libs termweave)
bare c++ -std=c++17 $strict $examples/cpp/translate.cpp $flags -o cpp-by-pkg-config
expect 'Überdruckventil stands' ./cpp-by-pkg-config "$model"
bare cc -std=c99 $strict $examples/c/translate.c $flags -o c-by-pkg-config
expect 'Überdruckventil stands' ./c-by-pkg-config "$model"

expect Haus root/bin/termweave translate --from en --to de --model "$model" 'The house.'

# The Editor and the ETM need no ONNX Runtime.
rm root/lib/termweave/libonnxruntime*
expect '^edited: Das Sicherheitsventil hängt$' by-cmake/own_beam
bare root/bin/termweave etm train $examples/cpp/corpus/text.en $examples/cpp/corpus/text.de \
    --links $examples/cpp/corpus/links.txt --out corpus.etm
expect '^-[0-9.]* -[0-9.]* -[0-9.]* -[0-9.]*$' root/bin/termweave etm score $examples/cpp/corpus/text.en \
    $examples/cpp/corpus/text.de --links $examples/cpp/corpus/links.txt --etm corpus.etm

test -z "$(ls -A home)" || { echo 'something was written to the home folder' && exit 1; }
