"""Prints what `check` says of the code in people's translations of pages, for judging it."""

import argparse
import json
import random
import subprocess
from pathlib import Path

ABOUT_CODE = {"malformed", "placeholder_mismatch", "tag_mismatch"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder of English pages")
    parser.add_argument("translation", type=Path, help="a folder with the same names")
    parser.add_argument("to")
    parser.add_argument("--sample", type=int, default=25)
    parser.add_argument("--termweave", default="target/release/termweave")
    args = parser.parse_args()
    options = ["--from=en", f"--to={args.to}", "--no-model", "--output=jsonl"]
    done = subprocess.run([args.termweave, "check", args.source, args.translation, *options], capture_output=True)
    findings = [finding for finding in map(json.loads, done.stdout.splitlines()) if finding["code"] in ABOUT_CODE]
    for finding in random.Random(2).sample(findings, min(args.sample, len(findings))):
        print(f"{finding['file']}:{finding['line']}: {finding['message']}")
        print(f"  {finding['source']!r}\n  {finding['target']!r}")
    print(f"{len(findings)} findings about code; {done.stderr.decode().splitlines()[-2:]}")


if __name__ == "__main__":
    main()
