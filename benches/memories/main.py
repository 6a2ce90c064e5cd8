"""Measures translation memories on Debian's catalogues: `make memories DATA=FOLDER [FLAGS=...]`."""

import argparse
from pathlib import Path

import fit
import quality
import small_edits
from programs import FOR_TUNING, REPORTED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that docs/evaluation.md describes")
    parser.add_argument("task", nargs="?", default="report", choices=["report", "tune", "unrelated", "edits", "fit"])
    parser.add_argument("--tuning", action="store_true", help="for `edits`: use the programs that are for tuning")
    parser.add_argument("--etm", action="store_true", help="train an ETM for each memory too")
    parser.add_argument("--to", nargs="+", default=["de", "fr"])
    parser.add_argument("--count", type=int, default=500, help="messages held out of each catalogue")
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--portuguese", type=Path, help="for `fit`: the folder of Firefox's model into Portuguese")
    parser.add_argument("--work", type=Path, default=Path("target/memories"))
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    if args.task == "fit":
        fit.fit(args.termweave, args.work, args.data / "news/newstest2013.ende.en", args.portuguese)
    elif args.task == "unrelated":
        quality.measure_unrelated(args.termweave, args.work, args.data / "news/newstest2016.ende.en", "GIMP")
    elif args.task == "edits":
        small_edits.measure(args.termweave, args.work, list(FOR_TUNING if args.tuning else REPORTED), args.to)
    else:
        programs = list(REPORTED if args.task == "report" else FOR_TUNING)
        quality.measure(args.termweave, args.work, programs, args.to, args.count, args.etm)


if __name__ == "__main__":
    main()
