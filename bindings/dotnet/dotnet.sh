#!/bin/sh
# Runs the dotnet on the PATH, or else conda-forge's, which it installs into target/ once. Neither goes online.
set -eu
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 NUGET_CERT_REVOCATION_MODE=offline
export DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false
# Leave no build server running, and need no ICU.
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

if ! command -v dotnet >/dev/null; then
    own=$(realpath "$(dirname "$0")/../..")/target/dotnet
    if [ ! -e "$own/.ready" ]; then
        command -v micromamba >/dev/null || {
            echo 'Put the dotnet of a .NET SDK, 8 or later, on the PATH, or micromamba to install one with.' >&2
            exit 2
        }
        rm -rf "$own"
        micromamba create --quiet --yes --prefix "$own" --override-channels --channel conda-forge dotnet-sdk=8.0 >&2
        touch "$own/.ready"
    fi
    export DOTNET_ROOT="$own/lib/dotnet" DOTNET_CLI_HOME="$own" PATH="$own/lib/dotnet:$PATH"
fi
exec dotnet "$@"
