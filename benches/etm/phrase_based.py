"""The experiment on a phrase-based system, in lower case and sacreBLEU's `13a` tokens."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import thot_training
from corpus import Words, format_links, parse_links, read_lines, tokenize, write_lines
from reranking import Lists, Termweave, compare
from sacrebleu.metrics.bleu import BLEU
from thot_decoder import FEATURES, Decoder

TUNING_ROUNDS = 2
FIRST_WEIGHTS = dict(zip(FEATURES, (-0.8, 0.6, 0.1, 0.05, 0.3, 0.5, 0.5), strict=True))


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


def pooled(rounds: list[Lists], path: Path) -> Lists:
    distinct = {tuple(line.split("|||")[:3]): line for lists in rounds for line in read_lines(lists.n_best)}
    return Lists(rounds[0].source, write_lines(path, distinct.values()), rounds[0].reference)


def half(lists: Lists, parity: int) -> Lists:
    """The even or the odd sentences."""

    def write(whole: Path, lines: Iterable[str]) -> Path:
        return write_lines(whole.with_name(f"half{parity}-{whole.name}"), lines)

    numbered = (line.split(" ", 1) for line in read_lines(lists.n_best))
    kept = (f"{int(number) // 2} {rest}" for number, rest in numbered if int(number) % 2 == parity)
    source, reference = (write(path, read_lines(path)[parity::2]) for path in (lists.source, lists.reference))
    return Lists(source, write(lists.n_best, kept), reference)


def run(termweave: Termweave, texts: Path, work: Path) -> None:
    names = (f"{part}.{language}" for part in ("train", "tune", "test") for language in ("en", "de"))
    sources, targets, tuning_sources, tuning_targets, test_sources, _ = (tokenized(texts, work, n) for n in names)
    links_file, etm = training_links(texts, work), work / "model.etm"
    links = [parse_links(line) for line in read_lines(links_file)]
    termweave.run("etm", "train", work / "train.en", work / "train.de", "--links", links_file, "--out", etm)
    if not (work / "lm.wp").exists():
        thot_training.train_phrases(work, sources, targets, links)
        thot_training.train_language_model(work, targets, tuning_targets)

    @cache
    def decoder() -> Decoder:
        return Decoder(work, list(zip(sources, targets, links, strict=True)))

    def decode(name: str, sentences: list[Words], weights: Path) -> Path:
        if not (work / name).exists():
            write_lines(work / name, decoder().n_best(sentences, json.loads(weights.read_text())["weights"]))
        return work / name

    def bleu(weights: Path, lists: Lists) -> float:
        best = termweave.rescore(etm, lists, weights)
        return float(BLEU(force=True).corpus_score(best, [read_lines(lists.reference)]).score)

    # Thot's own weights are tuned first, as Moses does it: decode, pool the lists, MERT, and again.
    weights = write_lines(work / "thot.0.json", [json.dumps({"format": 1, "weights": FIRST_WEIGHTS})])
    rounds: dict[Path, Lists] = {}
    for number in range(TUNING_ROUNDS):
        if rounds:
            start, weights = weights, work / f"thot.{number}.json"
            if not weights.exists():
                pool = pooled(list(rounds.values()), work / "tune.nbest")
                termweave.tune(etm, pool, FEATURES, weights, "--start", start, "--restarts", 2)
        n_best = decode(f"tune.{number}.nbest", tuning_sources, weights)
        rounds[weights] = Lists(work / "tune.en", n_best, work / "tune.de")

    # Weights that rank old lists well can ruin the search, so only those that have decoded are trusted.
    weights, tuning = max(rounds.items(), key=lambda tried: bleu(*tried))
    if test_sources:
        folds = [
            (
                tuning,
                Lists(
                    work / "test.en",
                    decode(f"test-{len(test_sources)}.nbest", test_sources, weights),
                    work / "test.de",
                ),
            )
        ]
    else:
        even, odd = half(tuning, 0), half(tuning, 1)
        folds = [(even, odd), (odd, even)]
    compare(termweave, etm, folds, FEATURES, weights)
