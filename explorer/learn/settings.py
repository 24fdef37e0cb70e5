"""All that the grower is told."""

from collections.abc import Callable
from dataclasses import dataclass

Progress = Callable[[float], None]  # told the share of the work done; it may raise to interrupt


@dataclass(frozen=True)
class Settings:
    criterion: str = "cart"
    max_depth: int | None = None
    min_leaf: int | None = None  # None: the criterion's own default
    min_gain: float = 0.0
    balance: bool = False  # weigh the classes equally
