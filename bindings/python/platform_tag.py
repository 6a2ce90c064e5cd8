"""Tags the wheel for any Python 3, since ctypes needs no Python ABI, and for the platform of its libraries."""

import os
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PlatformTag(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_data.update(pure_python=False, tag=f"py3-none-{os.environ['WHEEL_PLATFORM']}")
