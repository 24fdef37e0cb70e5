"""Bagged trees and random forests: full CART trees, each on a bootstrap sample of the rows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np

from explorer.builder.error_costs import cost_matrix
from explorer.builder.fit import finished
from explorer.builder.growth.bagged import BaggedGrowth
from explorer.builder.progress import Progress
from explorer.builder.random_draws import derived, drawn_columns, drawn_rows, tree_seeds
from explorer.builder.settings import Settings
from explorer.builder.size_limit import NODE_BYTES
from explorer.builder.specification import Specification
from explorer.builder.training_set import TrainingSet
from explorer.errors import InputError
from explorer.interruption import Enough
from explorer.text.messages import Message
from explorer.tree.arrays import Bools, Ints
from explorer.tree.dataset import Dataset, Schema
from explorer.tree.ensemble import Ensemble
from explorer.tree.tree import Origin, Tree

MOST_TREES = 1000
ROWS_TOGETHER = 1 << 18  # trees are grown together until their samples have so many rows; fewer, with many classes
TOO_LARGE_FOREST = Message(
    "A forest on these rows is too large for this server's memory. "
    "Use fewer rows, or the command line, which has no such limit."
)


@dataclass(frozen=True)
class ForestSettings:
    n_trees: int = 100
    seed: int = 0
    bagging: bool = False  # every split is offered all the columns

    def __post_init__(self) -> None:
        n_trees: object = self.n_trees
        if isinstance(n_trees, bool) or not isinstance(n_trees, Integral) or not 1 <= int(n_trees) <= MOST_TREES:
            refusal = Message("A forest cannot have {value} trees. Give a whole number from 1 to {most}.")
            raise InputError(refusal.filled(value=repr(n_trees), most=f"{MOST_TREES:,}"))

    def n_offered(self, schema: Schema) -> int:
        """Return how many columns a split is offered: all, their square root, or for regression a third."""
        n = len(schema.features)
        return max(1, n if self.bagging else n // 3 if schema.is_regression else math.isqrt(n))

    def rows_of(self, tree: int, n_rows: int) -> Ints:
        """Return a tree's bootstrap sample, as positions among the training rows."""
        rows: Ints = drawn_rows(tree_seeds(self.seed, np.array([tree])), n_rows)[0]
        return rows


@dataclass(frozen=True, eq=False)
class Forest:
    ensemble: Ensemble
    data: Dataset  # the training rows
    settings: Settings  # of each member
    asked: ForestSettings

    def __len__(self) -> int:
        return len(self.ensemble)

    @property
    def n_offered(self) -> int:
        return self.asked.n_offered(self.data.schema)

    def draws(self, tree: int) -> Ints:
        """Return (n_rows,) how often each training row was drawn for a tree. Those with 0 are out of its bag."""
        return np.bincount(self.asked.rows_of(tree, len(self.data)), minlength=len(self.data))

    def sample(self, tree: int) -> Dataset:
        """Return the rows that a tree was grown on, each as often as it was drawn."""
        return self.data.take(self.asked.rows_of(tree, len(self.data)))

    def offers(self, tree: int) -> Bools:
        """Return (n_nodes, n_features) whether each column was offered. A node that was not searched has none."""
        member, n_features = self.ensemble.trees[tree], len(self.data.schema.features)
        seeds = tree_seeds(self.asked.seed, np.full(len(member), tree))
        for level in member.levels[1:]:
            above = member.parent[level]
            seeds[level] = derived(seeds[above], np.arange(level.start, level.stop) - member.first_child[above])
        draw = drawn_columns(seeds, n_features).argsort() // self.n_offered  # in which each column's turn comes
        n_draws = np.where(member.origin == Origin.NO_CANDIDATE.value, n_features, 0)
        n_draws[member.asks] = 1 + draw[member.asks, member.splits.feature[member.asks]]
        return draw < n_draws[:, None]


def member_settings(settings: Settings) -> Settings:
    """Return the settings of a forest's trees. Of a single tree's, they keep what classes weigh and errors cost."""
    kept = ("balance", "class_weight", "error_cost", "prefer")
    return Settings(**{name: getattr(settings, name) for name in kept})


def grow_members(
    data: Dataset, settings: Settings, asked: ForestSettings, progress: Progress | None = None
) -> Iterator[Tree]:
    """Yield a forest's trees, of which only a few are in memory at a time."""
    settings = member_settings(settings)
    growth = BaggedGrowth(TrainingSet(data, settings), asked.n_offered(data.schema))
    costs, size = cost_matrix(data.schema, settings), len(data) * (1 + 8 * len(data.schema.classes) // NODE_BYTES)
    n_groups = -(-asked.n_trees * size // ROWS_TOGETHER)
    for group in np.array_split(np.arange(asked.n_trees), min(n_groups, asked.n_trees)):
        if progress:
            progress(int(group[0]) / asked.n_trees)
        for index, grown in zip(group.tolist(), growth.trees(tree_seeds(asked.seed, group)), strict=True):
            tree = grown if costs is None else replace(grown, error_costs=costs)
            if data.weight is not None:
                tree = finished(tree, data.take(asked.rows_of(index, len(data))), Specification(settings))
            yield tree
    if progress:
        progress(1.0)


def grow_forest(
    data: Dataset,
    settings: Settings,
    asked: ForestSettings,
    progress: Progress | None = None,
    most_bytes: float = math.inf,
    on_tree: Callable[[Tree], None] = lambda tree: None,
) -> Forest:
    """Grow a forest and keep its trees. After `Enough`, it has those that were finished, if any were.

    It is refused as soon as its first trees show that all of them would take more than `most_bytes`.
    """
    trees: list[Tree] = []
    n_bytes = 0
    try:
        for tree in grow_members(data, settings, asked, progress):
            trees.append(tree)
            n_bytes += len(tree) * NODE_BYTES + tree.value.nbytes
            if len(trees) >= min(3, asked.n_trees) or n_bytes > most_bytes:
                _require_room(asked.n_trees, most_bytes * len(trees) / n_bytes)
            on_tree(tree)
    except Enough:
        if not trees:
            raise
    ensemble = Ensemble(data.schema, tuple(trees))
    return Forest(ensemble, data, member_settings(settings), replace(asked, n_trees=len(trees)))


def _require_room(n_trees: int, room: float) -> None:
    if n_trees <= room:
        return
    if (most := int(0.8 * room)) < 2:  # with room to spare, as trees differ in size
        raise InputError(TOO_LARGE_FOREST)
    refusal = Message(
        "On these rows, a forest of {count} trees is too large for this server's memory. "
        "Grow {most} or fewer, or use the command line, which has no such limit."
    )
    raise InputError(refusal.filled(count=f"{n_trees:,}", most=f"{most:,}"))
