"""The experiment on termweave's own translations with t5-small, in raw text."""

from pathlib import Path

from corpus import read_lines, write_lines
from reranking import Lists, Termweave, write_weights
from results import FEATURE_SETS, SEEDS, measure, print_table
from word_links import training_links

LANGUAGES = ("--from", "en", "--to", "de")
LIST_LENGTH = 8
OWN_FEATURES = ("score", "score_times_words", "words")


def with_own_links(termweave: Termweave, texts: Path, work: Path) -> None:
    etm = work / "model.etm"
    if not etm.exists():
        termweave.run("etm", "train", texts / "train.en", texts / "train.de", *LANGUAGES, "--out", etm)
    rerank(termweave, texts, etm)


def with_eflomal_links(termweave: Termweave, texts: Path, work: Path) -> None:
    etm, links = work / "model.etm", training_links(texts, work)
    termweave.run("etm", "train", work / "train.en", work / "train.de", "--links", links, "--raw", "--out", etm)
    rerank(termweave, texts, etm)


def rerank(termweave: Termweave, texts: Path, etm: Path) -> None:
    start = write_weights(etm.with_name("start.json"), {"score": 1})

    def translated(part: str) -> Lists:
        source = texts / f"{part}.en"
        linked = etm.parent.parent / f"t5-{part}-{len(read_lines(source))}.jsonl"
        if not linked.exists():
            search = ("--n-best", LIST_LENGTH, "--split", "none", "--output", "jsonl")
            lines = termweave.run("translate", *LANGUAGES, *search, given=source.read_text(encoding="utf-8"))
            plain = write_lines(etm.with_name(f"{part}.jsonl"), lines)
            # Rescoring under the model's own score changes nothing, but adds the links once for all runs.
            unchanged = ("--etm", etm, "--weights", start, "--output", "list")
            write_lines(linked, termweave.run("etm", "rescore", source, plain, *LANGUAGES, *unchanged))
        return Lists(source, linked, texts / f"{part}.de")

    tuning, test = translated("tune"), translated("test")
    systems = {"No reranking": [termweave.rescore(etm, test, start)]}
    for name, added in FEATURE_SETS.items():
        systems[name] = [termweave.rerank(etm, tuning, test, (*OWN_FEATURES, *added), start, seed) for seed in SEEDS]
    print_table({name: measure(runs, read_lines(test.reference)) for name, runs in systems.items()})
