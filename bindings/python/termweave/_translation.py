"""The result of a translation, as plain values that outlive the model."""

from dataclasses import dataclass

from . import _native as c
from . import choices
from ._request import RequestOptions
from ._spans import Link, Offsets, Span, read_links


@dataclass(frozen=True, kw_only=True)
class TermReport:
    """What became of one occurrence of a term."""

    status: choices.TermStatus
    source: str
    target: str
    """The candidate that was applied, or else the first."""
    written: str
    """The form in the translation; empty unless the term was applied."""
    origin: str
    """`request`, or the glossary's name."""
    id: str
    source_span: Span | None
    target_span: Span | None


@dataclass(frozen=True, kw_only=True)
class Hypothesis:
    """One of the best translations."""

    text: str
    score: float
    """The mean log-probability per token."""
    confidence: float
    """From 0 to 1: how likely it is that it is not among the model's worst translations."""
    terms: tuple[TermReport, ...]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """Something that a reader should check. Codes never change, but later releases may add some."""

    code: str
    message: str
    source_span: Span
    target_span: Span


@dataclass(frozen=True, kw_only=True)
class Match:
    """A unit of a translation memory."""

    score: int
    """From 0 to 100. Only the same text scores 100."""
    source: str
    target: str
    origin: str
    id: str
    source_span: Span
    is_reused: bool
    """Whether the translation is the stored one, with at most its numbers, placeholders and tags exchanged."""


@dataclass(frozen=True, kw_only=True)
class Translation(Hypothesis):
    """The best translation, and what else was found."""

    n_best: tuple[Hypothesis, ...]
    """All translations, the best first."""
    findings: tuple[Finding, ...]
    links: tuple[Link, ...]
    """Word links, if `alignment` was asked for."""
    matches: tuple[Match, ...]


def read_translation(result: c.tw_translation, source: Offsets, options: RequestOptions) -> Translation:
    """Each native call adds to the time of a short text, so it asks only for what the `options` can bring about."""
    best = _hypothesis(result, 0, source)
    ranks = range(1, c.tw_translation_count(result) if "n_best" in options else 1)
    findings, matches = c.tw_translation_warning_count(result), c.tw_translation_match_count(result)
    target = Offsets(best.text)
    return Translation(
        text=best.text,
        score=best.score,
        confidence=best.confidence,
        terms=best.terms,
        n_best=(best, *[_hypothesis(result, rank, source) for rank in ranks]) if ranks else (best,),
        findings=tuple(_finding(result, n, source, target) for n in range(findings)) if findings else (),
        links=read_links(c.tw_translation_links(result), source, target) if options.get("alignment") else (),
        matches=tuple(_match(result, n, source) for n in range(matches)) if matches else (),
    )


def _hypothesis(result: c.tw_translation, rank: int, source: Offsets) -> Hypothesis:
    target, terms = Offsets(c.tw_translation_text(result, rank)), c.tw_translation_term_count(result, rank)
    return Hypothesis(
        text=target.text,
        score=c.tw_translation_score(result, rank),
        confidence=c.tw_translation_confidence(result, rank),
        terms=tuple(_term((result, rank, n), source, target) for n in range(terms)) if terms else (),
    )


def _term(row: tuple[c.tw_translation, int, int], source: Offsets, target: Offsets) -> TermReport:
    status = c.tw_translation_term_status(*row)
    return TermReport(
        status=status,
        source=c.tw_translation_term_text(*row, "source"),
        target=c.tw_translation_term_text(*row, "target"),
        written=c.tw_translation_term_text(*row, "written"),
        origin=c.tw_translation_term_text(*row, "origin"),
        id=c.tw_translation_term_text(*row, "id"),
        source_span=source.characters(c.tw_translation_term_source_span(*row)) if status != "not_in_source" else None,
        target_span=target.characters(c.tw_translation_term_target_span(*row)) if status == "applied" else None,
    )


def _finding(result: c.tw_translation, index: int, source: Offsets, target: Offsets) -> Finding:
    return Finding(
        code=c.tw_translation_warning_code(result, index),
        message=c.tw_translation_warning(result, index),
        source_span=source.characters(c.tw_translation_warning_source_span(result, index)),
        target_span=target.characters(c.tw_translation_warning_target_span(result, index)),
    )


def _match(result: c.tw_translation, index: int, source: Offsets) -> Match:
    return Match(
        score=c.tw_translation_match_score(result, index),
        source=c.tw_translation_match_text(result, index, "source"),
        target=c.tw_translation_match_text(result, index, "target"),
        origin=c.tw_translation_match_text(result, index, "origin"),
        id=c.tw_translation_match_text(result, index, "id"),
        source_span=source.characters(c.tw_translation_match_source_span(result, index)),
        is_reused=c.tw_translation_match_is_reused(result, index),
    )
