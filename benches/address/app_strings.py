"""Reads the strings of apps. Each app is a folder with `en.xml`, `de.xml` and so on, or the same in JSON."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

YOU = re.compile(r"\b(you|your|yours|yourself)\b", re.IGNORECASE)
SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\s*\n\s*")
MOST_WORDS = 30


def flattened(key: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, inner in value.items():
            if not name.startswith("@"):
                yield from flattened(f"{key}.{name}", inner)


def strings(app: Path, language: str) -> dict[str, str]:
    if (path := app / f"{language}.json").exists():
        return dict(flattened("", json.loads(path.read_text())))
    if not (path := app / f"{language}.xml").exists():
        return {}
    texts = {own.attrib["name"]: "".join(own.itertext()) for own in ElementTree.parse(path).iter("string")}
    return {key: re.sub(r"\\(.)", r"\1", text.replace("\\n", "\n")).strip('" ') for key, text in texts.items()}


def is_plain(text: str) -> bool:
    return len(text.split()) <= MOST_WORDS and not re.search(r"[<\n]|, *(plural|select)", text)


def sample(items: set[str], count: int) -> list[str]:
    return random.Random(0).sample(sorted(items), min(count, len(items)))


def sentences(folder: Path, count: int, *, with_you: bool) -> list[str]:
    texts = (text for app in folder.iterdir() for text in strings(app, "en").values())
    parts = {part.strip() for text in texts for part in SENTENCE_END.split(text)}
    return sample({part for part in parts if part and is_plain(part) and bool(YOU.search(part)) == with_you}, count)


def references(folder: Path, language: str, form: re.Pattern[str], count: int) -> dict[str, str]:
    """The strings with `you` whose translation has a word of this form."""
    found = {}
    for app in sorted(folder.iterdir()):
        targets = strings(app, language)
        for key, source in strings(app, "en").items():
            if YOU.search(source) and is_plain(source) and form.search(targets.get(key, "")):
                found[source] = targets[key]
    return {source: found[source] for source in sample(set(found), count)}
