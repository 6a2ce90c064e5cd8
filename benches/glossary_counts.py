"""Checks that `termweave glossary` accounts for every entry of a folder of real glossaries.

The folder's expected.tsv has the columns file, source_lang, target_lang, entries_in_file,
entries_with_both and term_pairs; the last includes duplicates and deprecated terms.
"""

import argparse
import csv
import re
import subprocess
import sys
from pathlib import Path


def check(command: str, folder: Path, row: dict[str, str]) -> bool:
    languages = ["--from", row["source_lang"], "--to", row["target_lang"]]
    run = subprocess.run(
        [command, "glossary", str(folder / row["file"]), *languages],
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    summary = run.stderr.strip().rpartition("\n")[2].removeprefix(f"{folder / row['file']}: ")
    counts = {name.strip(): int(count) for name, count in re.findall(r"([a-z ]+): (\d+)", summary)}
    agrees = (
        run.returncode == 0
        and counts["pairs"] == run.stdout.count("\n")
        and counts["entries"] == int(row["entries_with_both"])
        and counts["entries"] + counts["skipped entries"] == int(row["entries_in_file"])
        and counts["pairs"] + counts["duplicate pairs"] + counts["deprecated pairs"] == int(row["term_pairs"])
    )
    print("ok" if agrees else "DIFFERS", row["file"], row["source_lang"], row["target_lang"], summary, sep="\t")
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the glossaries and their expected.tsv")
    parser.add_argument("--command", default="target/release/termweave", help="the termweave program")
    arguments = parser.parse_args()
    with (arguments.folder / "expected.tsv").open(encoding="utf-8", newline="") as table:
        results = [check(arguments.command, arguments.folder, row) for row in csv.DictReader(table, delimiter="\t")]
    print(f"{sum(results)} of {len(results)} agree")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
