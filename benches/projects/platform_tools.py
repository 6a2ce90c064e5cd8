"""Whether a platform's own tool accepts a translated file."""

import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from markdown_it import MarkdownIt

# Where Debian has Qt's tools.
PATH = f"{os.environ['PATH']}{os.pathsep}/usr/lib/qt5/bin"
LOADS_IN_RAILS = """
I18n.load_path = ARGV
I18n.backend.load_translations
exit I18n.available_locales == [File.basename(ARGV[0], ".yml").to_sym]
"""


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True, check=False, env={**os.environ, "PATH": PATH}).returncode == 0


def android(path: Path, scratch: Path) -> bool:
    return succeeds("aapt2", "compile", "-o", scratch, path)


def apple(path: Path, scratch: Path) -> bool:
    """GNUstep's Foundation reads it, in UTF-16 as Xcode builds it."""
    (scratch / path.name).write_text(path.read_text(encoding="utf-8-sig"), encoding="utf-16")
    return succeeds("plparse", scratch / path.name)


def web(path: Path, _: Path) -> bool:
    return succeeds("node", "--eval", "require(process.argv[1])", path)


def qt(path: Path, scratch: Path) -> bool:
    return succeeds("lrelease", path, "-qm", scratch / "out.qm")


def rails(path: Path, _: Path) -> bool:
    return succeeds("ruby", "-ri18n", "-e", LOADS_IN_RAILS, path)


def gettext(path: Path, scratch: Path) -> bool:
    # Without --use-fuzzy it would pass over every new entry.
    return succeeds("msgfmt", "--check-format", "--use-fuzzy", "-o", scratch / "out.mo", path)


def blocks(page: str) -> Counter[str]:
    tokens = MarkdownIt("commonmark").parse(page)
    return Counter(token.type for token in tokens if token.type in ("heading_open", "list_item_open", "fence"))


def markdown(path: Path, _: Path) -> bool:
    """Any text is Markdown, so this asks that markdown-it finds the source's headings, items and code."""
    source = next(folder / path.name for folder in path.parents[1:] if (folder / path.name).exists())
    return blocks(path.read_text(encoding="utf-8")) >= blocks(source.read_text(encoding="utf-8"))


BY_SUFFIX: dict[str, Callable[[Path, Path], bool]] = {
    ".xml": android,
    ".strings": apple,
    ".json": web,
    ".ts": qt,
    ".yml": rails,
    ".po": gettext,
    ".md": markdown,
}


def accepts(path: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        return BY_SUFFIX[path.suffix](path, Path(scratch))
