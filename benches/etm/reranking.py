"""Tunes and rescores n-best lists with `termweave etm`."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from corpus import write_lines


@dataclass(frozen=True)
class Lists:
    source: Path
    n_best: Path
    reference: Path


@dataclass(frozen=True)
class Program:
    path: Path

    def run(self, *arguments: object, given: str = "") -> list[str]:
        command = [str(self.path), *map(str, arguments)]
        output = subprocess.run(command, check=True, input=given, stdout=subprocess.PIPE, encoding="utf-8").stdout
        return output.split("\n")[:-1]


class Termweave(Program):
    def tune(self, lists: Lists, features: Sequence[str], out: Path, *options: object) -> None:
        files = (lists.source, lists.n_best, lists.reference)
        self.run("etm", "tune", *files, "--features", ",".join(features), "--out", out, *options)

    def rescore(self, etm: Path, lists: Lists, weights: Path) -> list[str]:
        return self.run("etm", "rescore", lists.source, lists.n_best, "--etm", etm, "--weights", weights)

    def rerank(
        self, etm: Path, tuning: Lists, test: Lists, features: Sequence[str], start: Path, seed: int
    ) -> list[str]:
        """Tunes `features` on one set of lists, and picks from the other. `start` are the weights that made both."""
        weights = etm.with_name("reranking.json")
        self.tune(tuning, features, weights, "--etm", etm, "--start", start, "--seed", seed, "--restarts", 5)
        return self.rescore(etm, test, weights)


def write_weights(path: Path, weights: Mapping[str, float]) -> Path:
    return write_lines(path, [json.dumps({"format": 1, "weights": weights})])
