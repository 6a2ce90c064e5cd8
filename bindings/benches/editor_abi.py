"""The step-by-step Editor of termweave.h, through ctypes."""

import ctypes
from collections.abc import Sequence
from ctypes import byref, c_bool, c_char_p, c_size_t, c_uint32, c_void_p
from pathlib import Path

METHODS = {"guided": 0, "eam-output": 1}


class Text(ctypes.Structure):
    _fields_ = [("data", c_char_p), ("length", c_size_t)]


class Span(ctypes.Structure):
    _fields_ = [("start", c_size_t), ("end", c_size_t)]


class Tokens(ctypes.Structure):
    _fields_ = [("ids", ctypes.POINTER(c_uint32)), ("count", c_size_t)]


class Vocabulary:
    """The library, with a vocabulary of pieces and whether each starts a word. It lasts as long as the process."""

    def __init__(self, library: Path, pieces: Sequence[tuple[bytes, bool]], end: int) -> None:
        self.library, self.handle, self.size = ctypes.CDLL(str(library)), c_void_p(), c_size_t(len(pieces))
        self.library.tw_last_error.restype = c_char_p
        texts = (Text * len(pieces))(*(Text(piece, len(piece)) for piece, _ in pieces))
        starts = (c_bool * len(pieces))(*(starts_word for _, starts_word in pieces))
        self.call("tw_vocabulary_new", texts, starts, self.size, c_uint32(end), byref(self.handle))

    def call(self, function: str, *arguments: object) -> None:
        if self.library[function](*arguments) != 0:
            raise RuntimeError(self.library.tw_last_error().decode())


class Editor:
    def __init__(self, vocabulary: Vocabulary, method: str, source_length: int, text: range, limit: int) -> None:
        self.vocabulary, self.handle, self.source_length = vocabulary, c_void_p(), c_size_t(source_length)
        settings = c_uint32(METHODS[method]), self.source_length, Span(text.start, text.stop)
        vocabulary.call("tw_editor_new", vocabulary.handle, *settings, byref(self.handle))
        vocabulary.call("tw_editor_set_length_limit", self.handle, c_size_t(limit))

    def add_constraint(self, source: range, tokens: Sequence[int]) -> None:
        candidate, span = Tokens((c_uint32 * len(tokens))(*tokens), len(tokens)), Span(source.start, source.stop)
        self.vocabulary.call("tw_editor_add_constraint", self.handle, span, byref(candidate), c_size_t(1))

    def revise(self, hypothesis: int, ahead: int, behind: int, scores: int) -> None:
        """The last three are the addresses of float32 rows."""
        rows = c_void_p(ahead), c_void_p(behind), self.source_length, c_void_p(scores), self.vocabulary.size
        self.vocabulary.call("tw_editor_revise", self.handle, c_size_t(hypothesis), *rows)

    def advance(self, parents: Sequence[int], tokens: Sequence[int]) -> None:
        beam = (c_size_t * len(parents))(*parents), (c_uint32 * len(tokens))(*tokens), c_size_t(len(tokens))
        self.vocabulary.call("tw_editor_advance", self.handle, *beam)

    def close(self) -> None:
        self.vocabulary.library.tw_editor_free(self.handle)
