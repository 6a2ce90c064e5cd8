"""Extended translation models (Guta et al., WMT 2015), for a host's phrase-based decoder."""

import ctypes
from collections.abc import Iterable
from typing import NamedTuple

from . import _ffi
from . import _native as c
from ._resource import Resource

WordLinks = Iterable[tuple[int, int]]


class EtmScores(NamedTuple):
    """The four features, as natural logarithms. The reverse ones have the languages swapped."""

    eitm: float
    edtm: float
    eitm_reverse: float
    edtm_reverse: float


class EtmState(NamedTuple):
    """What a hypothesis remembers; `EtmState()` before the first phrase. Those with equal ones may be recombined."""

    opaque: bytes = bytes(c.tw_etm_state())


class Etm(Resource[c.tw_etm]):
    """A file that `termweave etm train` wrote. Links join white-space words, each counted from 0."""

    def __init__(self, path: _ffi.Text) -> None:
        super().__init__(c.tw_etm_open(path))

    def score(self, source: str, target: str, links: WordLinks) -> EtmScores:
        """Scores a whole sentence pair."""
        return _scores(c.tw_etm_score(self._handle, source, target, *_links(links)))


class EtmPhrase(Resource[c.tw_etm_phrase]):
    """A phrase pair, for use in any sentence. Its links number the words of the phrase."""

    def __init__(self, etm: Etm, source: str, target: str, links: WordLinks) -> None:
        super().__init__(c.tw_etm_phrase_new(Etm._handle_of(etm), source, target, *_links(links)))

    def estimate(self) -> EtmScores:
        """Its scores without any context, for future costs."""
        return _scores(c.tw_etm_phrase_estimate(self._handle))


class EtmSentence(Resource[c.tw_etm_sentence]):
    """A source sentence being decoded."""

    def __init__(self, etm: Etm, source: str) -> None:
        super().__init__(c.tw_etm_sentence_new(Etm._handle_of(etm), source))

    def extend(self, state: EtmState, phrase: EtmPhrase, start: int) -> tuple[EtmScores, EtmState]:
        """What the phrase adds after `state` with its source side at word `start`, and the state after it."""
        step = c.tw_etm_sentence_extend(self._handle, _state(state), EtmPhrase._handle_of(phrase), start)
        return _scores(step.scores), EtmState(bytes(step.state))

    def finish(self, state: EtmState) -> EtmScores:
        """Scores the end of the sentence. Add it once, when a hypothesis covers the whole source."""
        return _scores(c.tw_etm_sentence_finish(self._handle, _state(state)))


def _links(links: WordLinks) -> "tuple[ctypes.Array[c.tw_word_link], int]":
    made = [c.tw_word_link(_ffi.size(source, "link"), _ffi.size(target, "link")) for source, target in links]
    return _ffi.array(c.tw_word_link, made), len(made)


def _state(state: EtmState) -> c.tw_etm_state:
    return c.tw_etm_state.from_buffer_copy(state.opaque)


def _scores(scores: c.tw_etm_scores) -> EtmScores:
    return EtmScores(scores.eitm, scores.edtm, scores.eitm_reverse, scores.edtm_reverse)
