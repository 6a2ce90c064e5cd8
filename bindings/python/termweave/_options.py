"""Keyword options. Each is a line of a TypedDict: `name: Annotated[type, the function that sets it]`."""

import functools
from collections.abc import Callable, Collection, Mapping
from typing import Any, get_type_hints

Setter = Callable[[Any, Any], None]


def apply(kind: type, handle: object, options: Mapping[str, Any]) -> None:
    """An option that is None keeps its default. One without a function is left to the caller."""
    known = _setters(kind)
    for name, value in options.items():
        if name not in known:
            raise TypeError(f"`{name}` is no option; these are: {', '.join(known)}")
        if value is not None:
            for setter in known[name]:
                try:
                    setter(handle, value)
                except Exception as failure:
                    failure.add_note(f"in the option `{name}`")
                    raise


def each(add: Setter) -> Setter:
    def add_all(handle: object, values: Collection[object]) -> None:
        for value in listed(values):
            add(handle, value)

    return add_all


def listed(values: Collection[Any]) -> Collection[Any]:
    """Refuses a str, which would be taken letter by letter, and an iterator, which a second use would find empty."""
    if isinstance(values, str) or not isinstance(values, Collection):
        raise TypeError(f"expected a list, not {type(values).__name__}")
    return values


@functools.cache
def _setters(kind: type) -> dict[str, tuple[Setter, ...]]:
    return {name: getattr(hint, "__metadata__", ()) for name, hint in get_type_hints(kind, include_extras=True).items()}
