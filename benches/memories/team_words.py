"""How often a translation has the word that a memory nearly always has for one of its source's words."""

import re
from collections import Counter, defaultdict

from programs import Message

FEWEST_UNITS, LEAST_SHARE, STEM = 3, 0.75, 5


def words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]{4,}", re.sub("[_&]", "", text.lower())))


def stems(text: str) -> set[str]:
    return {word[:STEM] for word in words(text)}


def usual_stems(memory: list[Message]) -> dict[str, str]:
    units, counts = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for source, target in memory:
        for word in words(source):
            units[word] += 1
            counts[word].update(sorted(stems(target)))
    best = {word: own.most_common(1)[0] for word, own in counts.items() if own and units[word] >= FEWEST_UNITS}
    return {word: stem for word, (stem, count) in best.items() if count >= LEAST_SHARE * units[word]}


def owed(usual: dict[str, str], source: str, reference: str) -> list[str]:
    """The usual stems that the team's own translator has kept to."""
    return sorted({usual[word] for word in words(source) if word in usual} & stems(reference))
