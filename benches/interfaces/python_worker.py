"""The worker for Python. drivers.py says what it does."""

import sys
from pathlib import Path
from typing import Any

from termweave import Glossary, Memory, Model, Translation, check_file

BATCH = 1024


def main() -> None:
    model, folder = Model(sys.argv[1], threads=1), Path(sys.argv[2])
    terms, glossary = (Glossary.from_file(folder / name, "en", "pt") for name in ("terms.tsv", "glossary.tsv"))
    settings: dict[str, Any] = {
        "glossary": {"glossaries": [glossary]},
        "tags": {"markup": "xml"},
        "memory": {"memories": [Memory.from_file(folder / "memory.tsv", "en", "pt")]},
    }
    for feature, manner in map(str.split, sys.stdin):
        rows = [line.split("\t") for line in (folder / "rows.tsv").read_text(encoding="utf-8").splitlines()]
        options = settings.get(feature, {})
        if feature == "file":
            for [source] in rows:
                model.translate_file(source.encode(), "en", "pt", format="json")
        elif feature == "check":
            for source, target in rows:
                check_file(source.encode(), "en", "pt", format="json", translated=target.encode(), glossaries=[terms])
        else:
            requests = [(text, {"terms": {term[0]: term[1]}} if term else options) for text, *term in rows]
            translate(model, requests, manner == "together")
        print(len(rows), flush=True)


def translate(model: Model, requests: list[tuple[str, Any]], together: bool) -> None:
    if not together:
        for text, options in requests:
            model.translate(text, "en", "pt", **options)
        return
    for start in range(0, len(requests), BATCH):
        outcomes = model.translate_batch(requests[start : start + BATCH], "en", "pt")
        assert all(isinstance(outcome, Translation) for outcome in outcomes)


if __name__ == "__main__":
    main()
