"""Runs the command for the tables, and keeps its output in a work folder."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Case = dict[str, Any]


@dataclass
class Bench:
    data: Path
    work: Path
    termweave: str
    methods: list[str]
    # What each command that runs the model gets, such as a quality.
    running: list[str]

    def run(self, name: str, *arguments: object, stdin: Path | None = None) -> Path:
        """The file with a command's output."""
        path = self.work / name
        if not path.exists():
            given = stdin.read_bytes() if stdin else b""
            command = [self.termweave, *map(str, arguments), *self.running]
            path.write_bytes(subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout)
        return path

    def measure(self, *arguments: object) -> Any:
        return json.loads(subprocess.check_output([self.termweave, "eval", *map(str, arguments)]))

    def lines(self, name: str) -> list[str]:
        return read(self.data / name)

    def cases(self, name: str) -> list[Case]:
        return [json.loads(line) for line in self.lines(name)]

    def write(self, name: str, lines: list[str] | list[Case]) -> Path:
        texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
        (self.work / name).write_text("".join(text + "\n" for text in texts), encoding="utf-8")
        return self.work / name

    def translate(self, source: Path, to: str, label: str, *options: object) -> Path:
        form = "--input=jsonl" if source.suffix == ".jsonl" else "--input=text"
        return self.run(f"{source.name}.{label}", "translate", "--from=en", f"--to={to}", form, *options, stdin=source)

    def error_rate(self, to: str, *options: str) -> str:
        files = [self.data / f"align/en{to}.{side}" for side in ("en", to, "gold")]
        links = self.run(f"links.{to}{''.join(options)}", "align", *files[:2], "--from=en", f"--to={to}", *options)
        return f"{self.measure('aer', links, files[2])['aer']:.1f}"

    def compare_methods(self, cases: Path, to: str, methods: list[str]) -> None:
        baseline = self.translate(cases, to, "none", "--method=none")
        for method in methods:
            output = self.translate(cases, to, method, f"--method={method}")
            found = self.measure("terms", output, cases, "--fold-cedillas", "--baseline", baseline)
            figures = [
                found[name] for name in ("bleu", "term_rate", "csr", "placement_rate", "surplus_repeats", "terms")
            ]
            row(cases.stem, method, *figures, found["bootstrap"]["p"])


def read(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
