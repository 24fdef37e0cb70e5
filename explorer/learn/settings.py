"""All that the grower is told."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real

from explorer.errors import InputError

Progress = Callable[[float], None]  # told the share of the work done; it may raise to interrupt


@dataclass(frozen=True)
class Settings:
    criterion: str = "cart"
    max_depth: int | None = None
    min_leaf: int | None = None  # None: the criterion's own default
    min_gain: float = 0.0
    balance: bool = False  # weigh the classes equally

    def __post_init__(self) -> None:
        _require_count("The maximum depth", self.max_depth, least=0)
        _require_count("The minimum leaf size", self.min_leaf, least=1)
        require_amount("The minimum gain", self.min_gain)


def require_amount(name: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise InputError(f"{name} cannot be {value!r}. Give a number, 0 or more.")


def _require_count(name: str, value: object, least: int) -> None:
    if value is not None and (not isinstance(value, Integral) or int(value) < least):
        raise InputError(f"{name} cannot be {value!r}. Give a whole number, {least} or more, or leave it unset.")
