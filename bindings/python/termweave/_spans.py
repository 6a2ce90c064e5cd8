"""Spans, and the way between the library's bytes and Python's characters."""

import functools
import itertools
from typing import NamedTuple

from . import _ffi
from . import _native as c
from .errors import InvalidArgumentError

_STARTS_CHARACTER = bytes(byte & 0xC0 != 0x80 for byte in range(256))


class Span(NamedTuple):
    """A range of characters or tokens, end exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        """That part of the text."""
        return text[self.start : self.end]


class Link(NamedTuple):
    """A source word and a target word that translate each other."""

    source: Span
    target: Span


class Offsets:
    def __init__(self, text: str) -> None:
        self.text = text

    def characters(self, span: c.tw_span) -> Span:
        return Span(self._characters_before[span.start], self._characters_before[span.end])

    def in_bytes(self, span: tuple[int, int]) -> c.tw_span:
        start, end = span
        if not 0 <= start <= end <= len(self.text):
            raise InvalidArgumentError(f"{start} to {end} is no span of a text of {len(self.text)} characters")
        return c.tw_span(len(self.text[:start].encode()), len(self.text[:end].encode()))

    @functools.cached_property
    def _characters_before(self) -> range | list[int]:
        if self.text.isascii():
            return range(len(self.text) + 1)
        return list(itertools.accumulate(self.text.encode().translate(_STARTS_CHARACTER), initial=0))


def native_span(span: tuple[int, int], name: str) -> c.tw_span:
    start, end = span
    return c.tw_span(_ffi.size(start, name), _ffi.size(end, name))


def read_links(links: c.tw_links, source: Offsets, target: Offsets) -> tuple[Link, ...]:
    read = (c.tw_links_get(links, index) for index in range(c.tw_links_count(links)))
    return tuple(Link(source.characters(link.source), target.characters(link.target)) for link in read)
