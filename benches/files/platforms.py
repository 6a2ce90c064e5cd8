"""The judges of apps' files, subtitles and Word's documents. Each gives what a translation must keep."""

import json
import plistlib
import re
import subprocess
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import docx
import fluent.syntax
import openstep_plist
import srt
import webvtt

LRELEASE = "/usr/lib/qt5/bin/lrelease"
PRINTF = re.compile(r"%(?:\d+\$)?(#@\w+@|[\d.]*l*[@dfisu])")
FORMS = ["zero", "one", "two", "few", "many"]
# What a translation may part into other runs.
IN_RUNS = re.compile(r".*\}(r|t|proofErr|lastRenderedPageBreak|softHyphen|noBreakHyphen)")


def text_of(path: Path) -> str:
    data = path.read_bytes()
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")


def arguments(value: Any) -> Any:
    """Of a property list: its keys, its settings and the arguments of its strings."""
    if isinstance(value, dict):
        return {key: own if "TypeKey" in key else arguments(own) for key, own in value.items() if key not in FORMS}
    return sorted(PRINTF.findall(value))


def strings(path: Path, _: Path) -> Any:
    return arguments(openstep_plist.loads(f"{{{text_of(path)}\n}}"))


def stringsdict(path: Path, _: Path) -> Any:
    return arguments(plistlib.loads(path.read_bytes()))


def catalog(path: Path, _: Path) -> Any:
    """All but the languages that the benchmark translates into."""
    root = json.loads(path.read_bytes())
    for entry in root["strings"].values():
        languages = entry.get("localizations", {})
        entry["localizations"] = {tag: own for tag, own in languages.items() if tag not in ("de", "fr", "ro")}
    return root


def resx(path: Path, _: Path) -> list[Any]:
    def kept(data: ElementTree.Element) -> Any:
        value = data.findtext("value", "")
        return value if "type" in data.attrib or "mimetype" in data.attrib else sorted(re.findall(r"\{\d.*?\}", value))

    return [(data.attrib, kept(data)) for data in ElementTree.parse(path).iterfind("data")]


def qt(path: Path, _: Path) -> bool:
    """It warns of a plural with more forms than its language has."""
    done = subprocess.run([LRELEASE, "-silent", path, "-qm", "/dev/null"], capture_output=True, check=False)
    return done.returncode != 0 or b"plural" in done.stderr


def rails(path: Path, _: Path) -> bytes:
    return subprocess.run(["ruby", Path(__file__).with_name("locale.rb"), path], stdout=subprocess.PIPE).stdout


def fluent_entries(path: Path, _: Path) -> list[Any]:
    """Each entry with its attributes and all that it refers to."""

    def references(node: Any) -> set[str]:
        if isinstance(node, dict):
            own = {node["id"]["name"]} if node["type"].endswith("Reference") else set()
            return own | references(list(node.values()))
        return set().union(*map(references, node)) if isinstance(node, list) else set()

    entries = fluent.syntax.parse(text_of(path), with_spans=False).to_json()["body"]
    return [
        (own["type"], own.get("id"), [attribute["id"] for attribute in own.get("attributes", [])], references(own))
        for own in entries
    ]


def subrip(path: Path, _: Path) -> list[Any]:
    cues = srt.parse(text_of(path), ignore_errors=True)
    return [(cue.index, cue.start, cue.end, bool(cue.content.strip())) for cue in cues]


def vtt(path: Path, _: Path) -> list[Any]:
    return [
        (cue.identifier, cue.start, cue.end, cue.voice, bool(cue.text)) for cue in webvtt.from_string(text_of(path))
    ]


def word(path: Path, _: Path) -> Counter[Any] | str:
    """Each element but for runs and their properties, with its attributes."""
    try:
        body = docx.Document(str(path)).element
    except KeyError:
        return "python-docx does not read strict documents"
    is_kept = "not(ancestor-or-self::w:rPr[parent::w:r])"
    elements = (own for own in body.xpath(f"//*[{is_kept}]") if not IN_RUNS.fullmatch(own.tag))
    return Counter((own.tag, tuple(own.items())) for own in elements)


BY_SUFFIX: dict[str, Callable[[Path, Path], Any]] = {
    ".strings": strings,
    ".stringsdict": stringsdict,
    ".xcstrings": catalog,
    ".resx": resx,
    ".ts": qt,
    ".yml": rails,
    ".ftl": fluent_entries,
    ".srt": subrip,
    ".vtt": vtt,
    ".docx": word,
}
