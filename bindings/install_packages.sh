#!/bin/sh
# Installs Debian packages where that needs no password, and otherwise says what is missing.
set -eu
if [ "$(id -u)" = 0 ]; then as_root=env; else as_root='sudo -n env'; fi
if ! { command -v apt-get && $as_root true; } >/dev/null 2>&1; then
    echo "Install these Debian packages, or your system's equivalents: $*" >&2
    exit 2
fi
$as_root apt-get update -qq
$as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
