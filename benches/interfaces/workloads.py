"""The short strings, the glossaries and the memory that every interface gets."""

import itertools
import json
import random
import string
from dataclasses import dataclass
from pathlib import Path

VERBS = """Open Close Clean Check Move Remove Replace Find Show Hide Select Test Paint Lift Lower Turn Push Pull Fix
Measure Mark Count Order Sell Buy"""
ADJECTIVES = "red blue green black white old new small large long short heavy light left right first last next wet dry"
NOUNS = """door=portinhola window=escotilha valve=registro box=caixote cover=cobertura wheel=volante pipe=duto
cable=cordame table=bancada chair=assento lamp=luminária key=chaveta screen=monitor bottle=frasco bag=sacola
plate=chapa ladder=escadote tank=cisterna handle=alavanca frame=caixilho"""
ENDS = ["", ".", " now.", " again.", " first.", " today.", " later.", " here.", " slowly.", " twice."]
TERMS = dict(pair.split("=") for pair in NOUNS.split())
GLOSSARY_ENTRIES, MEMORY_UNITS = 100_000, 10_000


@dataclass(frozen=True)
class Text:
    verb: str
    adjective: str
    noun: str
    end: str

    def plain(self, noun: str = "{}") -> str:
        return f"{self.verb} the {self.adjective} {noun.format(self.noun)}{self.end}"

    def translation(self) -> str:
        """It is no good one, but has the term."""
        return f"Veja o {TERMS[self.noun]} {self.adjective}{self.end}"


def texts() -> list[Text]:
    """100,000 different ones."""
    made = [Text(*words) for words in itertools.product(VERBS.split(), ADJECTIVES.split(), TERMS, ENDS)]
    random.Random(1).shuffle(made)
    return made


def bundle(values: list[str]) -> str:
    return json.dumps({f"key{nth}": value for nth, value in enumerate(values)}, ensure_ascii=False)


def rows(feature: str, texts: list[Text], together: bool) -> list[list[str]]:
    """Each is a request: a text with any term, or a file with any translation."""
    if feature in ("file", "sync", "check"):
        files = [texts] if together else [[text] for text in texts]
        sides = [Text.plain, Text.translation] if feature == "check" else [Text.plain]
        return [[bundle([side(text) for text in own]) for side in sides] for own in files]
    if feature == "terms":
        return [[text.plain(), text.noun, TERMS[text.noun]] for text in texts]
    if feature == "wordless":
        return [["..."] for _ in texts]
    return [[text.plain("<b>{}</b>" if feature == "tags" else "{}")] for text in texts]


def write_table(path: Path, rows: list[list[str]]) -> Path:
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def write_resources(folder: Path) -> None:
    """The large glossary has the nouns among its entries. The memory has a tenth of the texts."""
    chance, terms = random.Random(2), [list(pair) for pair in TERMS.items()]
    others = [["".join(chance.choices(string.ascii_lowercase, k=9)) for _ in "st"] for _ in range(GLOSSARY_ENTRIES)]
    write_table(folder / "terms.tsv", terms)
    write_table(folder / "glossary.tsv", terms + others)
    write_table(
        folder / "memory.tsv", [[own.plain(), own.translation()] for own in chance.sample(texts(), MEMORY_UNITS)]
    )
