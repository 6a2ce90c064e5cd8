"""The base of the classes that hold native memory."""

from typing import Generic, Self, TypeVar

from ._ffi import Handle
from .errors import InvalidArgumentError

H = TypeVar("H", bound=Handle)


class Resource(Generic[H]):
    def __init__(self, handle: H) -> None:
        self._open: H | None = handle

    def close(self) -> None:
        """Frees its memory as soon as the calls under way have returned. Dropping it does the same."""
        self._open = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @classmethod
    def _handle_of(cls, resource: "Resource[H]") -> H:
        """For an argument. The library cannot tell one kind of handle from another."""
        if not isinstance(resource, cls):
            raise TypeError(f"expected {cls.__name__}, not {type(resource).__name__}")
        return resource._handle

    @property
    def _handle(self) -> H:
        if (handle := self._open) is None:
            raise InvalidArgumentError(f"the {type(self).__name__} is closed")
        return handle
