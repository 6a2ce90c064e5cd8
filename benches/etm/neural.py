"""The experiment on termweave's own translations with t5-small, in raw text."""

import json
from pathlib import Path

from corpus import write_lines
from reranking import Lists, Termweave, compare

LANGUAGES = ("--from", "en", "--to", "de")
LIST_LENGTH = 8


def run(termweave: Termweave, texts: Path, work: Path) -> None:
    etm = work / "model.etm"
    if not etm.exists():
        termweave.run("etm", "train", texts / "train.en", texts / "train.de", *LANGUAGES, "--out", etm)

    start = write_lines(work / "start.json", [json.dumps({"format": 1, "weights": {"score": 1}})])

    def translated(part: str) -> Lists:
        lists = Lists(texts / f"{part}.en", work / f"{part}.linked.jsonl", texts / f"{part}.de")
        if not lists.n_best.exists():
            options = ("--n-best", LIST_LENGTH, "--split", "none", "--output", "jsonl")
            lines = termweave.run("translate", *LANGUAGES, *options, given=lists.source.read_text(encoding="utf-8"))
            plain = write_lines(work / f"{part}.jsonl", lines)
            # Rescoring under the model's own score changes nothing, but adds the links once for all runs.
            options = ("--etm", etm, "--weights", start, "--output", "list")
            write_lines(lists.n_best, termweave.run("etm", "rescore", lists.source, plain, *LANGUAGES, *options))
        return lists

    compare(termweave, etm, translated("tune"), translated("test"), ("score", "score_times_words", "words"), start)
