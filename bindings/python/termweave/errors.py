"""One exception for each status of the library."""

from .choices import Status


class Error(Exception):
    """Any failure of termweave."""


class InvalidArgumentError(Error, ValueError):
    """An argument is out of range, empty or contradicts another."""


class LimitExceededError(Error):
    """A documented limit was passed."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class InvalidDataError(Error, ValueError):
    """A file or text is truncated, corrupt or malformed."""


class NewerFormatError(Error):
    """A file was written by a later release."""


class UnsupportedError(Error):
    """A language pair, architecture, format or method is not offered."""


class RuntimeUnavailableError(Error):
    """ONNX Runtime is missing or too old."""


class DeviceUnavailableError(Error):
    """The device that was asked for cannot be used."""


class InferenceError(Error):
    """ONNX Runtime failed while it ran a graph."""


class CancelledError(Error):
    """The call's `Cancellation` stopped it."""


class TimedOutError(Error, TimeoutError):
    """The call's timeout passed."""


class InternalError(Error):
    """A fault in termweave itself. Please report it."""


class FetchError(Error):
    """The command could not fetch a model."""


_OF_STATUS: dict[Status, type[Error]] = {
    "invalid_argument": InvalidArgumentError,
    "limit_exceeded": LimitExceededError,
    "io": FileError,
    "invalid_data": InvalidDataError,
    "newer_format": NewerFormatError,
    "unsupported": UnsupportedError,
    "runtime_unavailable": RuntimeUnavailableError,
    "device_unavailable": DeviceUnavailableError,
    "inference": InferenceError,
    "cancelled": CancelledError,
    "timed_out": TimedOutError,
    "internal": InternalError,
}
