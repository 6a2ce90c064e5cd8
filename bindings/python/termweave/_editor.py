"""The Editor, for a host with its own model and beam search. It needs no ONNX Runtime."""

import ctypes
import threading
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from . import _ffi, choices
from . import _native as c
from ._resource import Resource
from ._spans import Span, native_span
from .errors import InvalidArgumentError

# Anything with the buffer protocol, which has no type in Python 3.11.
Floats = Any


class Placement(NamedTuple):
    """Where the Editor wrote a constraint. Constraints and candidates count from 0, as they were given."""

    constraint: int
    candidate: int
    tokens: Span


class Vocabulary(Resource[c.tw_vocabulary]):
    """A host's target vocabulary. Any number of threads may use it."""

    def __init__(self, tokens: Sequence[tuple[bytes, bool]], end: int) -> None:
        """Each token is its bytes without any word mark, and whether a space stands before it. `end` is EOS."""
        pieces = _ffi.array(c.tw_text, [_ffi.lend(_ffi.sized(piece)[0]) for piece, _ in tokens])
        starts_word = _ffi.array(ctypes.c_bool, [starts for _, starts in tokens])
        super().__init__(c.tw_vocabulary_new(pieces, starts_word, len(pieces), end))


class Editor(Resource[c.tw_editor]):
    """The Editor of one sentence, which starts with the empty hypothesis 0.

    In each step, `revise` every hypothesis, choose among the finite scores, and tell `advance` what was chosen.
    """

    def __init__(
        self, vocabulary: Vocabulary, source_length: int, text: tuple[int, int], method: choices.Method = "guided"
    ) -> None:
        """Alignment rows have `source_length` weights, of which `text` are the sentence's own."""
        span = native_span(text, "text")
        super().__init__(c.tw_editor_new(Vocabulary._handle_of(vocabulary), method, source_length, span))
        # The library lets one thread use an editor at a time, and the GIL is not held in there.
        self._lock = threading.Lock()

    def add_constraint(self, source: tuple[int, int], *candidates: Iterable[int]) -> None:
        """Before the first step: adds a term for some source positions. A candidate is its tokens after a space."""
        ids = [_ffi.unsigned_array(ctypes.c_uint32, candidate, "token") for candidate in candidates]
        tokens = _ffi.array(c.tw_tokens, [c.tw_tokens(ctypes.addressof(each), len(each)) for each in ids])
        with self._lock:
            c.tw_editor_add_constraint(self._handle, native_span(source, "source"), tokens, len(tokens))

    def forbid(self, word: str) -> None:
        """Before the first step: bans a word or phrase as a whole word, in any letter case."""
        with self._lock:
            c.tw_editor_forbid(self._handle, word)

    def set_length_limit(self, tokens: int) -> None:
        """From this many target tokens on, only missing terms and EOS are offered."""
        with self._lock:
            c.tw_editor_set_length_limit(self._handle, tokens)

    def revise(
        self, hypothesis: int, scores: Floats, ahead: Iterable[float], behind: Iterable[float] | None = None
    ) -> None:
        """Rewrites next-token log-probabilities in place: a row of float32, such as NumPy's or an `array("f")`.

        `ahead` aligns the token to come with the source, and `behind` the token just read.
        """
        view = memoryview(scores)
        if view.format not in ("f", "<f") or view.ndim != 1 or view.readonly or not view.contiguous:
            raise TypeError("`scores` must be one writable, contiguous row of float32")
        row = (ctypes.c_float * len(view)).from_buffer(view)
        coming = _ffi.array(ctypes.c_float, list(ahead))
        read = None if behind is None else _ffi.array(ctypes.c_float, list(behind))
        if read is not None and len(read) != len(coming):
            raise InvalidArgumentError(f"`ahead` has {len(coming)} weights, but `behind` has {len(read)}")
        with self._lock:
            c.tw_editor_revise(self._handle, hypothesis, coming, read, len(coming), row, len(row))

    def may_end(self, hypothesis: int) -> bool:
        """Whether the last `revise` left EOS open to it."""
        with self._lock:
            return c.tw_editor_may_end(self._handle, hypothesis)

    def advance(self, beam: Iterable[tuple[int, int]]) -> None:
        """Replaces the beam. Each new hypothesis is an old one's number and a token. Leave out those that end."""
        moves = list(beam)
        parents = _ffi.unsigned_array(ctypes.c_size_t, (parent for parent, _ in moves), "parent")
        tokens = _ffi.unsigned_array(ctypes.c_uint32, (token for _, token in moves), "token")
        with self._lock:
            c.tw_editor_advance(self._handle, parents, tokens, len(moves))

    def placements(self, hypothesis: int) -> tuple[Placement, ...]:
        """The constraints that it has written whole, in their order."""
        with self._lock:
            count = c.tw_editor_placement_count(self._handle, hypothesis)
            read = [c.tw_editor_placement(self._handle, hypothesis, index) for index in range(count)]
        return tuple(Placement(one.constraint, one.candidate, Span(one.tokens.start, one.tokens.end)) for one in read)
