"""BLEU and TER of several systems, with intervals from a paired bootstrap."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.ter import TER

BASELINE = "Baseline"
ALL_FOUR = "+ all four"
# The rows of Guta et al.'s table for IWSLT.
FEATURE_SETS: dict[str, tuple[str, ...]] = {
    BASELINE: (),
    "+ EiTM, both directions": ("eitm", "eitm_reverse"),
    "+ EdTM, both directions": ("edtm", "edtm_reverse"),
    "+ EiTM and EdTM, source to target": ("eitm", "edtm"),
    ALL_FOUR: ("eitm", "edtm", "eitm_reverse", "edtm_reverse"),
}
# MERT's result varies with its seed, so every figure is a mean over several.
SEEDS = (1, 2, 3)
RESAMPLES = 1000

# A system's translations of the test set, for each seed.
Runs = Sequence[Sequence[str]]


@cache
def sentence_counts(hypothesis: str, reference: str) -> tuple[float, ...]:
    bleu = BLEU(effective_order=True).sentence_score(hypothesis, [reference])
    ter = TER().sentence_score(hypothesis, [reference])
    return (*bleu.counts, *bleu.totals, bleu.sys_len, bleu.ref_len, ter.num_edits, ter.ref_length)


def measure(runs: Runs, references: Sequence[str]) -> np.ndarray:
    """BLEU and TER by run and sample. Sample 0 is the test set; the others are the same for every system."""
    lines = len(references)
    resamples = np.random.default_rng(1).multinomial(lines, [1 / lines] * lines, RESAMPLES)
    samples = np.vstack([np.ones(lines), resamples])

    def metrics(sums: list[int]) -> tuple[float, float]:
        return BLEU.compute_bleu(sums[:4], sums[4:8], sums[8], sums[9], "exp").score, 100 * sums[10] / sums[11]

    counts = (np.array([sentence_counts(*pair) for pair in zip(run, references, strict=True)]) for run in runs)
    return np.array([[metrics(sums) for sums in (samples @ run).astype(int).tolist()] for run in counts])


def changes(system: np.ndarray, other: np.ndarray) -> list[str]:
    """The differences in BLEU and in TER between two results of `measure`, with their 95% intervals."""
    gains = system.mean(axis=0) - other.mean(axis=0)
    low, high = np.percentile(gains[1:], [2.5, 97.5], axis=0)
    return [f"{gains[0, at]:+.2f} ({low[at]:+.2f}, {high[at]:+.2f})" for at in (0, 1)]


def print_table(systems: Mapping[str, np.ndarray]) -> None:
    print("| Features | BLEU | Seeds | Gain (95%) | TER | Change (95%) |\n|---|---|---|---|---|---|")
    for name, scores in systems.items():
        gain, change = ("", "") if name == BASELINE else changes(scores, systems[BASELINE])
        bleu, ter = scores[:, 0].T
        seeds = f"{bleu.min():.2f}-{bleu.max():.2f}" if len(bleu) > 1 else ""
        print(f"| {name} | {bleu.mean():.2f} | {seeds} | {gain} | {ter.mean():.2f} | {change} |")
