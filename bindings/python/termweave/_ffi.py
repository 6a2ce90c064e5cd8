"""Loads the library, and converts values for the generated `_native`. ctypes releases the GIL in every call."""

import ctypes
import operator
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar, NoReturn

from .choices import Status
from .errors import _OF_STATUS, Error, InvalidArgumentError

Text = str | os.PathLike[str]

# The library and the command find ONNX Runtime beside themselves.
FOLDER = Path(__file__).resolve().parent / "lib"
_FILE = {"win32": "termweave.dll", "darwin": "libtermweave.dylib"}.get(sys.platform, "libtermweave.so")
_LIBRARY = ctypes.CDLL(str(FOLDER / _FILE))


class Written(ctypes.Structure):
    """A text that the library gives, which need not end in a NUL."""

    _fields_ = [("data", ctypes.POINTER(ctypes.c_char)), ("length", ctypes.c_size_t)]


class tw_text(ctypes.Structure):
    """It keeps its bytes alive, and does not copy them."""

    _fields_ = [("data", ctypes.c_char_p), ("length", ctypes.c_size_t)]

    def __bytes__(self) -> bytes:
        return bytes(Written.from_buffer(self).data[: self.length])


class Handle(ctypes.c_void_p):
    """Freed with its last reference. A call holds one, so no other thread can free what it uses."""

    free: ClassVar[Callable[["Handle"], None]]

    def __del__(self) -> None:
        self.__class__.free(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError("what termweave has loaded cannot be pickled or copied; load it in each process")


def declare(name: str, result: Any, *parameters: Any) -> Any:
    function = _LIBRARY[name]
    function.restype, function.argtypes = result, parameters
    return function


def failure(status: int, message: str) -> Error:
    return _OF_STATUS.get(word_of(Status, status), Error)(message)


def lend(data: bytes) -> tw_text:
    return tw_text(data, len(data))


def sized(data: bytes) -> tuple[bytes, int]:
    """A file's content and its length. ctypes would take a str or an int for a pointer too."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"expected bytes, not {type(data).__name__}")
    content = bytes(data)
    return content, len(content)


def encode(value: Text, name: str) -> bytes:
    string = value if type(value) is str or not isinstance(value, os.PathLike) else os.fspath(value)
    if not isinstance(string, str):
        raise TypeError(f"`{name}` must be a str, not {type(string).__name__}")
    try:
        return string.encode()
    except UnicodeEncodeError as cause:
        raise InvalidArgumentError(f"`{name}` has a lone surrogate at character {cause.start}") from None


def text(value: Text, name: str) -> tw_text:
    data = encode(value, name)
    return tw_text(data, len(data))


def unsigned(kind: Any, value: int, name: str) -> int:
    """ctypes would silently wrap it around."""
    if type(value) is int and 0 <= value < 1 << 30:
        return value
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"`{name}` must be an int, not {type(value).__name__}") from None
    if kind(number).value != number:
        raise InvalidArgumentError(f"`{name}` is {number}, which is {'negative' if number < 0 else 'too large'}")
    return number


def flag(value: object, name: str) -> bool:
    """ctypes would take "false" for true."""
    if not isinstance(value, bool):
        raise TypeError(f"`{name}` must be a bool, not {type(value).__name__}")
    return value


def size(value: int, name: str) -> int:
    return unsigned(ctypes.c_size_t, value, name)


def array(kind: Any, items: Sequence[Any]) -> "ctypes.Array[Any]":
    """An array of handles does not keep them alive."""
    made: ctypes.Array[Any] = (kind * len(items))(*items)
    return made


def unsigned_array(kind: Any, values: Iterable[int], name: str) -> "ctypes.Array[Any]":
    return array(kind, [unsigned(kind, value, name) for value in values])


def number_of(choice: Any, word: str, name: str) -> int:
    words: tuple[str, ...] = choice.__args__
    if word not in words:
        raise InvalidArgumentError(f"`{name}` is {word!r}, but must be one of: {', '.join(words)}")
    return words.index(word)


def word_of(choice: Any, number: int) -> Any:
    return choice.__args__[number]
