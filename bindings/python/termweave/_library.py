"""What concerns the whole process: the version, and the library's messages, which go to `logging`."""

import atexit
import logging

from . import _ffi
from . import _native as c

_LEVELS = {"info": logging.INFO, "warning": logging.WARNING, "error": logging.ERROR}
_logger = logging.getLogger("termweave")


def _log(_user_data: object, level: int, message: c.tw_text) -> None:
    _logger.log(_LEVELS[_ffi.word_of(c.tw_log_level, level)], bytes(message).decode())


if c.tw_abi_version() != c.TW_ABI_VERSION:
    raise ImportError(f"the library in {_ffi.FOLDER} has ABI {c.tw_abi_version()}, not {c.TW_ABI_VERSION}")

version = c.tw_version()

_logger.addHandler(logging.NullHandler())
_callback = c.tw_log_callback(_log)
c.tw_set_log_callback(_callback, None)
atexit.register(c.tw_set_log_callback, None, None)
