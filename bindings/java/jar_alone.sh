#!/bin/sh
# Builds and runs the Java example with nothing but the jar: no Rust, cache or environment variables.
#
#     jar_alone.sh JAR MODEL_FOLDER
set -eu
jdk=$(dirname "$(realpath "$(command -v javac)")")
model=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$1" "$scratch/termweave.jar"
cp "$(dirname "$0")/../../examples/java/Translate.java" "$scratch"
cd "$scratch"

env -i "$jdk/javac" -encoding UTF-8 -cp termweave.jar Translate.java
# Without HOME, the cache of whoever runs this would be found through the user database.
env -i HOME="$scratch" "$jdk/java" -Duser.home="$scratch" -cp termweave.jar:. Translate "$model" >output
grep 'berdruckventil stands' output || { cat output && exit 1; }
