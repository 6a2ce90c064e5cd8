"""Prints the CPU time of sentences with a term that the model would not choose, beside that of the same without it."""

import argparse
import json
import resource
import subprocess
from pathlib import Path

from sample import Case, candidates, unchosen

RUNS = 5


def seconds(command: list[str], requests: list[Case]) -> float:
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=lines.encode(), stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", help="a model folder for English to Portuguese")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--also", action="append", default=[], help="another build, which gets the same sentences")
    args = parser.parse_args()
    options = ["translate", "--from=en", "--to=pt", "--input=jsonl", "--output=jsonl", "--threads=1", "--no-alignment"]
    options += ["--model", args.model]
    cases = [case for case in candidates(args.data, "pt", "development", set()) if len(case["terms"]) == 1]
    cases = unchosen([args.termweave, *options], cases, args.count)
    plain = [{"source": case["source"]} for case in cases]
    guided = [
        {**case, "terms": [{"source": source, "target": own, "stemmed": True} for source, own in case["terms"].items()]}
        for case in cases
    ]
    for pace in ([], ["--batch-size=1"]):
        for build in [args.termweave, *args.also]:
            command = [build, *options, "--beam=1", *pace]
            runs = [[seconds(command, own) for own in (plain[:1], plain, guided)] for _ in range(RUNS)]
            start, *totals = map(min, zip(*runs, strict=True))
            without, with_term = (1000 * (total - start) / (len(cases) - 1) for total in totals)
            times = f"{without:.2f} ms, and {with_term:.2f} with a term"
            print(f"{build} {' '.join(pace)}: {times}: {with_term / without:.2f}")


if __name__ == "__main__":
    main()
