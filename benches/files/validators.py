"""What each format's own tools say of a file. A translation passes if they say of it what they say of its source."""

import base64
import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import html5lib
import platforms
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

ICU4J = "/usr/share/java/icu4j.jar"
TRANSLATED_ATTRIBUTES = re.compile("alt|title|placeholder|label|value|content|aria-.*|.*lang")


def complaints(command: list[str | Path]) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode != 0


def po(path: Path, _: Path) -> bool:
    # Without --use-fuzzy it would pass over every new entry.
    return complaints(["msgfmt", "--check", "--use-fuzzy", "-o", "-", path])


def xliff(path: Path, schemas: Path) -> bool:
    is_second = b"document:2." in path.read_bytes()
    schema = schemas / ("xliff-core-2.0.xsd" if is_second else "xliff-core-1.2-transitional.xsd")
    return complaints(["xmllint", "--nonet", "--noout", "--schema", schema, path])


def android(path: Path, _: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "values").mkdir()
        copy = shutil.copy(path, f"{folder}/values/strings.xml")
        return complaints(["aapt2", "compile", "-o", folder, copy])


def json_shape(path: Path, _: Path) -> Any:
    """Its keys in order, its metadata and its other values. Plural forms may be added."""

    def shape(value: Any) -> Any:
        if isinstance(value, dict):
            kept = (key for key in value if not re.search("_(few|many)$|^@@locale$", key))
            return [(key, value[key] if key.startswith("@") else shape(value[key])) for key in kept]
        return [shape(item) for item in value] if isinstance(value, list) else isinstance(value, str) or value

    return shape(json.loads(path.read_bytes()))


def properties_keys(path: Path, _: Path) -> list[bytes]:
    joined = re.sub(rb"(?m)(?<!\\)((?:\\\\)*)\\\r?\n", rb"\1", re.sub(rb"(?m)^[ \t]*[#!].*$", b"", path.read_bytes()))
    return re.findall(rb"(?m)^[ \t]*((?:\\.|[^\s=:\\])+)", joined)


def markdown_tree(path: Path, _: Path) -> list[Any]:
    """The blocks in order, each with its inline elements in any order, and all code and link targets."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin).use(footnote_plugin)
    tree = []
    for block in parser.parse(path.read_text(errors="replace")):
        elements = Counter(
            (
                child.type,
                child.attrs.get("href") or child.attrs.get("src"),
                child.type == "code_inline" and child.content,
            )
            for child in block.children or []
            if child.type not in ("text", "softbreak")
        )
        is_verbatim = block.type in ("fence", "code_block", "front_matter")
        tree.append((block.type, block.tag, block.level, is_verbatim and block.content, elements))
    return tree


def html_tree(path: Path, _: Path) -> Counter[Any]:
    """Each element with its ancestors, its other attributes, and its text if that is code."""
    found: Counter[Any] = Counter()

    def visit(element: Any, ancestors: tuple[Any, ...]) -> None:
        attributes = tuple(sorted(pair for pair in element.items() if not TRANSLATED_ATTRIBUTES.fullmatch(pair[0])))
        is_code = element.tag in ("script", "style", "pre", "code")
        found[(*ancestors, element.tag), attributes, is_code and element.text] += 1
        for child in element:
            visit(child, (*ancestors, element.tag))

    visit(
        html5lib.parse(path.read_bytes(), namespaceHTMLElements=False, default_encoding="utf-8", useChardet=False), ()
    )
    return found


BY_SUFFIX: dict[str, Callable[[Path, Path], Any]] = {
    **dict.fromkeys([".po", ".pot"], po),
    **dict.fromkeys([".xlf", ".xliff"], xliff),
    **dict.fromkeys([".json", ".arb"], json_shape),
    **dict.fromkeys([".html", ".htm"], html_tree),
    ".xml": android,
    ".properties": properties_keys,
    ".md": markdown_tree,
    **platforms.BY_SUFFIX,
}


def passes(source: Path, translation: Path, schemas: Path) -> bool:
    """A translation may mend a template's header, so having no complaints passes too."""
    validator = BY_SUFFIX[source.suffix.lower()]
    verdict = validator(translation, schemas)
    return bool(verdict is False or verdict == validator(source, schemas))


def message_arguments(messages: list[tuple[str, str, str]]) -> list[str]:
    """For each kind, language and message, what ICU4J or Java's MessageFormat makes of it."""
    lines = "".join(f"{kind} {to} {base64.b64encode(text.encode()).decode()}\n" for kind, to, text in messages)
    command = ["java", "-cp", ICU4J, str(Path(__file__).with_name("Messages.java"))]
    return subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
