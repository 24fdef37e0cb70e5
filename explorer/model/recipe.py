"""Everything that decides which tree a file gives."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

from explorer.analysis.hand import Move
from explorer.data.options import ReadOptions, Selection
from explorer.errors import InputError
from explorer.learn.settings import Settings


@dataclass(frozen=True)
class Pruning:
    method: Literal["none", "cv", "error-based"] = "none"  # "cv" chooses alpha; "error-based" comes before alpha
    alpha: float = 0.0
    cost: str = "impurity"

    def __post_init__(self) -> None:
        if not 0 <= self.alpha < math.inf:
            raise InputError(f"Alpha must be a number of 0 or more, but it is {self.alpha:g}.")

    @property
    def error_based(self) -> bool:
        return self.method == "error-based"


@dataclass(frozen=True)
class Recipe:
    """Frozen and hashable: with a file's digest it is a cache key, a link, a command line and a saved file."""

    reading: ReadOptions = field(default_factory=ReadOptions)
    selection: Selection = field(default_factory=Selection)
    holdout: float = 0.0
    seed: int = 0
    settings: Settings = field(default_factory=Settings)
    pruning: Pruning = field(default_factory=Pruning)
    moves: tuple[Move, ...] = ()  # if there are any, they make the tree instead of the algorithm

    def at_alpha(self, alpha: float) -> "Recipe":
        """With this alpha, which also takes the place of cross-validation's."""
        method = "none" if self.pruning.method == "cv" else self.pruning.method
        return replace(self, pruning=replace(self.pruning, alpha=alpha, method=method))
