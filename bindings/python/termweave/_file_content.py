"""A localization file and its translation, as paths or as bytes."""

from pathlib import Path
from typing import Annotated, TypedDict

from . import _ffi, choices
from . import _native as c
from .errors import FileError, InvalidArgumentError, LimitExceededError

File = bytes | _ffi.Text

# The library refuses a larger file, but only once it has been read.
_MAX_BYTES = 1 << 30


def _set_translated(options: c.tw_file_options, file: File) -> None:
    c.tw_file_options_set_translated(options, *read(file))


def _set_record(options: c.tw_file_options, file: File) -> None:
    c.tw_file_options_set_record(options, *read(file))


class FileContent(TypedDict, total=False):
    """`format` is by default that of the path. `translated` is the translation so far, and `record` came with it."""

    format: choices.FileFormat
    translated: Annotated[File, _set_translated]
    record: Annotated[File, _set_record]


def read(file: File) -> tuple[bytes, int]:
    if isinstance(file, bytes):
        return _ffi.sized(file)
    try:
        if Path(file).stat().st_size > _MAX_BYTES:
            raise LimitExceededError(f"{file} is larger than the limit of 1 GiB")
        return _ffi.sized(Path(file).read_bytes())
    except OSError as cause:
        raise FileError(f"cannot read {file}: {cause.strerror}") from cause


def new_options(file: File, options: FileContent) -> c.tw_file_options:
    """Makes options for the file's format."""
    if named := options.get("format"):
        return c.tw_file_options_new(named)
    if isinstance(file, bytes):
        raise InvalidArgumentError("a file that is given as bytes needs a `format`")
    return c.tw_file_options_new(c.tw_file_format_of(file))
