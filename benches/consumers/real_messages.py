"""The real messages of each consumer, with people's translations of them."""

import json
import re
import subprocess
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polib


@dataclass
class Format:
    """How a file is divided into entries, made of them, and read for its texts."""

    extension: str
    entries: Callable[[str], list[str]]
    file: Callable[[list[str]], str]
    sources: Callable[[str], dict[str, str]]
    targets: Callable[[str], dict[str, str]]


def flattened(tree: dict[str, Any], path: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{path}{key}.")
        elif isinstance(value, str):
            yield path + key, value


def in_json(text: str) -> dict[str, str]:
    return dict(flattened(json.loads(text)))


def in_xliff(element: str) -> Callable[[str], dict[str, str]]:
    def texts(text: str) -> dict[str, str]:
        units = re.findall(r'(?s)<trans-unit id="(.*?)"(.*?)</trans-unit>', text)
        return {
            id: found[1]
            for id, unit in units
            if (found := re.search(rf"(?s)<{element}\b[^>]*>(.*?)</{element}>", unit))
        }

    return texts


def in_android(text: str) -> dict[str, str]:
    strings = re.findall(r'(?s)<string name="(.*?)"[^>]*>(.*?)</string>', text)
    plurals = re.findall(r'(?s)<plurals name="(.*?)".*?quantity="other">(.*?)</item>', text)
    return {name: re.sub(r"<!\[CDATA\[|\]\]>", "", own) for name, own in strings + plurals}


def po_entries(text: str) -> list[str]:
    entries = [entry for entry in polib.pofile(text) if not entry.obsolete]
    forms = {0: "", 1: ""}
    blank = [
        polib.POEntry(
            msgid=own.msgid,
            msgctxt=own.msgctxt,
            msgid_plural=own.msgid_plural,
            msgstr_plural=forms if own.msgid_plural else {},
            flags=[flag for flag in own.flags if flag != "fuzzy"],
        )
        for own in entries
    ]
    return list({(entry.msgctxt, entry.msgid): str(entry) for entry in blank}.values())


def po_targets(text: str) -> dict[str, str]:
    texts = {f"{own.msgctxt} {own.msgid}": own.msgstr or own.msgstr_plural.get(1) for own in polib.pofile(text)}
    return {key: own for key, own in texts.items() if own}


JSON = Format(
    "json",
    lambda text: [f"{json.dumps(key)}: {json.dumps(own)}" for key, own in in_json(text).items()],
    lambda entries: "{" + ",\n".join(entries) + "}",
    in_json,
    in_json,
)
XLIFF = Format(
    "xlf",
    lambda text: [
        re.sub(r"(?s)\s*<(context-group|note)\b.*?</\1>", "", own)
        for own in re.findall(r"(?s)<trans-unit.*?</trans-unit>", text)
    ],
    lambda entries: (
        '<xliff version="1.2"><file source-language="en"><body>' + "\n".join(entries) + "</body></file></xliff>"
    ),
    in_xliff("source"),
    in_xliff("target"),
)
ANDROID = Format(
    "xml",
    lambda text: [own for own, _ in re.findall(r"(?s)(<(string|plurals) .*?</\2>)", text) if "translatable" not in own],
    lambda entries: '<resources xmlns:tools="http://schemas.android.com/tools">' + "\n".join(entries) + "</resources>",
    in_android,
    in_android,
)
PO = Format(
    "po",
    po_entries,
    lambda entries: 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n' + "\n".join(entries),
    lambda text: {f"{own.msgctxt} {own.msgid}": own.msgid_plural or own.msgid for own in polib.pofile(text)},
    po_targets,
)


@dataclass
class Catalogue:
    format: Format
    sources: list[str]
    #: People's translations, each with its language.
    translations: list[tuple[str, str]]


def catalogues(clones: Path, tools: Path) -> dict[str, Catalogue]:
    def cloned(name: str, commit: str) -> Callable[[str], str]:
        command = ["git", "-C", str(clones / name), "show"]
        return lambda path: (
            subprocess.run([*command, f"{commit}:{path}"], capture_output=True, text=True, check=True).stdout
        )

    def strapi(language: str) -> str:
        with tarfile.open(tools / "strapi-admin-4.1.12.tgz") as archive:
            member = archive.extractfile(f"package/admin/src/translations/{language}.json")
            assert member
            return member.read().decode()

    def wagtail(language: str) -> str:
        with zipfile.ZipFile(tools / "wagtail-8.1.1-py3-none-any.whl") as archive:
            return archive.read(f"wagtail/admin/locale/{language}/LC_MESSAGES/django.po").decode()

    def of(format: Format, read: Callable[[str], str], source: str, translation: str, tags: str) -> Catalogue:
        return Catalogue(format, [read(source)], [(tag[:2], read(translation.format(tag))) for tag in tags.split()])

    paperless, python = cloned("paperless-ngx", "b0e0e8a35"), cloned("python-docs-fr", "b279d876")
    tutorial = [
        python(f"tutorial/{page}.po")
        for page in (
            "classes",
            "controlflow",
            "datastructures",
            "errors",
            "modules",
            "inputoutput",
            "introduction",
            "stdlib",
        )
    ]
    tutorial += [python(f"library/{page}.po") for page in ("functions", "pathlib", "json")]
    library = [
        python(f"{page}.po")
        for page in ("howto/descriptor", "library/csv", "library/functools", "library/subprocess", "faq/programming")
    ]
    excalidraw, android = "packages/excalidraw/locales/{}.json", "ui/i18n/src/main/res/values{}/strings.xml"
    return {
        "angular": of(
            XLIFF, paperless, "src-ui/messages.xlf", "src-ui/src/locale/messages.{}.xlf", "de_DE fr_FR pt_BR"
        ),
        "formatjs": of(JSON, strapi, "en", "{}", "de fr ru"),
        "vue": of(JSON, cloned("elk", "ae4ebf33"), "locales/en.json", "locales/{}.json", "de-DE fr-FR ru-RU"),
        "i18next": of(
            JSON, cloned("excalidraw", "4872083c04"), excalidraw.format("en"), excalidraw, "de-DE fr-FR ru-RU"
        ),
        "docutils": Catalogue(PO, tutorial, [("fr", own) for own in library]),
        "msgfmt": of(PO, wagtail, "en", "{}", "de fr ru"),
        "aapt2": of(ANDROID, cloned("AntennaPod", "b7ee12ccf"), android.format(""), android.format("-{}"), "de fr ru"),
    }
