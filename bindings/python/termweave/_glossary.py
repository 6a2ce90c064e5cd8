"""Glossaries."""

import ctypes
from collections.abc import Iterable, Mapping
from typing import Annotated, Self, TypedDict, Unpack

from . import _ffi, _options
from . import _native as c
from ._resource import Resource
from ._term import Term, native_term


class GlossaryOptions(TypedDict, total=False):
    """How a glossary is read. The last three hold for the entries that do not say."""

    name: Annotated[str, c.tw_glossary_options_set_name]
    encoding: Annotated[str, c.tw_glossary_options_set_encoding]
    separator: Annotated[str, c.tw_glossary_options_set_separator]
    forbid_deprecated: Annotated[bool, c.tw_glossary_options_set_forbid_deprecated]
    case_sensitive: Annotated[bool, c.tw_glossary_options_set_case_sensitive]
    stemmed: Annotated[bool, c.tw_glossary_options_set_stemmed]
    required: Annotated[bool, c.tw_glossary_options_set_required]


class Glossary(Resource[c.tw_glossary]):
    """The terms of one language pair. Any number of threads may use it."""

    def __init__(self, handle: c.tw_glossary) -> None:
        """Use one of the class methods."""
        if not isinstance(handle, c.tw_glossary):
            raise TypeError("make a Glossary with from_file, from_bytes or from_terms")
        super().__init__(handle)
        self.pairs = c.tw_glossary_count(handle, "pairs")
        """Pairs of a source and a target."""
        self.entries = c.tw_glossary_count(handle, "entries")
        """Entries with a term in both languages."""
        self.skipped = c.tw_glossary_count(handle, "skipped")
        """Entries without a term in one of the languages."""
        self.duplicates = c.tw_glossary_count(handle, "duplicates")
        """Pairs left out because they repeat an earlier one."""
        self.deprecated = c.tw_glossary_count(handle, "deprecated")
        """Pairs left out because they are deprecated."""
        self.warnings = tuple(c.tw_glossary_warning(handle, n) for n in range(c.tw_glossary_count(handle, "warnings")))
        """Guesses and skipped lines."""

    @classmethod
    def from_file(cls, path: _ffi.Text, from_: str, to: str, **options: Unpack[GlossaryOptions]) -> Self:
        """Reads a TBX, CSV or TSV file."""
        return cls(c.tw_glossary_from_file(path, _native_options(from_, to, options)))

    @classmethod
    def from_bytes(cls, data: bytes, from_: str, to: str, **options: Unpack[GlossaryOptions]) -> Self:
        """Reads the bytes of such a file, in any encoding."""
        return cls(c.tw_glossary_from_bytes(*_ffi.sized(data), _native_options(from_, to, options)))

    @classmethod
    def from_terms(
        cls, terms: Mapping[str, str] | Iterable[Term], from_: str, to: str, **options: Unpack[GlossaryOptions]
    ) -> Self:
        """Takes terms, or targets by their sources."""
        given = (Term(*pair) for pair in terms.items()) if isinstance(terms, Mapping) else terms
        made = [native_term(term, None) for term in given]
        pointers = _ffi.array(ctypes.c_void_p, made)
        return cls(c.tw_glossary_from_terms(pointers, len(made), _native_options(from_, to, options)))


def _native_options(from_: str, to: str, options: GlossaryOptions) -> c.tw_glossary_options:
    made = c.tw_glossary_options_new(from_, to)
    _options.apply(GlossaryOptions, made, options)
    return made
