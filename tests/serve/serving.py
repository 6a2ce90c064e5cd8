"""Starts `termweave serve` on the loopback address, and talks to it."""

import atexit
import functools
import http.client
import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any, Self

COMMAND = os.environ.get("TERMWEAVE", "target/release/termweave")
KEY = "a-key-for-tests"
LOOPBACK = "127.0.0.1"
PATIENCE = 60


def scratch() -> Path:
    folder = tempfile.mkdtemp(prefix="termweave-serve-")
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


def environment(**variables: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name != "TERMWEAVE_API_KEY"}
    return inherited | {"TERMWEAVE_OFFLINE": "1"} | variables


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.01)


@dataclass
class Answer:
    status: int
    headers: Message
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    """One connection. Its requests have the key, unless their headers say otherwise."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection(LOOPBACK, port, timeout=PATIENCE)

    def send(self, method: str, path: str, body: object = None, headers: Mapping[str, str] | None = None) -> Self:
        """Bytes are sent as a form, and all else as JSON."""
        own = {"Authorization": f"DeepL-Auth-Key {KEY}"}
        if isinstance(body, bytes):
            own["Content-Type"] = "application/x-www-form-urlencoded"
        elif body is not None:
            own["Content-Type"] = "application/json"
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        self.connection.request(method, path, content, own | dict(headers or {}))
        return self

    def receive(self) -> Answer:
        response = self.connection.getresponse()
        return Answer(response.status, response.headers, response.read())

    def close(self) -> None:
        self.connection.close()


class Server:
    def __init__(self, *options: str | Path, glossaries: Path | None = None, **variables: str) -> None:
        self.folder = scratch()
        self.glossaries = glossaries or self.folder / "glossaries"
        command = [COMMAND, "serve", "--port", "0", "--glossary-folder", self.glossaries, *options]
        with (self.folder / "log").open("wb") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=environment(**variables))
        atexit.register(self.kill)
        listening = re.compile(r"listening on (http://\S+:(\d+))\n")
        wait_for("the server", lambda: listening.search(self.log) or self.process.poll() is not None)
        found = listening.search(self.log)
        assert found, self.log
        self.url, self.port = found[1], int(found[2])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def client(self) -> Client:
        return Client(self.port)

    def socket(self) -> socket.socket:
        return socket.create_connection((LOOPBACK, self.port), timeout=PATIENCE)

    def ask(self, method: str, path: str, body: object = None, headers: Mapping[str, str] | None = None) -> Answer:
        client = self.client()
        try:
            return client.send(method, path, body, headers).receive()
        finally:
            client.close()

    def metric(self, name: str) -> float:
        lines = self.ask("GET", "/metrics").body.decode().splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith(f"termweave_{name} "))


@functools.cache
def shared() -> Server:
    """It has the cache's t5-small and a key, and the library's trace is asked for."""
    return Server("--threads", "2", TERMWEAVE_API_KEY=KEY, TERMWEAVE_DEBUG="1")


def english(*texts: str, to: str = "DE", **options: object) -> dict[str, object]:
    """A body for /v2/translate."""
    return {"text": texts, "source_lang": "EN", "target_lang": to, **options}


def texts_of(answer: Answer) -> list[str]:
    assert answer.status == 200, answer.body
    return [translation["text"] for translation in answer.json["translations"]]


def glossary(name: str, entries: str, **fields: str) -> dict[str, str]:
    """A body for /v2/glossaries."""
    return {"name": name, "source_lang": "en", "target_lang": "de", "entries": entries, **fields}


def upload(server: Server, name: str, content: bytes, **fields: str) -> Answer:
    parts = [(f'name="{field}"', value.encode()) for field, value in fields.items()]
    parts.append((f'name="file"; filename="{name}"', content))
    body = b"".join(
        f"--B\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode() + own + b"\r\n" for head, own in parts
    )
    return server.ask("POST", "/v2/document", body + b"--B--\r\n", {"Content-Type": "multipart/form-data; boundary=B"})
