"""Measures the speed of the extended translation models, or what they add to a system for English and German.

A step whose result is already in the work folder is skipped; delete the folder to start again.
"""

import argparse
import subprocess
from pathlib import Path

import neural
import phrase_based
from corpus import read_lines, spread, write_lines
from reranking import Termweave
from word_links import training_links


def speed(_: Termweave, texts: Path, work: Path) -> None:
    files = (work / "train.en", work / "train.de", training_links(texts, work))
    command = ["cargo", "bench", "--bench", "etm", "--", *(str(file.resolve()) for file in files)]
    subprocess.run(command, check=True, cwd=Path(__file__).parent)


# Each experiment, and how many lines it tunes and tests on.
EXPERIMENTS = {
    "speed": (speed, 0, 0),
    "decoder": (phrase_based.run, 1000, 1500),
    "t5": (neural.with_own_links, 300, 1000),
    "t5-eflomal": (neural.with_eflomal_links, 300, 1000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=EXPERIMENTS)
    parser.add_argument("data", type=Path, help="holds train/ende.* and news/newstest201[36].ende.*")
    parser.add_argument("--termweave", type=Path, required=True, help="the command")
    parser.add_argument("--work", type=Path, required=True, help="for models and n-best lists")
    parser.add_argument("--train", type=int, default=10**9, help="training pairs (default: all)")
    parser.add_argument("--tune", type=int, help="lines of newstest2013")
    parser.add_argument("--test", type=int, help="lines of newstest2016")
    arguments = parser.parse_args()

    run, tuning_lines, test_lines = EXPERIMENTS[arguments.experiment]
    parts = {
        "train": ("train/ende", arguments.train),
        "tune": ("news/newstest2013.ende", arguments.tune or tuning_lines),
        "test": ("news/newstest2016.ende", arguments.test or test_lines),
    }
    texts = {}
    for part, (stem, count) in parts.items():
        for language in ("en", "de"):
            path = arguments.data / f"{stem}.{language}"
            if not path.is_file():
                parser.error(f"{path} is missing")
            texts[f"{part}.{language}"] = spread(read_lines(path), count)
    sizes = (str(len(texts[f"{part}.en"])) for part in parts)
    work = arguments.work / "-".join((arguments.experiment, *sizes))
    (work / "texts").mkdir(parents=True, exist_ok=True)
    for name, lines in texts.items():
        write_lines(work / "texts" / name, lines)
    run(Termweave(arguments.termweave), work / "texts", work)


if __name__ == "__main__":
    main()
