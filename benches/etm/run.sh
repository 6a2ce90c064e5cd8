#!/bin/sh
# Builds termweave, installs Thot and sacreBLEU under target/, and runs experiment.py. See docs/etm.md.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
target=${CARGO_TARGET_DIR:-$here/../../target}
work=$target/etm-experiments

cargo build --release --manifest-path "$here/../../Cargo.toml" --bin termweave
[ -x "$work/venv/bin/pip" ] || python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
exec "$work/venv/bin/python" "$here/experiment.py" --termweave "$target/release/termweave" --work "$work" "$@"
