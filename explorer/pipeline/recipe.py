"""Everything that decides which tree a file gives."""

from dataclasses import dataclass, field, replace

from explorer.builder.algorithms import algorithm_named
from explorer.builder.growth.manual import Move
from explorer.builder.settings import Settings
from explorer.builder.specification import Pruning, Specification
from explorer.data.default_target import default_target, default_task
from explorer.data.options import ReadOptions, Selection
from explorer.data.table import Table
from explorer.tree.dataset import Task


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

    def task_on(self, table: Table) -> Task | None:
        """Return the task that it names, or else the one that its target has in this table, if it is there."""
        target = self.selection.target or default_target(table)
        return self.selection.task or (default_task(table, target, self.can_regress) if target in table.names else None)

    def at_alpha(self, alpha: float) -> "Recipe":
        return replace(self, pruning=self.pruning.at_alpha(alpha))
