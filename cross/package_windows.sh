#!/bin/sh
# Makes the archive and the jar for Windows, there or on Linux. The make targets that do so elsewhere need links and run paths.
#
#     package_windows.sh BUILT RUNTIME OUT
#
# BUILT has what cargo built and termweave_jni.dll. RUNTIME has onnxruntime.dll and its licences.
set -eu
built=$1 runtime=$2
mkdir -p "$3"
out=$(cd "$3" && pwd)
version=$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml)
name=termweave-$version-windows-x86_64
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tree=$work/$name
licences=$tree/share/termweave/licences
mkdir -p "$tree/bin" "$tree/lib" "$tree/include" "$licences"
cp "$built/termweave.exe" "$built/termweave.dll" "$runtime/onnxruntime.dll" "$tree/bin"
# termweave.dll.lib from Microsoft's linker, or libtermweave.dll.a from MinGW's.
cp "$built"/*termweave.dll.[al]* "$tree/lib"
cp -R include/termweave.h bindings/cpp/include/* "$tree/include"
cp -R examples "$tree/share/termweave"
cp LICENSE-* "$licences"
cp "$runtime/LICENSE" "$licences/onnxruntime.txt"
cp "$runtime/ThirdPartyNotices.txt" "$licences/onnxruntime-third-party.txt"
python3 bindings/crate_licences.py > "$licences/rust-crates.txt"
python3 -m zipfile --create "$out/$name.zip" "$tree"

classes=$work/classes
native=$classes/org/termweave/native/windows-x86_64
maven=$classes/META-INF/maven/org.termweave/termweave
mkdir -p "$native" "$maven"
cp "$built/termweave_jni.dll" "$tree"/bin/*.dll "$native"
python3 bindings/java/index_libraries.py "$native" "$version"
cp -R "$licences" "$classes/META-INF"
cp bindings/java/pom.xml "$maven"
javac --release 11 -encoding UTF-8 -d "$classes" bindings/java/src/main/java/org/termweave/*.java
echo 'Automatic-Module-Name: org.termweave' > "$work/manifest.txt"
jar --create --file "$out/$name.jar" --manifest "$work/manifest.txt" -C "$classes" .
