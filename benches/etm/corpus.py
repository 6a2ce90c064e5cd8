"""Parallel text and word links, in memory and on disk."""

from collections.abc import Iterable
from pathlib import Path

from sacrebleu.metrics.bleu import BLEU

Words = tuple[str, ...]
Links = tuple[tuple[int, int], ...]


def read_lines(path: Path) -> list[str]:
    text = path.read_text(encoding="utf-8")
    return text.removesuffix("\n").split("\n") if text else []


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    """Writes all or nothing, so that a file's existence shows that its step is done."""
    partial = path.with_name(f"{path.name}.partial")
    partial.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return partial.replace(path)


def spread(lines: list[str], count: int) -> list[str]:
    """`count` lines at even distances, which cover more documents than the first `count` would."""
    count = min(count, len(lines))
    return [lines[at * len(lines) // count] for at in range(count)]


def tokenized(texts: Path, work: Path, name: str) -> list[Words]:
    """The lower-case `13a` tokens of a file in `texts`, which are also written to `work`."""
    if not (work / name).exists():
        tokenizer = BLEU().tokenizer
        write_lines(work / name, (tokenizer(line.lower()) for line in read_lines(texts / name)))
    return [tuple(line.split()) for line in read_lines(work / name)]


def format_links(links: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{j}-{i}" for j, i in links)


def parse_links(line: str) -> Links:
    return tuple((int(j), int(i)) for j, i in (link.split("-") for link in line.split()))
