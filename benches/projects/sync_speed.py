"""Times `sync` with nothing to do, and a folder of many files, each at two sizes."""

import argparse
import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

LANGUAGES = "cs da de el es et fi fr hu it lt lv nl pl pt ro ru sk sl sv".split()
FILES = '[[files]]\nsource = "en.json"\ntarget = "{lang}.json"\n'


def timed(command: list[str | Path], folder: Path, home: Path | None = None) -> str:
    environment = {**os.environ, "TERMWEAVE_HOME": str(home)} if home else None
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([*command, "--offline"], cwd=folder, env=environment, capture_output=True, check=True)
    wall, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    return f"{after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime:.2f} s of CPU ({wall:.2f} s)"


def write_bundle(path: Path, strings: int, wording: str) -> None:
    path.write_text(json.dumps({f"screen.label{nth}": wording.format(nth) for nth in range(strings)}, indent=2))


def sync(termweave: Path, strings: int, scratch: Path, languages: list[str]) -> None:
    """Its caches have no model, so a run that wanted one would fail."""
    project = scratch / "project"
    project.mkdir()
    (project / "termweave.toml").write_text(f'source = "en"\ntargets = {json.dumps(languages)}\n{FILES}')
    write_bundle(project / "en.json", strings, "Open the folder of {{name}} in window {}.")
    for language in languages:
        write_bundle(project / f"{language}.json", strings, f"Den Ordner von {{{{name}}}} in {language} {{}} zeigen.")
    first, again, fresh = (timed([termweave, "sync"], project, scratch / home) for home in ("home", "home", "other"))
    print(f"{strings} strings: {first} to write the records, {again} again, {fresh} with an empty cache")


def folder(termweave: Path, files: int, scratch: Path) -> None:
    """The files have no words, so that the model takes no time but to load."""
    (scratch / "in").mkdir()
    for nth in range(files):
        write_bundle(scratch / "in" / f"{nth}.json", 1, "{}")
    command: list[str | Path] = [termweave, "translate", "--from=en", "--to=de", "--file=in", "--out=out"]
    print(f"a folder of {files} files: {timed(command, scratch)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("termweave", type=Path)
    parser.add_argument("--strings", type=int, nargs="*", default=[10_000, 100_000])
    parser.add_argument("--files", type=int, nargs="*", default=[1_000, 10_000])
    parser.add_argument("--languages", nargs="+", default=LANGUAGES)
    args = parser.parse_args()
    measures: list[Callable[[Path, int, Path], None]] = [partial(sync, languages=args.languages), folder]
    for measure, sizes in zip(measures, (args.strings, args.files), strict=True):
        for size in sizes:
            with tempfile.TemporaryDirectory() as scratch:
                measure(args.termweave.resolve(), size, Path(scratch))


if __name__ == "__main__":
    main()
