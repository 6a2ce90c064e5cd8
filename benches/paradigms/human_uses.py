"""Finds the messages of gettext catalogues in which a translator has used a term.

`terms/LANGUAGE.tsv` has the terms, each with a pattern of its forms. The patterns are model-labelled, and owe nothing
to a lexicon or to termweave's rules.
"""

import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polib

MOST_WORDS = 20
# A count for each plural form of the Slavic languages. The first two serve the others.
COUNTS = ["1", "3", "7"]
NUMBER, NAME = re.compile(r"%(\d\$)?'?[lzj]*[diu]"), re.compile(r"%(\d\$)?s")
# One sentence without code or markup.
PLAIN = re.compile(r"[\w ,:()'’\"«»„”“-]+[.?!]?")


@dataclass(frozen=True)
class Term:
    english: str
    target: str
    forms: re.Pattern[str]

    @property
    def source(self) -> re.Pattern[str]:
        return whole(f"{self.english}|{self.english.removesuffix('y')}(s|es|ies|ys)")


@dataclass(frozen=True)
class Use:
    term: Term
    source: str
    translation: str
    # The term in each of them.
    words: str
    form: str


def whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{pattern})(?![\w(-])", re.IGNORECASE)


def terms(language: str) -> list[Term]:
    lines = (Path(__file__).parent / "terms" / f"{language}.tsv").read_text().splitlines()[1:]
    return [Term(english, target, whole(forms)) for english, target, forms in (line.split("\t") for line in lines)]


def is_held_out(catalogue: Path) -> bool:
    """Half of the programs are. Catalogues whose names begin alike, as those of GTK do, stay together."""
    family = "postgres" if catalogue.stem.endswith("-15") else catalogue.stem.removeprefix("lib")[:3]
    return zlib.crc32(family.encode()) % 2 == 1


def messages(catalogue: Path) -> Iterator[tuple[str, str]]:
    """With a first capital, and with numbers and names in the place of placeholders."""
    for entry in polib.mofile(str(catalogue)):
        plurals = zip(COUNTS, entry.msgstr_plural.values(), strict=False)
        forms = [(entry.msgid if count == "1" else entry.msgid_plural, text, count) for count, text in plurals]
        for *sides, count in forms or [(entry.msgid, entry.msgstr, "7")]:
            source, translation = (NAME.sub("foo", NUMBER.sub(count, side)).strip() for side in sides)
            is_plain = all(
                PLAIN.fullmatch(side) and not re.search(r"_|  |(?<!\w)-", side) for side in (source, translation)
            )
            if is_plain and source != translation and 1 < len(source.split()) <= MOST_WORDS:
                yield source[0].upper() + source[1:], translation[0].upper() + translation[1:]


def uses(folder: Path, language: str, held_out: bool, most_per_term: int) -> list[Use]:
    """Each has its term once on each side, and not as part of a longer term."""
    pairs: dict[bool, dict[str, str]] = {False: {}, True: {}}
    for catalogue in sorted(folder.glob(f"{language}/LC_MESSAGES/*.mo")):
        if not catalogue.stem.startswith("iso_") and (held_out or not is_held_out(catalogue)):
            pairs[is_held_out(catalogue)].update(messages(catalogue))
    chosen = [pair for pair in pairs[held_out].items() if not (held_out and pair[0] in pairs[False])]
    listed, found = terms(language), []
    for term in listed:
        longer = [other.source for other in listed if other != term and term.english in other.english.split()]
        pattern, own = term.source, []
        for source, translation in chosen:
            if term.english[:-1] in source.lower() and not any(other.search(source) for other in longer):
                words, forms = list(pattern.finditer(source)), list(term.forms.finditer(translation))
                if len(words) == len(forms) == 1:
                    own.append(Use(term, source, translation, words[0][0], forms[0][0]))
        found += random.Random(1).sample(own, min(len(own), most_per_term))
    return found
