"""How the time and the memory of each command grow when its input is ten times as large."""

import argparse
import json
import os
import re
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from growing_files import GLOSSARIES, LOCALIZATION, MEMORIES, SOURCE, TARGET, TMX, Format, quoted
from huge_units import UNITS, HugeUnit

LANGUAGES = ["--from=en", "--to=pt"]
BILINGUAL = {"po", "xlf", "ts", "xcstrings"}
# Less than these, in seconds and megabytes above the cost of one unit, is noise and is counted as so much.
LEAST_TIME, LEAST_MEMORY = 0.02, 2.0


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    # The first line of what it said, if it failed.
    refusal: str


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Runner:
    termweave: Path
    model: Path
    folder: Path
    most_seconds: int

    def write(self, name: str, content: str | bytes) -> str:
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def run(self, *arguments: str) -> Cost:
        """`check` ends with 1 for findings, and the others for a unit that fails."""
        limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (self.most_seconds, self.most_seconds))
        environment = os.environ | {"TERMWEAVE_HOME": str(self.folder / "cache"), "TERMWEAVE_OFFLINE": "1"}
        # A child of this large process would inherit its peak of memory.
        command: list[Path | str] = ["/usr/bin/time", "--quiet", "--format=%M", "--output=peak", self.termweave]
        before = cpu_of_children()
        ran = subprocess.run(
            [*command, *arguments], cwd=self.folder, env=environment, capture_output=True, preexec_fn=limit
        )
        seconds, megabytes = cpu_of_children() - before, int((self.folder / "peak").read_text()) / 1000
        if ran.returncode in ((0, 1) if arguments[0] == "check" else (0,)):
            return Cost(seconds, megabytes, "")
        said = ran.stderr.decode().partition("\n")[0][:160]
        return Cost(seconds, megabytes, "stopped" if ran.returncode > 128 else said)

    def with_model(self, *arguments: str) -> Cost:
        return self.run(*arguments, *LANGUAGES, f"--model={self.model}", "--threads=1")

    def write_memory(self) -> str:
        """It has the sentence of most units, so that the model's time hides nothing."""
        return self.write("memory.tsv", f"{SOURCE}\t{TARGET}\n".replace("#N", "100"))

    def sync(self, source: str, target: str) -> Cost:
        """As in a fresh checkout, whose cache knows none of the files."""
        shutil.rmtree(self.folder / "cache", ignore_errors=True)
        top = {"source": "en", "targets": ["pt"], "model": str(self.model), "glossaries": ["terms.csv"]}
        lines = [f"{key} = {json.dumps(value)}" for key, value in (top | {"memories": ["memory.tsv"]}).items()]
        files = f'source = "{source}"\n' + ("" if source == target else f'target = "{target}"')
        self.write("termweave.toml", "\n".join([*lines, "[[files]]", files.replace("pt.", "{lang}.")]))
        return self.run("sync", "--threads=1")


Steps = Iterator[tuple[str, Cost]]


def of_file(format: Format, runner: Runner, count: int) -> Steps:
    source = runner.write(f"en.{format.extension}", format.content(count))
    target = source if format.extension == "xcstrings" else f"pt.{format.extension}"
    glossary = "--glossary=" + runner.write("terms.csv", "valve,válvula\n")
    out = "--in-place" if source == target else f"--out={target}"
    yield "translate", runner.with_model("translate", f"--file={source}", out, f"--memory={runner.write_memory()}")
    checked = [target] if format.extension in BILINGUAL else [source, target]
    yield "check", runner.run("check", *checked, *LANGUAGES, glossary, "--no-model")
    yield "sync", runner.sync(source, target)
    if source != target:
        runner.write(source, format.pack(format.text(count).replace("00 now", "000000 now")))
        yield "sync with changes", runner.sync(source, target)


def of_labels(runner: Runner, count: int) -> Steps:
    """Each has a deprecated term, which a fix replaces."""
    catalogue = runner.write(
        "pt.po", Format("po", "", 'msgctxt "#N"\nmsgid "Valve"\nmsgstr "Torneira"\n\n').text(count)
    )
    glossary = runner.write("terms.csv", "en,pt,status\nvalve,válvula,\nvalve,torneira,deprecated\n")
    yield "fix", runner.with_model("check", catalogue, f"--glossary={glossary}", "--fix", "--in-place")


