"""New strings of apps: with the rest of the app as the memory, with the other apps, and with none."""

import argparse
import json
import random
import re
import subprocess
import xml.etree.ElementTree as ElementTree
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polib
from programs import Message, write
from sacrebleu.metrics import CHRF
from team_words import owed, usual_stems

MOST_WORDS_OF_LABEL = 3
Row = dict[str, Any]


def flattened(tree: Any, key: str = "") -> Iterator[Message]:
    if isinstance(tree, dict):
        for name, value in tree.items():
            yield from flattened(value, f"{key}.{name}")
    elif isinstance(tree, str):
        yield key, tree


def strings(path: Path) -> dict[str, str]:
    if path.suffix == ".json":
        return dict(flattened(json.loads(path.read_text())))
    plain = (own for own in ElementTree.parse(path).iter("string") if own.text and len(own) == 0)
    return {own.attrib["name"]: re.sub(r"\\(['\"])", r"\1", own.text or "").strip('"') for own in plain}


def pairs(files: str) -> list[Message]:
    """`files` is a PO or MO file, or a source and its translation with a comma between them."""
    if files.endswith((".po", ".mo")):
        entries = polib.pofile(files).translated_entries() if files.endswith(".po") else polib.mofile(files)
        found = [(entry.msgid, entry.msgstr) for entry in entries]
    else:
        sources, targets = (strings(Path(name)) for name in files.split(","))
        found = [(source, targets.get(key, "")) for key, source in sources.items()]
    usable = (pair for pair in found if pair[1] and re.search("[a-z]", pair[0]) and not re.search(r"\\|\n", pair[0]))
    return sorted(dict(usable).items())


def translate(command: list[str], sources: list[str], memory: Path | None) -> list[Row]:
    lines = "".join(json.dumps({"source": source}) + "\n" for source in sources)
    flags = ["--input=jsonl", "--output=jsonl", "--no-alignment", *([f"--memory={memory}"] if memory else [])]
    done = subprocess.run([*command, *flags], input=lines, stdout=subprocess.PIPE, text=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def rows_of(command: list[str], apps: list[list[Message]], kind: str, count: int, work: Path) -> list[Row]:
    rows = []
    for app in apps:
        held_out = random.Random(1).sample(app, min(count, len(app) // 4))
        sources = [source for source, _ in held_out]
        units = app if kind == "own" else [pair for other in apps if other is not app for pair in other]
        memory = write(work / "memory.po", [pair for pair in units if pair[0] not in sources])
        results = translate(command, sources, None if kind == "none" else memory)
        usual = usual_stems([pair for pair in app if pair[0] not in sources])
        for (source, reference), result in zip(held_out, results, strict=True):
            given = {"source": source, "reference": reference, "owed": owed(usual, source, reference)}
            rows.append({"text": ""} | result | given)
    return rows


def print_figures(title: str, rows: list[Row]) -> None:
    for name, is_short in ("short", True), ("long", False):
        own = [row for row in rows if (len(row["source"].split()) <= MOST_WORDS_OF_LABEL) == is_short]
        score = CHRF().corpus_score([row["text"] for row in own], [[row["reference"] for row in own]]).score
        warned = sum(bool(row.get("findings")) for row in own)
        print(f"{title}, {len(own)} {name} strings: chrF {score:.1f}, {warned} with warnings")
    kept = [stem in re.sub("[_&]", "", row["text"].lower()) for row in rows for stem in row["owed"]]
    print(f"{title}: {sum(kept)} of {len(kept)} of the team's words")


def write_sheets(folder: Path, to: str, guided: list[Row], plain: list[Row]) -> None:
    """For a judge: the number, the source, the translations with the memory and without, and the reference. The
    warnings stand apart."""
    sheet, warnings = [], []
    for nth, (row, alone) in enumerate(zip(guided, plain, strict=True)):
        sheet.append("\t".join([str(nth), row["source"], row["text"], alone["text"], row["reference"]]) + "\n")
        warnings.append(f"{nth}\t{','.join(finding['code'] for finding in row.get('findings', []))}\n")
    (folder / f"{to}.tsv").write_text("".join(sheet))
    (folder / f"{to}.warnings.tsv").write_text("".join(warnings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="+", help="for each, a catalogue, or SOURCE,TRANSLATION in Android's XML or JSON")
    parser.add_argument("--to", required=True)
    parser.add_argument("--model")
    parser.add_argument("--count", type=int, default=100, help="strings held out of each app")
    parser.add_argument("--memories", nargs="+", default=["none", "own", "others"], choices=["none", "own", "others"])
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--work", type=Path, default=Path("target/memories/apps"), help="gets the translations")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    command = [args.termweave, "translate", "--from=en", f"--to={args.to}", "--threads=1"]
    command += [f"--model={args.model}"] if args.model else []
    apps = [pairs(files) for files in args.apps]
    found = {kind: rows_of(command, apps, kind, args.count, args.work) for kind in args.memories}
    for kind, rows in found.items():
        (args.work / f"{args.to}.{kind}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        print_figures(f"{args.to}, memory: {kind}", rows)
    if "own" in found and "none" in found:
        write_sheets(args.work, args.to, found["own"], found["none"])


if __name__ == "__main__":
    main()
