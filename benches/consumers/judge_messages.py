"""Lets the programs that read real messages judge their translations, or lists the findings in those of people."""

import argparse
import json
import random
import re
import subprocess
import tempfile
from pathlib import Path

import consumers
from real_messages import ANDROID, JSON, Catalogue, catalogues

#: In characters, with its markup.
LONGEST = 160
CODE = re.compile(r"<x |[{%`*|]|<\w+[^<>]*>.*</|&lt;")


def has_words(text: str) -> bool:
    """Not so a reference alone, or an example of code."""
    return ">>>" not in text and bool(
        re.search("[A-Za-z]{3}", re.sub(r"(:[\w:]+:)?`+[^`]*`+|<[^<>]*>|\{\w+\}", "", text))
    )


def sample(catalogue: Catalogue, count: int) -> str:
    """A file of so many messages, those with codes first."""
    form, chosen = catalogue.format, []
    for entry in dict.fromkeys(entry for text in catalogue.sources for entry in form.entries(text)):
        texts = list(form.sources(form.file([entry])).values())
        if texts and len(re.sub("<x [^>]*>", "X", texts[0])) <= LONGEST and has_words(texts[0]):
            chosen.append((not CODE.search(texts[0]), entry))
    random.Random(0).shuffle(chosen)
    return form.file([entry for _, entry in sorted(chosen, key=lambda own: own[0])[:count]])


def seen_by(consumer: str, texts: list[str], tools: Path) -> list[str]:
    if consumer == "docutils":
        return [consumers.in_docutils(text) for text in texts]
    if consumer in ("msgfmt", "aapt2"):
        return [consumers.with_elements(text) for text in texts]
    return consumers.in_node(tools, consumer, texts)


def judge(consumer: str, catalogue: Catalogue, folder: Path, args: argparse.Namespace) -> None:
    form = catalogue.format
    source, target = (folder / f"{consumer}-{side}.{form.extension}" for side in ("source", "target"))
    source.write_text(sample(catalogue, args.count))
    command = [args.termweave, "translate", "--from=en", f"--to={args.to}", "--threads=1", "--overwrite"]
    command += [f"--file={source}", f"--out={target}", *([f"--model={args.model}"] if args.model else [])]
    log = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    sources, targets = form.sources(source.read_text()), form.targets(target.read_text())
    pairs = [(text, targets[key]) for key, text in sources.items() if key in targets]
    before, after = (seen_by(consumer, [pair[side] for pair in pairs], args.tools) for side in (0, 1))
    faults = [f"{pair}: {old} | {new}" for pair, old, new in zip(pairs, before, after, strict=True) if old != new]
    if consumer in ("msgfmt", "aapt2"):
        faults += (consumers.complaints_of_msgfmt if consumer == "msgfmt" else consumers.complaints_of_aapt2)(target)
    refused = [line for line in log.splitlines() if "would be broken" in line or "[failed]" in line]
    with_codes = sum(bool(CODE.search(text)) for text in sources.values())
    unjudged = sum(own.startswith(consumers.ERROR) for own in before)
    print(
        f"{consumer}: {len(sources)} messages, {with_codes} with codes, {len(pairs)} written, {len(refused)} refused, "
        f"{unjudged} sources rejected, {len(faults)} faults",
        *faults,
        *refused,
        sep="\n  ",
        flush=True,
    )


def findings(consumer: str, catalogue: Catalogue, folder: Path, args: argparse.Namespace) -> None:
    source, target = (folder / f"{side}.{catalogue.format.extension}" for side in ("source", "target"))
    source.write_text(catalogue.sources[0])
    count = 0
    for language, text in catalogue.translations:
        target.write_text(text)
        count += len(catalogue.format.targets(text))
        files = [source, target] if catalogue.format in (JSON, ANDROID) else [target]
        command = [args.termweave, "check", *files, "--from=en", f"--to={language}", "--no-model", "--output=jsonl"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        for finding in map(json.loads, done.stdout.splitlines()):
            if finding["code"] in ("placeholder_mismatch", "tag_mismatch", "failed"):
                print(
                    json.dumps(
                        [consumer, language, *(finding[key] for key in ("message", "source", "target"))],
                        ensure_ascii=False,
                    )
                )
    print(f"{consumer}: {count} translations", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["translate", "findings"])
    parser.add_argument("clones", type=Path, help="the folder with the clones that docs/syntaxes.md names")
    parser.add_argument("--tools", type=Path, required=True, help="the folder with the packages")
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--to", default="fr")
    parser.add_argument("--model")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--only", nargs="+", help="some of the consumers")
    parser.add_argument("--out", type=Path, help="a folder in which to keep the translations")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        for consumer, catalogue in catalogues(args.clones, args.tools).items():
            if consumer in (args.only or [consumer]):
                (judge if args.task == "translate" else findings)(consumer, catalogue, args.out or Path(name), args)


if __name__ == "__main__":
    main()
