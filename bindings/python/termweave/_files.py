"""Localization files."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypedDict, cast

from . import _ffi, _options, choices
from . import _native as c
from ._calls import Call, Cancellation
from ._request import RequestOptions, native_request
from ._spans import Offsets
from ._translation import Translation, read_translation
from .errors import FileError, InvalidArgumentError

File = bytes | _ffi.Text


def _set_translated(options: c.tw_file_options, file: File) -> None:
    c.tw_file_options_set_translated(options, *_content(file))


class _OwnOptions(TypedDict, total=False):
    format: choices.FileFormat
    translated: Annotated[File, _set_translated]
    overwrite: Annotated[bool, c.tw_file_options_set_overwrite]
    fix: Annotated[bool, c.tw_file_options_set_fix]


class FileOptions(_OwnOptions, RequestOptions):
    """`format` is by default that of the path's extension. `translated` is the file's translation so far."""


@dataclass(frozen=True, kw_only=True)
class Unit:
    """A text of a file. Each plural form and each segment is one."""

    id: str
    source: str
    line: int
    """Its line in the result's data, from 1, or 0 if that lacks it."""
    status: choices.UnitStatus
    translation: Translation


@dataclass(frozen=True, kw_only=True)
class FileResult:
    """A file after translating or checking."""

    data: bytes
    """The file with its translations, in its own encoding."""
    units: tuple[Unit, ...]
    warnings: tuple[str, ...]
    """What concerns the whole file."""


def process(
    function: Callable[[c.tw_model | None, bytes, int, c.tw_request, c.tw_file_options], c.tw_file_result],
    model: c.tw_model | None,
    file: File,
    languages: tuple[str, str],
    cancellation: Cancellation | None,
    options: FileOptions,
) -> FileResult:
    content, length = _content(file)
    own = {name: value for name, value in options.items() if name in _OwnOptions.__optional_keys__}
    made = c.tw_file_options_new(options.get("format") or _format_of(file))
    _options.apply(_OwnOptions, made, own)
    call = Call(cancellation)
    others = cast(RequestOptions, {name: value for name, value in options.items() if name not in own})
    request = native_request(None, *languages, others, call)
    result = call.run(lambda: function(model, content, length, request, made))
    return FileResult(
        data=c.tw_file_result_bytes(result),
        units=tuple(_unit(result, n) for n in range(c.tw_file_result_unit_count(result))),
        warnings=tuple(c.tw_file_result_warning(result, n) for n in range(c.tw_file_result_warning_count(result))),
    )


def _content(file: File) -> tuple[bytes, int]:
    if isinstance(file, bytes):
        return _ffi.sized(file)
    try:
        return _ffi.sized(Path(file).read_bytes())
    except OSError as cause:
        raise FileError(f"cannot read {file}: {cause.strerror}") from cause


def _format_of(file: File) -> choices.FileFormat:
    if isinstance(file, bytes):
        raise InvalidArgumentError("a file that is given as bytes needs a `format`")
    return c.tw_file_format_of(file)


def _unit(result: c.tw_file_result, index: int) -> Unit:
    source = c.tw_file_result_unit_text(result, index, "source")
    return Unit(
        id=c.tw_file_result_unit_text(result, index, "id"),
        source=source,
        line=c.tw_file_result_unit_line(result, index),
        status=c.tw_file_result_unit_status(result, index),
        translation=read_translation(c.tw_file_result_unit_translation(result, index), Offsets(source)),
    )
