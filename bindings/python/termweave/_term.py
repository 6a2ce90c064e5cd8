"""Terms, and the grammar of their targets."""

from collections.abc import Mapping
from typing import Annotated, TypedDict, Unpack

from . import _native as c
from . import _options, choices
from ._spans import Offsets
from .errors import InvalidArgumentError


def _set_forms(term: c.tw_term, forms: Mapping[str, str]) -> None:
    for name, text in forms.items():
        c.tw_term_set_form(term, name, text)


class TargetOptions(TypedDict, total=False):
    """What is not given is looked up or guessed. `forms` are named as `plural` and `genitive` are."""

    gender: Annotated[choices.Gender, c.tw_term_set_gender]
    forms: Annotated[Mapping[str, str], _set_forms]
    plural_only: Annotated[bool, c.tw_term_set_plural_only]
    invariable: Annotated[bool, c.tw_term_set_invariable]


class TermOptions(TypedDict, total=False):
    """`source_span` pins the term to one occurrence. A term that is not `required` is only preferred."""

    id: Annotated[str, c.tw_term_set_id]
    case_sensitive: Annotated[bool, c.tw_term_set_case_sensitive]
    stemmed: Annotated[bool, c.tw_term_set_stemmed]
    required: Annotated[bool, c.tw_term_set_required]
    part_of_speech: Annotated[choices.PartOfSpeech, c.tw_term_set_part_of_speech]
    source_span: tuple[int, int]


class Target:
    """A term's target with its grammar."""

    def __init__(self, text: str, **options: Unpack[TargetOptions]) -> None:
        self._text, self._options = text, options


class Term:
    """A source word or phrase, and the targets among which the model chooses. Without any, it is copied."""

    def __init__(self, source: str, *targets: str | Target, **options: Unpack[TermOptions]) -> None:
        self._source, self._options = source, options
        self._targets = [target if isinstance(target, Target) else Target(target) for target in targets]


def native_term(term: Term, text: Offsets | None) -> c.tw_term:
    """`text` is None in a glossary and for a file."""
    if not isinstance(term, Term):
        raise TypeError(f"expected Term, not {type(term).__name__}")
    source, targets = term._source, term._targets
    made = c.tw_term_new(source, targets[0]._text) if targets else c.tw_term_new_untranslated(source)
    for index, target in enumerate(targets):
        if index:
            c.tw_term_add_target(made, target._text)
        _options.apply(TargetOptions, made, target._options)
    _options.apply(TermOptions, made, term._options)
    if (span := term._options.get("source_span")) is not None:
        if text is None:
            raise InvalidArgumentError(f"`{source}` has a source span, but no one text that it could be in")
        c.tw_term_set_source_span(made, text.in_bytes(span))
    return made
