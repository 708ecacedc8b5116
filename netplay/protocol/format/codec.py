"""Typed records to bytes and back. A record is a msgpack list: its tag, then its fields."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from operator import call
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, NamedTuple, TypeAlias, TypeVar, Union, get_args, get_origin

import msgpack

from netplay.protocol.format import crypto

Record: TypeAlias = tuple[Any, ...]
R = TypeVar("R", bound=Record)
R_co = TypeVar("R_co", bound=Record, covariant=True)

_SIGNATURE_BYTES = 64

Count: TypeAlias = Annotated[int, lambda value: 0 <= value < 2**53]
Counter: TypeAlias = Annotated[int, lambda value: 0 <= value < 2**63]
Seat: TypeAlias = Annotated[int, lambda value: value in (0, 1)]
Bytes16: TypeAlias = Annotated[bytes, lambda value: len(value) == 16]
Bytes32: TypeAlias = Annotated[bytes, lambda value: len(value) == 32]
Signature: TypeAlias = Annotated[bytes, lambda value: len(value) == _SIGNATURE_BYTES]

_Fits: TypeAlias = Callable[[Any], bool]


class Malformed(ValueError):
    """Bytes that are not the record they should be."""


class UnknownKind(Malformed):
    """A record whose tag this version does not have."""


class _Kind(NamedTuple):
    tag: int
    label: str
    build: Callable[..., Record]
    fields: tuple[_Fits, ...]
    fewest: int
    grows: bool


_BY_TAG: dict[int, _Kind] = {}
_BY_TYPE: dict[type, _Kind] = {}


def record(tag: int, label: str, *, grows: bool = False) -> Callable[[type[R]], type[R]]:
    """Give a named tuple its tag on the wire, and the label under which it is signed.

    One that `grows` may gain fields at its end. A reader ignores those that it does not know, and takes the
    defaults for those that are missing. Nothing that a log is rebuilt from may grow.
    """

    def register(named_tuple: type[R]) -> type[R]:
        assert tag not in _BY_TAG
        fields = tuple(map(_test_for, named_tuple.__annotations__.values()))
        optional = len(vars(named_tuple)["_field_defaults"]) if grows else 0
        kind = _Kind(tag, label, named_tuple, fields, len(fields) - optional, grows)
        _BY_TAG[tag] = _BY_TYPE[named_tuple] = kind
        return named_tuple

    return register


def _test_for(annotation: Any) -> _Fits:
    """Raises TypeError for an annotation that cannot be checked exactly."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation in (bool, bytes, int, str):
        return lambda value: type(value) is annotation
    if origin is Annotated and all(map(callable, arguments[1:])):
        tests = (_test_for(arguments[0]), *arguments[1:])
        return lambda value: all(fits(value) for fits in tests)
    if origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        present = _test_for(arguments[0])
        return lambda value: value is None or present(value)
    if origin is tuple and arguments[1:] == (...,):
        item = _test_for(arguments[0])
        return lambda value: type(value) is tuple and all(map(item, value))
    raise TypeError(f"A field is bool, bytes, int, str, `X | None` or `tuple[X, ...]`, and not {annotation}.")


def dumps(value: object) -> bytes:
    packed: bytes = msgpack.packb(value)
    return packed


def loads(data: bytes, *, lists: bool = False) -> Any:
    try:
        return msgpack.unpackb(data, use_list=lists)
    except (ValueError, TypeError, OverflowError) as error:
        raise Malformed("it is not msgpack") from error


def pack(message: Record) -> bytes:
    return dumps((_BY_TYPE[type(message)].tag, *message))


def unpack(data: bytes) -> Record:
    """Accepts only the one encoding that `pack` gives, so equal records always have equal bytes."""
    values = loads(data)
    if type(values) is not tuple or not values or type(values[0]) is not int:
        raise Malformed("it is not a record")
    if not (kind := _BY_TAG.get(values[0])):
        raise UnknownKind("it is of no known kind")
    fields = values[1 : 1 + len(kind.fields)] if kind.grows else values[1:]
    if not kind.fewest <= len(fields) <= len(kind.fields) or not all(map(call, kind.fields, fields)):
        raise Malformed(f"it is not shaped like a {kind.label}")
    if dumps(values) != data:
        raise Malformed("it is not in canonical form")
    return kind.build(*fields)


def unpack_as(expected: type[R], data: bytes) -> R:
    message = unpack(data)
    if not isinstance(message, expected):
        raise Malformed(f"it is not a {_BY_TYPE[expected].label}")
    return message


@dataclass(frozen=True, slots=True)
class Signed(Generic[R_co]):
    """A record followed by a signature, which also covers a context that both sides know."""

    message: R_co
    raw: bytes

    @property
    def signature(self) -> bytes:
        return self.raw[-_SIGNATURE_BYTES:]

    def is_by(self, key: bytes, context: bytes) -> bool:
        return crypto.is_signed(key, self.signature, _covered(self.message, context, self.body))

    @property
    def body(self) -> bytes:
        return self.raw[:-_SIGNATURE_BYTES]


def sign(message: R, signer: crypto.Signer, context: bytes) -> Signed[R]:
    body = pack(message)
    return Signed(message, body + signer.sign(_covered(message, context, body)))


def with_signature(message: R, signature: bytes) -> Signed[R]:
    return Signed(message, pack(message) + signature)


def unpack_signed(raw: bytes) -> Signed[Any]:
    return Signed(unpack(raw[:-_SIGNATURE_BYTES]), raw)


def known_records(raws: Iterable[bytes]) -> list[Signed[Any]]:
    """Without those of a later version, so that a bundle can hold new kinds. Raises Malformed."""
    known = []
    for raw in raws:
        with suppress(UnknownKind):
            known.append(unpack_signed(raw))
    return known


def _covered(message: Record, context: bytes, body: bytes) -> bytes:
    return crypto.domain(_BY_TYPE[type(message)].label) + context + body
