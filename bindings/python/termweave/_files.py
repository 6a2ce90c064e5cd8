"""Localization files."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, cast

from . import _ffi, _options, choices
from . import _native as c
from ._calls import Cancellation, call_for, run
from ._file_content import File, FileContent, new_options, read
from ._request import RequestOptions, native_request
from ._spans import Offsets
from ._translation import Translation, read_translation


class _OwnOptions(FileContent, total=False):
    overwrite: Annotated[bool, c.tw_file_options_set_overwrite]
    fix: Annotated[bool, c.tw_file_options_set_fix]
    lexicons: Annotated[_ffi.Text, c.tw_file_options_set_lexicons]


class FileOptions(_OwnOptions, RequestOptions):
    """How a file is translated or checked."""


@dataclass(frozen=True, kw_only=True)
class Unit:
    """A text of a file. Each plural form and each segment is one."""

    id: str
    source: str
    line: int
    """Its line in the result's data, from 1, or 0 if that lacks it."""
    status: choices.UnitStatus
    translation: Translation
    previous_source: str | None
    """What the source was, if it has changed since the last translation."""
    previous_text: str | None
    """A person's translation that stood here before, and is now in a note or the record."""


@dataclass(frozen=True, kw_only=True)
class FileResult:
    """A file after translating or checking."""

    data: bytes
    """The file with its translations, in its own encoding."""
    units: tuple[Unit, ...]
    warnings: tuple[str, ...]
    """What concerns the whole file."""
    record: bytes
    """To be stored with the file, and given to the next call as `record`."""


def process(
    function: Callable[[c.tw_model | None, bytes, int, c.tw_request, c.tw_file_options], c.tw_file_result],
    model: c.tw_model | None,
    file: File,
    languages: tuple[str, str],
    cancellation: Cancellation | None,
    options: FileOptions,
) -> FileResult:
    content, length = read(file)
    own = {name: value for name, value in options.items() if name in _OwnOptions.__optional_keys__}
    made = new_options(file, options)
    _options.apply(_OwnOptions, made, own)
    call = call_for(length, cancellation, options.get("progress"))
    others = cast(RequestOptions, {name: value for name, value in options.items() if name not in own})
    request = native_request(None, *languages, others, call)
    result = run(call, function, model, content, length, request, made)
    return FileResult(
        data=c.tw_file_result_bytes(result),
        record=c.tw_file_result_record_bytes(result),
        units=tuple(_unit(result, n, others) for n in range(c.tw_file_result_unit_count(result))),
        warnings=tuple(c.tw_file_result_warning(result, n) for n in range(c.tw_file_result_warning_count(result))),
    )


def _unit(result: c.tw_file_result, index: int, options: RequestOptions) -> Unit:
    source = c.tw_file_result_unit_text(result, index, "source")
    return Unit(
        id=c.tw_file_result_unit_text(result, index, "id"),
        source=source,
        previous_source=c.tw_file_result_unit_text(result, index, "previous_source") or None,
        previous_text=c.tw_file_result_unit_text(result, index, "previous_text") or None,
        line=c.tw_file_result_unit_line(result, index),
        status=c.tw_file_result_unit_status(result, index),
        translation=read_translation(c.tw_file_result_unit_translation(result, index), Offsets(source), options),
    )
