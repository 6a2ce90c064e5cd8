"""The experiment on a phrase-based system, in lower case and sacreBLEU's `13a` tokens."""

import json
from functools import cache
from pathlib import Path

import thot_training
from corpus import Words, format_links, parse_links, read_lines, tokenize, write_lines
from reranking import Lists, Termweave, compare
from thot_decoder import FEATURES, Decoder

TUNING_ROUNDS = 2
FIRST_WEIGHTS = dict(zip(FEATURES, (-0.8, 0.6, 0.1, 0.05, 0.3, 0.5, 0.5)))


def tokenized(texts: Path, work: Path, name: str) -> list[Words]:
    sentences = tokenize(read_lines(texts / name))
    write_lines(work / name, map(" ".join, sentences))
    return sentences


def training_links(texts: Path, work: Path) -> Path:
    """Tokenises the training text into `work` and aligns it, once for all experiments."""
    sources, targets = tokenized(texts, work, "train.en"), tokenized(texts, work, "train.de")
    path = work.parent / f"train-{len(sources)}.links"
    if not path.exists():
        write_lines(path, map(format_links, thot_training.align(sources, targets)))
    return path


def run(termweave: Termweave, texts: Path, work: Path) -> None:
    names = (f"{part}.{language}" for part in ("train", "tune", "test") for language in ("en", "de"))
    sources, targets, tuning_sources, tuning_targets, test_sources, _ = (
        tokenized(texts, work, n) for n in names
    )
    links_file, etm = training_links(texts, work), work / "model.etm"
    links = [parse_links(line) for line in read_lines(links_file)]
    termweave.run("etm", "train", work / "train.en", work / "train.de", "--links", links_file, "--out", etm)
    if not (work / "lm.wp").exists():
        thot_training.train_phrases(work, sources, targets, links)
        thot_training.train_language_model(work, targets, tuning_targets)

    @cache
    def decoder() -> Decoder:
        return Decoder(work, list(zip(sources, targets, links)))

    def decode(name: str, sentences: list[Words], weights: Path) -> Path:
        if not (work / name).exists():
            write_lines(work / name, decoder().n_best(sentences, json.loads(weights.read_text())["weights"]))
        return work / name

    # Thot's own weights are tuned first, as Moses does it: decode, pool the lists, MERT, and again.
    weights = write_lines(work / "thot.0.json", [json.dumps({"format": 1, "weights": FIRST_WEIGHTS})])
    tuning = Lists(work / "tune.en", work / "tune.nbest", work / "tune.de")
    pool: dict[tuple[str, ...], str] = {}
    for number in range(TUNING_ROUNDS):
        for line in read_lines(decode(f"tune.{number}.nbest", tuning_sources, weights)):
            pool.setdefault(tuple(line.split("|||")[:3]), line)
        write_lines(tuning.n_best, pool.values())
        start, weights = weights, work / f"thot.{number + 1}.json"
        if not weights.exists():
            termweave.tune(etm, tuning, FEATURES, weights, "--start", start, "--restarts", 2)

    test = Lists(work / "test.en", decode("test.nbest", test_sources, weights), work / "test.de")
    compare(termweave, etm, tuning, test, FEATURES, weights)
