"""Gives requests to one interface, and takes the CPU time that its process spends on them."""

import json
import resource
import shutil
import subprocess
import time
from pathlib import Path
from typing import Protocol

from serving import COMMAND, Server, english, texts_of, upload
from workloads import write_table

Rows = list[list[str]]
LANGUAGES = ["--from=en", "--to=pt"]
# The most that DeepL's API takes in one request.
TEXTS_IN_REQUEST = 50


class Driver(Protocol):
    def seconds(self, feature: str, rows: Rows, together: bool) -> float | None:
        """There are none if the interface lacks the feature."""


def cpu_time(process: "subprocess.Popen[str] | subprocess.Popen[bytes]") -> float:
    """The clock is the one that `clock_getcpuclockid` gives on Linux."""
    return time.clock_gettime(~process.pid << 3 | 2)


def write_project(folder: Path, model: Path, *lines: str) -> Path:
    top = ['source = "en"', 'targets = ["pt"]', f"model = {json.dumps(str(model))}"]
    (folder / "termweave.toml").write_text("\n".join([*top, *lines]))
    return folder / "termweave.toml"


class Binding:
    """A worker reads lines with a feature and `singly` or `together`, does the requests of rows.tsv, and prints how
    many it has done."""

    def __init__(self, command: list[str], folder: Path, model: Path) -> None:
        self.folder, pipe = folder, subprocess.PIPE
        self.process = subprocess.Popen([*command, model, folder], stdin=pipe, stdout=pipe, text=True)

    def seconds(self, feature: str, rows: Rows, together: bool) -> float | None:
        if feature == "sync":
            return None
        assert self.process.stdin and self.process.stdout
        write_table(self.folder / "rows.tsv", rows)
        before = cpu_time(self.process)
        print(feature, "together" if together else "singly", file=self.process.stdin, flush=True)
        assert self.process.stdout.readline() == f"{len(rows)}\n", f"{self.process.args!r} has failed"
        return cpu_time(self.process) - before


class Command:
    """Each call is a new process, which loads the model and all else."""

    def __init__(self, folder: Path, model: Path) -> None:
        self.folder, self.model = folder, model

    def seconds(self, feature: str, rows: Rows, together: bool) -> float:
        if together:
            return self.call(feature, rows)
        return self.call(feature, rows[:1]) * len(rows)

    def call(self, feature: str, rows: Rows) -> float:
        work = self.folder / "project"
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        for name, content in zip(("en.json", "pt.json"), rows[0], strict=False):
            if feature == "check" or name == "en.json" and feature in ("file", "sync"):
                (work / name).write_text(content, encoding="utf-8")
        write_project(work, self.model, "[[files]]", 'source = "en.json"', 'target = "{lang}.json"')
        translate = ["translate", *LANGUAGES, f"--model={self.model}"]
        arguments = {
            "terms": [*translate, "--input=jsonl"],
            "glossary": [*translate, "--glossary=../glossary.tsv"],
            "tags": [*translate, "--markup=xml"],
            "memory": [*translate, "--memory=../memory.tsv"],
            "file": [*translate, "--file=en.json", "--out=pt.json"],
            "sync": ["sync"],
            "check": ["check", "en.json", "pt.json", *LANGUAGES, "--glossary=../terms.tsv", "--no-model"],
        }.get(feature, translate)
        lines = "".join((with_term(*row) if feature == "terms" else row[0]) + "\n" for row in rows).encode()
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([COMMAND, *arguments, "--threads=1"], cwd=work, input=lines, capture_output=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def with_term(text: str, source: str, target: str) -> str:
    return json.dumps({"source": text, "terms": [{"source": source, "target": target}]})


class DeeplApi:
    """It starts a server for each feature, whose project has the glossary or the memory."""

    SETTINGS = {
        "terms": 'glossaries = ["terms.tsv"]',
        "glossary": 'glossaries = ["glossary.tsv"]',
        "memory": 'memories = ["memory.tsv"]',
    }

    def __init__(self, folder: Path, model: Path) -> None:
        self.folder, self.model = folder, model
        self.servers: dict[str, Server] = {}

    def seconds(self, feature: str, rows: Rows, together: bool) -> float | None:
        if feature in ("sync", "check"):
            return None
        setting = self.SETTINGS.get(feature, "")
        if setting not in self.servers:
            project = write_project(self.folder, self.model, setting)
            self.servers[setting] = Server("--threads=1", "--model", self.model, "--config", project)
        server, texts = self.servers[setting], [row[0] for row in rows]
        before = cpu_time(server.process)
        if feature == "file":
            for content in texts:
                translate_document(server, content)
        else:
            options = {"tag_handling": "xml"} if feature == "tags" else {}
            translate_texts(server, texts, TEXTS_IN_REQUEST if together else 1, options)
        return cpu_time(server.process) - before


def translate_texts(server: Server, texts: list[str], at_once: int, options: dict[str, str]) -> None:
    client = server.client()
    for start in range(0, len(texts), at_once):
        body = english(*texts[start : start + at_once], to="PT") | options
        texts_of(client.send("POST", "/v2/translate", body).receive())
    client.close()


def translate_document(server: Server, content: str) -> None:
    handle = upload(server, "en.json", content.encode(), source_lang="EN", target_lang="PT").json
    path, key = f"/v2/document/{handle['document_id']}", {"document_key": handle["document_key"]}
    status, pause = "queued", 0.005
    while status != "done":
        time.sleep(pause := min(2 * pause, 0.2))
        status = server.ask("POST", path, key).json["status"]
        assert status != "error", server.log
    assert server.ask("POST", f"{path}/result", key).status == 200
