"""What a state holds, whatever its own `==` and `hash` say."""

import dataclasses
from collections.abc import Hashable, Mapping, Set
from enum import Enum
from functools import cached_property
from numbers import Number

MAX_DEPTH = 8


def snapshot(value: object, depth: int = MAX_DEPTH) -> Hashable:
    """An immutable deep copy, equal to another only if the contents are."""
    if value is None or isinstance(value, Number | Enum) or type(value) in (str, bytes):
        return value
    if depth == 0 or callable(value):
        return type(value).__name__
    parts: list[Hashable] = [
        (name, snapshot(getattr(value, name, None), depth - 1)) for name in _attributes(value)
    ]
    if isinstance(value, str):
        parts.append(value[:])
    elif isinstance(value, Mapping):
        parts.append(frozenset(snapshot(item, depth) for item in value.items()))
    elif isinstance(value, Set):
        parts.append(frozenset(snapshot(item, depth - 1) for item in value))
    elif isinstance(value, tuple | list):
        parts += [snapshot(item, depth - 1) for item in value]
    elif hasattr(value, "tobytes"):
        parts.append(value.tobytes())
    return tuple(parts) or repr(value)


def _attributes(value: object) -> list[str]:
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value)]
    kind = type(value)
    slots = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
    return [
        name
        for name in (*getattr(value, "__dict__", ()), *slots)
        if not name.startswith("__") and not isinstance(getattr(kind, name, None), cached_property)
    ]
