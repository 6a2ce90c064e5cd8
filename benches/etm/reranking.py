"""Tunes each feature set with `termweave etm`, rescores the test lists and reports BLEU and TER."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from corpus import read_lines
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.ter import TER

FEATURE_SETS = {
    "baseline": (),
    "+ EiTM, both directions": ("eitm", "eitm_reverse"),
    "+ EdTM, both directions": ("edtm", "edtm_reverse"),
    "+ EiTM and EdTM, source to target": ("eitm", "edtm"),
    "+ all four": ("eitm", "edtm", "eitm_reverse", "edtm_reverse"),
}
# Guta et al.'s BLEU and TER for these sets: IWSLT German to English, 4.3 million training pairs.
PUBLISHED = ("30.7 / 49.3", "31.4 / 48.3", "31.6 / 48.1", "31.6 / 48.2", "31.8 / 48.2")
# MERT's result varies with its seed, so every figure is a mean over several.
SEEDS = (1, 2, 3)
RESAMPLES = 1000


@dataclass(frozen=True)
class Lists:
    source: Path
    n_best: Path
    reference: Path


@dataclass(frozen=True)
class Termweave:
    program: Path

    def run(self, *arguments: object, given: str = "") -> list[str]:
        command = [str(self.program), *map(str, arguments)]
        output = subprocess.run(command, check=True, input=given, stdout=subprocess.PIPE, encoding="utf-8").stdout
        return output.split("\n")[:-1]

    def tune(self, etm: Path, lists: Lists, features: Sequence[str], out: Path, *options: object) -> None:
        files = (lists.source, lists.n_best, lists.reference)
        self.run("etm", "tune", *files, "--etm", etm, "--features", ",".join(features), "--out", out, *options)

    def rescore(self, etm: Path, lists: Lists, weights: Path) -> list[str]:
        return self.run("etm", "rescore", lists.source, lists.n_best, "--etm", etm, "--weights", weights)


@cache
def sentence_counts(hypothesis: str, reference: str) -> tuple[float, ...]:
    bleu = BLEU(effective_order=True).sentence_score(hypothesis, [reference])
    ter = TER().sentence_score(hypothesis, [reference])
    return (*bleu.counts, *bleu.totals, bleu.sys_len, bleu.ref_len, ter.num_edits, ter.ref_length)


def measure(runs: Sequence[Sequence[str]], references: Sequence[str]) -> np.ndarray:
    """BLEU and TER by run and sample. Sample 0 is the test set; the others are the same for every system."""
    lines = len(references)
    resamples = np.random.default_rng(1).multinomial(lines, [1 / lines] * lines, RESAMPLES)
    samples = np.vstack([np.ones(lines), resamples])

    def metrics(sums: list[int]) -> tuple[float, float]:
        return BLEU.compute_bleu(sums[:4], sums[4:8], sums[8], sums[9], "exp").score, 100 * sums[10] / sums[11]

    counts = (np.array([sentence_counts(*pair) for pair in zip(run, references, strict=True)]) for run in runs)
    return np.array([[metrics(sums) for sums in (samples @ run).astype(int).tolist()] for run in counts])


def compare(
    termweave: Termweave, etm: Path, folds: Sequence[tuple[Lists, Lists]], own: Sequence[str], start: Path
) -> None:
    """Prints a Markdown table for pairs of tuning and test lists.

    `own` are the system's features, and `start` the weights that it decoded with.
    """
    references = [line for _, test in folds for line in read_lines(test.reference)]
    first = [line for _, test in folds for line in termweave.rescore(etm, test, start)]
    systems = {"first of each list": measure([first], references)}
    for name, added in FEATURE_SETS.items():
        runs: list[list[str]] = [[] for _ in SEEDS]
        for (run, seed), (tuning, test) in product(zip(runs, SEEDS, strict=True), folds):
            weights = etm.with_name(f"{'-'.join((tuning.source.stem, *added))}.{seed}.json")
            options = ("--start", start, "--seed", seed, "--restarts", 5)
            termweave.tune(etm, tuning, (*own, *added), weights, *options)
            run += termweave.rescore(etm, test, weights)
        systems[name] = measure(runs, references)

    print("| Features | BLEU | Seeds | Gain (95%) | TER | Change (95%) | Published BLEU / TER |")
    print("|---|---|---|---|---|---|---|")
    for (name, scores), published in zip(systems.items(), ("", *PUBLISHED), strict=True):
        gains = scores.mean(axis=0) - systems["baseline"].mean(axis=0)
        low, high = np.percentile(gains[1:], [2.5, 97.5], axis=0)
        changes = [f"{gains[0, at]:+.2f} ({low[at]:+.2f}, {high[at]:+.2f})" for at in (0, 1)]
        bleu_change, ter_change = ("", "") if name == "baseline" else changes
        bleu, ter = scores[:, 0].T
        seeds = f"{bleu.min():.2f}-{bleu.max():.2f}" if len(bleu) > 1 else ""
        print(
            f"| {name} | {bleu.mean():.2f} | {seeds} | {bleu_change} | {ter.mean():.2f} | {ter_change} | {published} |"
        )
