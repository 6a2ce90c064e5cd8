"""The bundled command. It is the only part of the package that uses the network."""

import os
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE

from ._ffi import FOLDER
from .choices import Quality
from .errors import FetchError

COMMAND = FOLDER / ("termweave.exe" if sys.platform == "win32" else "termweave")


def fetch(name: str | None = None, *, quality: Quality = "fast") -> Path:
    """The folder of a model on the Hugging Face hub, or else of the one for English to German at this quality.

    The first call downloads it, and says so on standard error.
    """
    arguments = [str(COMMAND), "setup", f"--quality={quality}" if name is None else f"--model={name}"]
    with subprocess.Popen(arguments, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, encoding="utf-8") as command:
        assert command.stdout and command.stderr
        messages = ""
        try:
            for line in command.stderr:
                print(line, end="", file=sys.stderr)
                messages += line
        except BaseException:
            command.kill()
            raise
        printed = dict(line.rstrip("\n").partition(": ")[::2] for line in command.stdout)
    if command.returncode:
        raise FetchError(messages.strip() or f"`termweave setup` ended with status {command.returncode}")
    return Path(printed["model"])


def main() -> None:
    """The `termweave` that pip puts on the path."""
    if sys.platform == "win32":
        sys.exit(subprocess.call([COMMAND, *sys.argv[1:]]))
    os.execv(COMMAND, [str(COMMAND), *sys.argv[1:]])
