"""Prints the BLEU of software text whose terms are pieces of the reference, which may not be inflected."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from sample import TEXTS

MOST_WORDS = 25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=list(TEXTS), default="test")
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--also", action="append", default=[], help="another build, which gets the same terms")
    args = parser.parse_args()
    cases = map(json.loads, (args.data / "markup/salesforce.ende.jsonl").read_text(encoding="utf-8").splitlines())
    plain = [case for case in cases if "<" not in case["source"] and len(case["source"].split()) <= MOST_WORDS]
    half, options = plain[list(TEXTS).index(args.half) :: 2], ["--from=en", "--to=de", "--threads=1"]
    with tempfile.TemporaryDirectory() as folder:
        source, reference, output = (Path(folder) / name for name in ("source", "reference", "output"))
        for file in (source, reference):
            file.write_text("".join(case[file.name] + "\n" for case in half), encoding="utf-8")
        requests = subprocess.check_output([args.termweave, "eval", "sample", source, reference, "--seed=1", *options])
        for build in [args.termweave, *args.also]:
            command = [build, "translate", "--input=jsonl", "--no-alignment", *options]
            output.write_bytes(subprocess.run(command, input=requests, capture_output=True, check=True).stdout)
            found = json.loads(subprocess.check_output([args.termweave, "eval", "bleu", output, reference]))
            print(f"{build}: {found['bleu']} on {len(half)} lines")


if __name__ == "__main__":
    main()
