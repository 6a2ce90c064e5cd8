"""The options of a translation."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Annotated, TypedDict

from . import _native as c
from . import _options, choices
from ._calls import Call
from ._glossary import Glossary
from ._memory import Memory
from ._options import each
from ._spans import Offsets
from ._term import Term, native_term
from .errors import InvalidArgumentError


def _add_glossary(request: c.tw_request, glossary: Glossary) -> None:
    c.tw_request_add_glossary(request, Glossary._handle_of(glossary))


def _add_memory(request: c.tw_request, memory: Memory) -> None:
    c.tw_request_add_memory(request, Memory._handle_of(memory))


def _set_timeout(request: c.tw_request, seconds: float) -> None:
    if not 0 <= seconds < math.inf:
        raise InvalidArgumentError(f"`timeout` is {seconds}, but must be a number of seconds from 0 on")
    c.tw_request_set_timeout(request, math.ceil(seconds * 1000))


class RequestOptions(TypedDict, total=False):
    """`timeout` is in seconds. `progress(done, total)` runs on other threads, and what it raises ends the call."""

    terms: Mapping[str, str] | Collection[Term]
    glossaries: Annotated[Sequence[Glossary], each(_add_glossary)]
    memories: Annotated[Sequence[Memory], each(_add_memory)]
    forbid: Annotated[Collection[str], each(c.tw_request_forbid)]
    keep: Annotated[Collection[str], each(c.tw_request_keep)]
    prefix: Annotated[str, c.tw_request_set_prefix]
    kind: Annotated[choices.TextKind, c.tw_request_set_kind]
    context: Annotated[str, c.tw_request_set_context]
    formality: Annotated[choices.Formality, c.tw_request_set_formality]
    max_length: Annotated[int, c.tw_request_set_max_length]
    method: Annotated[choices.Method, c.tw_request_set_method]
    beam: Annotated[int, c.tw_request_set_beam]
    n_best: Annotated[int, c.tw_request_set_n_best]
    split: Annotated[choices.Split, c.tw_request_set_split]
    inflect: Annotated[choices.Inflect, c.tw_request_set_inflect]
    markup: Annotated[choices.Markup, c.tw_request_set_markup]
    message_format: Annotated[choices.MessageFormat, c.tw_request_set_message_format]
    alignment: Annotated[bool, c.tw_request_set_alignment]
    timeout: Annotated[float, _set_timeout]
    progress: Callable[[int, int], object]


def native_request(
    text: Offsets | None, from_: str, to: str, options: RequestOptions, call: Call | None
) -> c.tw_request:
    """`text` is None for a file."""
    request = c.tw_request_new(from_, to, "" if text is None else text.text)
    if options:
        _options.apply(RequestOptions, request, options)
        if (terms := options.get("terms")) is not None:
            _add_terms(request, terms, text)
    if call is not None:
        call.attach(request, options.get("progress"))
    return request


def _add_terms(request: c.tw_request, terms: Mapping[str, str] | Collection[Term], text: Offsets | None) -> None:
    if isinstance(terms, Mapping):
        for source, target in terms.items():
            c.tw_request_add_term(request, source, target)
    else:
        for term in _options.listed(terms):
            c.tw_request_add_entry(request, native_term(term, text))