def write_unit(unit: HugeUnit, runner: Runner, count: int) -> tuple[list[str], str]:
    """The two files, and the option for the glossary."""
    texts = zip(("en.json", "pt.json"), unit.texts(count), strict=True)
    files = [runner.write(name, f'{{"a": {quoted(text)}}}') for name, text in texts]
    return files, "--glossary=" + runner.write("terms.csv", unit.glossary(count))


def of_source(unit: HugeUnit, runner: Runner, count: int) -> Steps:
    (source, _), glossary = write_unit(unit, runner, count)
    memory = f"--memory={runner.write_memory()}"
    yield "translate", runner.with_model("translate", f"--file={source}", "--out=new.json", glossary, memory)


def of_translation(unit: HugeUnit, runner: Runner, count: int) -> Steps:
    files, glossary = write_unit(unit, runner, count)
    runner.write_memory()
    yield "check", runner.run("check", *files, *LANGUAGES, glossary, "--no-model")
    yield "fix", runner.with_model("check", *files, glossary, "--fix", "--out=fixed.json")
    yield "sync", runner.sync(*files)


def of_glossary(format: Format, runner: Runner, count: int) -> Steps:
    yield "read", runner.run("glossary", runner.write(f"a.{format.extension}", format.content(count)), *LANGUAGES)


def of_memory(format: Format, runner: Runner, count: int) -> Steps:
    memory = runner.write(f"a.{format.extension}", format.content(count))
    yield "read", runner.run("memory", "show", memory, *LANGUAGES)
    if format is TMX:
        yield "check", runner.run("check", memory, *LANGUAGES)
        yield "save", runner.run("memory", "save", memory, *LANGUAGES, "--out=a.jsonl")
        yield "read the saved one", runner.run("memory", "show", "a.jsonl", *LANGUAGES)


Case = Callable[[Runner, int], Steps]


def cases() -> Iterator[tuple[str, int, Case]]:
    """Each with its usual size."""
    yield from ((f"File: {name}", 1000, partial(of_file, format)) for name, format in LOCALIZATION.items())
    yield "File: labels to fix", 1000, of_labels
    for name, unit in UNITS.items():
        yield f"Source: {name}", min(200, unit.most // 10), partial(of_source, unit)
        yield f"Translation: {name}", min(1000, unit.most // 10), partial(of_translation, unit)
    yield from ((f"Glossary: {name}", 20_000, partial(of_glossary, format)) for name, format in GLOSSARIES.items())
    yield from ((f"Memory: {name}", 20_000, partial(of_memory, format)) for name, format in MEMORIES.items())


def cell(one: Cost, usual: Cost, large: Cost) -> str:
    time = (large.seconds - one.seconds) / max(usual.seconds - one.seconds, LEAST_TIME)
    memory = (large.megabytes - one.megabytes) / max(usual.megabytes - one.megabytes, LEAST_MEMORY)
    figures = f"{large.seconds:.2f} | {large.megabytes:.0f} | {max(time, 0):.1f} | {max(memory, 0):.1f}"
    return f"{figures} | {large.refusal}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("termweave", type=Path)
    parser.add_argument("model", type=Path, help="a model folder from English to Portuguese")
    parser.add_argument("--only", default="", help="a regular expression for the names of the cases")
    parser.add_argument("--scale", type=float, default=1, help="a factor for all sizes")
    parser.add_argument("--most-seconds", type=int, default=60, help="a command is stopped after so much CPU time")
    args = parser.parse_args()

    def costs(case: Case, count: int) -> dict[str, Cost]:
        with tempfile.TemporaryDirectory() as folder:
            runner = Runner(args.termweave.resolve(), args.model.resolve(), Path(folder), args.most_seconds)
            return dict(case(runner, count))

    print("| Input | Size | Command | Seconds | MB | Growth of time | Growth of memory | Failure |")
    print("|---" * 8 + "|")
    for name, usual, case in cases():
        if re.search(args.only, name):
            size = round(usual * args.scale)
            measured = [costs(case, count) for count in (1, size, 10 * size)]
            for step in measured[0]:
                print(f"| {name} | {10 * size} | {step} | {cell(*(own[step] for own in measured))} |", flush=True)


if __name__ == "__main__":
    main()
