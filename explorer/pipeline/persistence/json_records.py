"""Frozen records to and from JSON values. A record's annotations say what each field may hold."""

import math
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from explorer.errors import InputError

Record = TypeVar("Record")

INFINITIES = {"Infinity": math.inf, "-Infinity": -math.inf}  # JSON has no such numbers, so they are written as text
LARGEST_WHOLE = 2**53  # every JSON reader holds whole numbers exactly up to here

_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_hints = cache(get_type_hints)


def to_json(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: to_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if isinstance(value, float) and math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return value


def from_json(kind: type[Record], value: object, where: str) -> Record:
    """Absent fields take their defaults. `where` names the value in messages."""
    return _read(kind, value, where)


def _read(kind: Any, value: Any, where: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (other,) = set(parts) - {NoneType}
        return None if value is None else _read(other, value, where)
    if origin is Literal:
        return one_of(parts, value, where)
    if origin is tuple:
        return _read_tuple(parts, value, where)
    if is_dataclass(kind):
        return _read_record(kind, value, where)
    return _read_scalar(kind, value, where)


def one_of(choices: Any, value: object, where: str) -> Any:
    if value not in tuple(choices):
        raise InputError(f"'{where}' must be one of {', '.join(map(repr, choices))}.")
    return value


def _read_tuple(parts: tuple[Any, ...], value: Any, where: str) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        raise InputError(f"'{where}' must be a list.")
    kinds = parts[:1] * len(value) if parts[-1] is ... else parts
    if len(kinds) != len(value):
        raise InputError(f"'{where}' must be a list of {len(kinds)}.")
    return tuple(_read(kind, item, where) for kind, item in zip(kinds, value, strict=True))


def _read_record(kind: Any, value: Any, where: str) -> Any:
    if not isinstance(value, dict):
        raise InputError(f"'{where}' must be an object with named fields.")
    hints = _hints(kind)
    for name in value:
        if name not in hints:
            raise InputError(f"'{where}' has no field '{name}'. Its fields are {', '.join(hints)}.")
    for field in fields(kind):
        if field.name not in value and field.default is MISSING and field.default_factory is MISSING:
            raise InputError(f"'{where}' lacks '{field.name}'.")
    return kind(**{name: _read(hints[name], item, f"{where}.{name}") for name, item in value.items()})


def _read_scalar(kind: type, value: Any, where: str) -> Any:
    if type(value) is int and abs(value) > LARGEST_WHOLE and kind is int:
        raise InputError(f"'{where}' is too large.")
    if kind is float:
        if isinstance(value, str):
            value = INFINITIES.get(value)
        elif type(value) is int:
            value = float(str(value))  # by way of text, a huge one overflows to infinity instead of raising
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool) or value != value:
        raise InputError(f"'{where}' must be {_WANTED[kind]}.")
    if isinstance(value, str) and value.encode(errors="replace").decode() != value:
        raise InputError(f"'{where}' holds bytes that are not text.")
    return value
