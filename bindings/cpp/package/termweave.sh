#!/bin/sh
# The command itself lies beside the bundled ONNX Runtime, which is where it looks for one.
exec "$(dirname "$(readlink -f "$0")")/../lib/termweave/termweave" "$@"
