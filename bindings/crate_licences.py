"""Prints the licences of the crates in Cargo.lock that a build has unpacked, for shipping with the binaries."""

import os
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

NOTICE_NAMES = ("licen", "copying", "copyright", "notice", "unlicense")


def main() -> None:
    registry = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")) / "registry/src"
    lock = tomllib.loads((Path(__file__).resolve().parents[1] / "Cargo.lock").read_text(encoding="utf-8"))
    crates_by_text = defaultdict(list)
    for package in lock["package"]:
        folder = next(registry.glob(f"*/{package['name']}-{package['version']}"), None)
        if folder is None:
            continue
        about = tomllib.loads((folder / "Cargo.toml").read_text(encoding="utf-8"))["package"]
        files = [file for file in folder.iterdir() if file.is_file() and file.name.lower().startswith(NOTICE_NAMES)]
        texts = [file.read_text(encoding="utf-8", errors="replace").strip() for file in sorted(files)]
        for text in texts or ["These crates name their licence, but ship no text of it."]:
            crates_by_text[text].append(f"{folder.name} ({about.get('license', 'see below')})")
    if not crates_by_text:
        sys.exit(f"no crate of Cargo.lock is in {registry}; build the library first")
    for text, crates in crates_by_text.items():
        sys.stdout.buffer.write("\n".join(["=" * 80, *crates, "", text, "", ""]).encode())


if __name__ == "__main__":
    main()
