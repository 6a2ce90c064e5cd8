"""Translates news sentences with terms that the model would not choose, and writes them for a judge.

The sources in terms.tsv are the commonest nouns of the news sets, and their targets are model-written synonyms. Its
even rows and the news sets are for development, and its odd rows and the sentences of other years for the test.
"""

import argparse
import csv
import json
import random
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

Case = dict[str, Any]
NEWS = ["newstest2016.ende.en", "newstest2014.enfr.en", "newstest2013.ende.en", "newsdev2016.enro.en"]
TEXTS = {"development": [f"news/{name}" for name in NEWS], "test": ["train/ende.en"]}
DETERMINER = r"\b(?:[Tt]he|[Aa]n?|[Tt]his|[Tt]hese|[Hh]is|[Ii]ts|[Tt]heir|[Oo]ur) (?:[a-z]+ )?"
TOKENISED = re.compile(r" [,.?!]|&\w+;")
FEWEST_WORDS, MOST_WORDS, MOST_USES = 6, 30, 4
# Of each hundred sentences, so many are of this kind or an earlier one. A later kind makes up for a lack.
SHARES = {"several words": 20, "several terms": 40, "one word": 100}


def glossary(to: str, half: int) -> dict[str, str]:
    with Path(__file__).with_name("terms.tsv").open(encoding="utf-8") as file:
        return {row["en"]: row[to] for row in list(csv.DictReader(file, delimiter="\t"))[half::2]}


def kind(terms: dict[str, str]) -> str:
    if len(terms) > 1:
        return "several terms"
    return "several words" if any(" " in source + target for source, target in terms.items()) else "one word"


def candidates(data: Path, to: str, half: str, seen: set[str]) -> list[Case]:
    """The lines that have a term after a determiner, in a random order."""
    lines = [line for name in TEXTS[half] for line in (data / name).read_text(encoding="utf-8").splitlines()]
    lines = [line for line in dict.fromkeys(lines) if FEWEST_WORDS <= len(line.split()) <= MOST_WORDS]
    random.Random(to).shuffle(lines)
    lines = [line for line in lines if line not in seen and not TOKENISED.search(line)]
    targets = glossary(to, list(TEXTS).index(half))
    pattern = re.compile(f"{DETERMINER}?({'|'.join(sorted(targets, key=len, reverse=True))})s?\\b")
    found = ((line, {source: targets[source] for source in pattern.findall(line)}) for line in lines)
    return [{"source": line, "terms": terms} for line, terms in found if terms]


def translate(command: list[str], requests: list[Case]) -> list[Case]:
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    done = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def unchosen(command: list[str], cases: list[Case], count: int) -> list[Case]:
    """So many of the cases, in whose free translation no term stands."""
    chosen: list[Case] = []
    while len(chosen) < count and cases:
        batch, cases = cases[: count - len(chosen)], cases[count - len(chosen) :]
        drafts = translate([*command, "--beam=1"], [{"source": case["source"]} for case in batch])
        for case, draft in zip(batch, drafts, strict=True):
            if not any(target[:-1].lower() in draft["text"].lower() for target in case["terms"].values()):
                chosen.append(case)
    return chosen


def sample(command: list[str], cases: list[Case], count: int) -> list[Case]:
    chosen: list[Case] = []
    for name, share in SHARES.items():
        uses, varied = Counter[str](), []
        for case in (case for case in cases if kind(case["terms"]) == name):
            if all(uses[source] < MOST_USES for source in case["terms"]):
                uses.update(list(case["terms"]))
                varied.append(case)
        chosen += unchosen(command, varied, count * share // 100 - len(chosen))
    return chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("to")
    parser.add_argument("--half", choices=list(TEXTS), default="test")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--after", type=Path, nargs="*", default=[], help="earlier samples, whose lines are left out")
    parser.add_argument("--model", help="a model folder; without one, t5-small")
    parser.add_argument("--termweave", default="target/release/termweave")
    args = parser.parse_args()
    command = [args.termweave, "translate", "--from=en", f"--to={args.to}", "--input=jsonl", "--output=jsonl"]
    command += ["--threads=1", "--no-alignment", *(["--model", args.model] if args.model else [])]
    seen = {json.loads(line)["source"] for file in args.after for line in file.read_text(encoding="utf-8").splitlines()}
    cases = sample(command, candidates(args.data, args.to, args.half, seen), args.count)
    for case in cases:
        case["terms"] = [{"source": source, "target": own, "stemmed": True} for source, own in case["terms"].items()]
    for case, result in zip(cases, translate(command, cases), strict=True):
        print(json.dumps({**case, "translation": result["text"]}, ensure_ascii=False))


if __name__ == "__main__":
    main()
