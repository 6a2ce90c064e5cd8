"""A loaded model, and all that takes one."""

import ctypes
from collections.abc import Iterable
from typing import Annotated, NamedTuple, Self, TypedDict, Unpack

from . import _ffi, _files, _options, choices
from . import _native as c
from ._calls import Call, Cancellation, call_for, run
from ._file_content import File
from ._files import FileOptions, FileResult
from ._request import RequestOptions, native_request
from ._resource import Resource
from ._spans import Link, Offsets, read_links
from ._translation import Translation, read_translation
from .errors import CancelledError, Error


class ModelOptions(TypedDict, total=False):
    """How a model is loaded and run. `threads` are those of one call, and `runtime` is another ONNX Runtime."""

    device: Annotated[choices.Device, c.tw_options_set_device]
    device_id: Annotated[int, c.tw_options_set_device_id]
    device_memory_limit: Annotated[int, c.tw_options_set_device_memory_limit]
    precision: Annotated[choices.Precision, c.tw_options_set_precision]
    quality: Annotated[choices.Quality, c.tw_options_set_quality]
    exact: Annotated[bool, c.tw_options_set_exact]
    threads: Annotated[int, c.tw_options_set_threads]
    batch_size: Annotated[int, c.tw_options_set_batch_size]
    runtime: Annotated[_ffi.Text, c.tw_options_set_runtime]


class Likelihood(NamedTuple):
    """A translation's log-probability, and the number of tokens, with EOS, that it is summed over."""

    log_probability: float
    tokens: int


class Model(Resource[c.tw_model]):
    """A loaded model. Any number of threads may use it at once."""

    def __init__(self, folder: _ffi.Text, **options: Unpack[ModelOptions]) -> None:
        """Loads a model folder, without touching the network. `fetch` gives the folder for a name."""
        made = _native_options(options)
        super().__init__(Call().run(lambda: c.tw_model_load(folder, made)))

    @classmethod
    def cached(cls, from_: str, to: str, **options: Unpack[ModelOptions]) -> Self:
        """Loads the model for two languages and a `quality` from the cache, where `fetch` has put it."""
        made, model = _native_options(options), cls.__new__(cls)
        Resource.__init__(model, Call().run(lambda: c.tw_model_load_cached(from_, to, made)))
        return model

    @classmethod
    def through_english(cls, first: _ffi.Text, second: _ffi.Text, **options: Unpack[ModelOptions]) -> Self:
        """Loads two model folders that translate through English: the first into it, and the second out of it."""
        made, model = _native_options(options), cls.__new__(cls)
        Resource.__init__(model, Call().run(lambda: c.tw_model_load_through_english(first, second, made)))
        return model

    @property
    def device(self) -> choices.Device:
        """The device in use."""
        return c.tw_model_device(self._handle)

    @property
    def precision(self) -> choices.Precision:
        """The number format in use."""
        return c.tw_model_precision(self._handle)

    def check_languages(self, from_: str, to: str) -> None:
        """Raises `UnsupportedError`, which lists the model's pairs, unless this is one."""
        c.tw_model_check_languages(self._handle, from_, to)

    def translate(
        self,
        text: str,
        from_: str,
        to: str,
        *,
        cancellation: Cancellation | None = None,
        **options: Unpack[RequestOptions],
    ) -> Translation:
        """Translates a text between two languages, given by codes such as `en` and `de`."""
        call, source = call_for(len(text), cancellation, options.get("progress")), Offsets(text)
        request = native_request(source, from_, to, options, call)
        return read_translation(run(call, c.tw_translate, self._handle, request), source, options)

    def translate_batch(
        self,
        texts: Iterable[str | tuple[str, RequestOptions]],
        from_: str,
        to: str,
        *,
        cancellation: Cancellation | None = None,
        **options: Unpack[RequestOptions],
    ) -> list[Translation | Error]:
        """Translates texts together, which is faster and changes no result. One that fails gives its error.

        A text may come with options of its own, which replace the common ones of the same name.
        """
        if isinstance(texts, str):
            raise TypeError("`texts` must be a list, not str")
        call = Call(cancellation)
        # A mistake in the common options is the caller's, and not one text's.
        native_request(None, from_, to, options | {"terms": ()}, call)
        outcomes: dict[int, Translation | Error] = {}
        accepted: dict[int, tuple[Offsets, RequestOptions, c.tw_request]] = {}
        for position, item in enumerate(texts):
            text, own = (item[0], options | item[1]) if isinstance(item, tuple) else (item, options)
            source = Offsets(text)
            try:
                accepted[position] = source, own, native_request(source, from_, to, own, call)
            except Error as failure:
                outcomes[position] = failure

        def translate() -> c.tw_batch:
            requests = _ffi.array(ctypes.c_void_p, [request for *_, request in accepted.values()])
            return c.tw_translate_batch(self._handle, requests, len(requests))

        batch = call.run(translate)
        for index, (position, (source, own, _)) in enumerate(accepted.items()):
            try:
                outcomes[position] = read_translation(c.tw_batch_get(batch, index), source, own)
            except CancelledError:
                raise
            except Error as failure:
                outcomes[position] = failure
        return [outcomes[position] for position in range(len(outcomes))]

    def translate_file(
        self,
        file: File,
        from_: str,
        to: str,
        *,
        cancellation: Cancellation | None = None,
        **options: Unpack[FileOptions],
    ) -> FileResult:
        """Translates the units of a file, given as a path or as bytes, that are missing or stale. It writes nothing."""
        return _files.process(c.tw_translate_file, self._handle, file, (from_, to), cancellation, options)

    def score(self, source: str, target: str, from_: str, to: str) -> Likelihood:
        """Scores a given translation of one sentence."""
        scored = c.tw_score(self._handle, from_, to, source, target)
        return Likelihood(scored.log_probability, scored.tokens)

    def align(
        self,
        source: str,
        target: str,
        from_: str,
        to: str,
        *,
        method: choices.AlignMethod = "best",
        spaced_words: bool = False,
        reverse: "Model | None" = None,
    ) -> tuple[Link, ...]:
        """Aligns a sentence with a given translation.

        Punctuation is split off unless `spaced_words`. The links of a `reverse` model are merged in.
        """
        links = c.tw_align(self._handle, _optional(reverse), from_, to, source, target, method, spaced_words)
        return read_links(links, Offsets(source), Offsets(target))


def check_file(
    file: File,
    from_: str,
    to: str,
    *,
    model: Model | None = None,
    cancellation: Cancellation | None = None,
    **options: Unpack[FileOptions],
) -> FileResult:
    """Checks a bilingual file, or a source file against `translated`. Each unit's translation has the findings.

    With a model, it also tells what stands in a missing term's place, and can `fix` that.
    """
    return _files.process(c.tw_check_file, _optional(model), file, (from_, to), cancellation, options)


def import_checkpoint(checkpoint: _ffi.Text, folder: _ffi.Text, **options: Unpack[ModelOptions]) -> None:
    """Makes a model folder, which must not exist or be empty, from a Hugging Face checkpoint on disk."""
    made = _native_options(options)
    Call().run(lambda: c.tw_import(checkpoint, folder, made))


def _native_options(options: ModelOptions) -> c.tw_options:
    made = c.tw_options_new()
    _options.apply(ModelOptions, made, options)
    return made


def _optional(model: Model | None) -> c.tw_model | None:
    return None if model is None else Model._handle_of(model)
