"""Everything that decides which tree a file gives."""

from dataclasses import dataclass, field, replace

from explorer.builder.algorithms import algorithm_named
from explorer.builder.growth.manual import Move
from explorer.builder.settings import Settings
from explorer.builder.specification import Pruning, Specification
from explorer.data.options import ReadOptions, Selection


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

    @property
    def specification(self) -> Specification:
        return Specification(self.settings, self.pruning, self.moves)

    @property
    def can_regress(self) -> bool:
        """Whether its criterion and its pruning method can predict numbers. If not, a few amounts are classes."""
        return algorithm_named(self.settings.criterion).regresses and self.pruning.pruner.suits(is_regression=True)

    def at_alpha(self, alpha: float) -> "Recipe":
        return replace(self, pruning=self.pruning.at_alpha(alpha))
