"""Writes the list by which org.termweave.Libraries unpacks a folder of the jar: index_libraries.py FOLDER VERSION"""

import hashlib
import sys
from pathlib import Path


def main() -> None:
    folder, version = Path(sys.argv[1]), sys.argv[2]
    libraries = sorted(folder.iterdir())
    digest = hashlib.sha256()
    for library in libraries:
        digest.update(library.read_bytes())
    lines = [
        f"build={version}-{folder.name}-{digest.hexdigest()[:16]}",
        f"files={' '.join(library.name for library in libraries)}",
        *(f"size.{library.name}={library.stat().st_size}" for library in libraries),
    ]
    (folder / "index.properties").write_text("".join(f"{line}\n" for line in lines), encoding="ascii")


if __name__ == "__main__":
    main()
