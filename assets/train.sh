#!/bin/sh
# Trains the shipped EAMs again. README.md in this folder says what DATA holds and what the lines are.
# Usage: assets/train.sh DATA [de|fr|ro|base]...
set -eu
data=$1/train
shift
out=$(dirname "$0")
termweave=${TERMWEAVE:-$out/../target/release/termweave}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for to in ${*:-de fr ro base}; do
    case $to in
    de) parallel='32220,33231p;45804,47803p' monolingual='1,1995p' ;;
    fr) parallel='16499,19500p' monolingual='3008,4007p' ;;
    ro) parallel='1,4007p' monolingual='' ;;
    base)
        sed -n '1,1995p' "$data/enro.en" >"$work/source"
        "$termweave" train-eam "$work/source" --from en --to de --also-to fr,ro --quality best --epochs 3 --out "$work"
        cp "$work"/eam.en-de.*.onnx "$out/t5-base"
        continue
        ;;
    esac
    sed -n "$parallel" "$data/en$to.en" >"$work/source"
    sed -n "$parallel" "$data/en$to.$to" >"$work/target"
    sed -n "$monolingual" "$data/enro.en" >"$work/monolingual"
    "$termweave" train-eam "$work/source" "$work/target" --monolingual "$work/monolingual" \
        --from en --to "$to" --epochs 3 --out "$out"
done
