"""A dataclass that is quick to define, for the many events that load before a room's code can show."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar, dataclass_transform

_Kind = TypeVar("_Kind", bound=type)


@dataclass_transform()
def record(kind: _Kind) -> _Kind:
    """`dataclass` would compile an `__eq__` and a `__repr__`, and work out a docstring, for every class."""
    shared = {"__eq__": _equals, "__repr__": _shown, "__doc__": kind.__doc__ or kind.__name__}
    for name, member in shared.items():
        setattr(kind, name, member)
    return dataclass(slots=True, eq=False, repr=False)(kind)  # type: ignore[return-value]


def _values(one: Any) -> dict[str, object]:
    return {field.name: getattr(one, field.name) for field in fields(one)}


def _equals(one: object, other: object) -> bool:
    return type(one) is type(other) and _values(one) == _values(other)


def _shown(one: object) -> str:
    values = ", ".join(f"{name}={value!r}" for name, value in _values(one).items())
    return f"{type(one).__name__}({values})"
