"""Runs `init` and `sync` in public repositories, and has each platform's own tool judge what they write.

It fetches no model, so the languages that the cache has none for must fail alone.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import jsonschema
import platform_tools

# The folder of each clone, and its commit.
REPOSITORIES = {
    "AntennaPod": "b7ee12ccfc026b7fe6ca7206a925a05a23e15cca",
    "wireguard-apple": "2fec12a6e1f6e3460b6ee483aa00ad29cddadab1",
    "excalidraw": "4872083c044491b6d5c96ae134a75464f96d6831",
    "qterminal": "af68b57b7f1161f2f193557728fa331a33c0de4c",
    "devise-i18n": "6bc267898c3873b82a7463925160d5dbf85ee04d",
    "clipContentsDesigner": "644c7c8a1cb145a26f79cb1cdaa81cf03ef96f40",
}
SCHEMA = "e0583813964ec43cea53b6b531b402866095ed1f:sarif-2.1/schema/sarif-schema-2.1.0.json"
ROW = re.compile(r"(?m)^(\S+) +(\d+) +(\d+) +(\d+) +(\d+) +(\d+) *(.*)$")


def git(repository: Path, *arguments: str | Path) -> str:
    return subprocess.run(["git", "-C", repository, *arguments], capture_output=True, check=True).stdout.decode()


def termweave(command: Path, folder: Path, *arguments: str) -> str:
    """What it says on standard error goes into a log beside the folder."""
    with folder.with_name(f"{folder.name}.log").open("a") as log:
        done = subprocess.run([command, "--offline", *arguments], cwd=folder, stdout=subprocess.PIPE, stderr=log)
    return done.stdout.decode()


def changed_files(folder: Path) -> dict[Path, bytes]:
    names = git(folder, "ls-files", "--modified", "--others", "-z").split("\0")[:-1]
    return {folder / name: (folder / name).read_bytes() for name in names if (folder / name).is_file()}


def measure(command: Path, folder: Path, threads: str, schema: jsonschema.Draft4Validator) -> bool:
    termweave(command, folder, "init")
    rows = ROW.findall(termweave(command, folder, "sync", "--threads", threads))
    written = changed_files(folder)
    translations = [path for path in written if "termweave" not in path.name]
    rejected = [path for path in translations if not platform_tools.accepts(path)]

    # In another folder the cache does not know the files, so they are all read again.
    moved = folder.with_name(f"{folder.name}-again")
    shutil.copytree(folder, moved, symlinks=True)
    termweave(command, moved, "sync", "--threads", threads)
    is_steady = list(changed_files(moved).values()) == list(written.values())
    shutil.rmtree(moved)

    log = json.loads(termweave(command, folder, "check", "--output", "sarif"))
    is_valid = schema.is_valid(log)
    with_model = [row for row in rows if "no model" not in row[6]]
    new, failed = (sum(int(row[column]) for row in with_model) for column in (1, 5))
    unread = [row[0] for row in rows if "failed" in row[6]]
    print(
        f"{folder.name}: {len(rows)} languages, {len(rows) - len(with_model)} without a model; "
        f"{new} strings translated, {failed} failed; languages with a file that failed: {unread}; "
        f"{len(translations) - len(rejected)} of {len(translations)} files accepted; "
        f"the second sync changes {'nothing' if is_steady else 'SOMETHING'}; "
        f"{len(log['runs'][0]['results'])} findings in {'valid' if is_valid else 'INVALID'} SARIF"
    )
    for path in rejected:
        print(f"    {path.relative_to(folder)} is rejected")
    return bool(translations) and not rejected and is_steady and is_valid


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("termweave", type=Path)
    parser.add_argument("clones", type=Path, help="a folder with a clone of each repository, and of sarif-spec")
    parser.add_argument("--only", nargs="+", choices=REPOSITORIES, default=list(REPOSITORIES))
    parser.add_argument("--out", type=Path, help="a new folder in which to keep the results and the logs")
    parser.add_argument("--threads", default="2")
    args = parser.parse_args()
    schema = jsonschema.Draft4Validator(json.loads(git(args.clones / "sarif-spec", "show", SCHEMA)))
    passed = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.only:
            folder = (args.out or Path(scratch)).resolve() / name
            git(args.clones, "clone", "--shared", "--no-checkout", name, folder)
            git(folder, "checkout", REPOSITORIES[name])
            passed.append(measure(args.termweave.resolve(), folder, args.threads, schema))
    raise SystemExit(not all(passed))


if __name__ == "__main__":
    main()
