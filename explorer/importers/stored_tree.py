"""A two-way tree as another library stores it, and the `Tree` that it becomes when it is first asked for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from explorer.importers.imported import Reading
from explorer.interruption import checkpoint
from explorer.tree.arrays import Bools, Floats, Ints
from explorer.tree.dataset import Column, Schema
from explorer.tree.ensemble import TreesOnDemand
from explorer.tree.provenance import Provenance, ValueKind
from explorer.tree.split import FRACTIONAL, NO_FEATURE, Splits
from explorer.tree.tree import NO_PARENT, ROOT, Origin, Tree

NO_CHILD = -1
LIGHTEST_LEAF = 1e-12  # a library may store a weight of 0, which nothing can be divided by
NEGLIGIBLE = 1e-4  # of the standard deviation of a tree's contributions


@dataclass(frozen=True, eq=False)
class StoredTree:
    """Every array has an entry for each node. The root is the first, and the others may come in any order."""

    left: Ints  # NO_CHILD at a leaf
    right: Ints
    feature: Ints
    threshold: Floats  # the largest double that goes left
    missing_left: Bools
    saw_missing: Bools
    weight: Floats
    value: Floats  # (n_nodes, n_classes or 1); of a booster, only the leaves' are used
    gain: Floats
    impurity: Floats | None = None  # None: the variance of the contributions of the leaves below
    numbers: Ints | None = None  # the library's own for the nodes, where they are not the positions
    sets: Mapping[int, Ints] = field(default_factory=dict)  # the library's codes of the categories that a node lists
    sets_go_left: bool = True


class LazyTrees(TreesOnDemand):
    def __init__(
        self,
        stored: Sequence[StoredTree | Callable[[], StoredTree]],
        readings: Sequence[Reading],
        target: Column,
        provenance: Provenance,
        is_boosted: bool = False,
    ) -> None:
        self._stored, self._readings, self._provenance = stored, readings, provenance
        self._schema = schema_of(readings, Column(target.name) if is_boosted else target)
        self._kind = ValueKind.CONTRIBUTION if is_boosted else ValueKind.usual_for(self._schema)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds none of the library's objects."""
        return vars(self) | {"_stored": [*map(_fetched, self._stored)], "_made": {}}

    def __len__(self) -> int:
        return len(self._stored)

    def _make(self, index: int) -> Tree:
        checkpoint()
        stored = _fetched(self._stored[index])
        order = _level_order(stored)
        is_leaf, value = stored.left[order] == NO_CHILD, stored.value[order]
        tree = Tree(
            self._schema,
            np.append(NO_PARENT, np.flatnonzero(~is_leaf).repeat(2)),
            _splits(stored, order, self._readings),
            is_leaf,
            stored.weight[order].astype(np.float64),
            value,
            np.zeros(len(order)) if stored.impurity is None else np.maximum(stored.impurity[order], 0),
            np.where(is_leaf, 0.0, stored.gain[order]),
            np.full(len(order), Origin.IMPORTED.value),
            np.ones(value.shape[1]),
            self._kind,
            self._provenance,
            own_numbers=order if stored.numbers is None else stored.numbers[order],
        )
        return _with_contributions(tree, stored.impurity is None) if self._kind is ValueKind.CONTRIBUTION else tree


def schema_of(readings: Sequence[Reading], target: Column) -> Schema:
    return Schema(tuple(reading.column for reading in readings), target)


def bits_set(words: Ints) -> Ints:
    """Return the members of a set that is stored as the bits of 32-bit words."""
    filled = np.flatnonzero(words)
    word, bit = np.nonzero(words[filled, None].astype(np.int64) >> np.arange(32) & 1)
    return filled[word] * 32 + bit


def _fetched(stored: StoredTree | Callable[[], StoredTree]) -> StoredTree:
    return stored if isinstance(stored, StoredTree) else stored()


def _level_order(stored: StoredTree) -> Ints:
    order, left, right = [ROOT], stored.left.tolist(), stored.right.tolist()
    for node in order:  # grows as it goes
        if left[node] != NO_CHILD:
            order += left[node], right[node]
    return np.array(order)


def _splits(stored: StoredTree, order: Ints, readings: Sequence[Reading]) -> Splits:
    asks = stored.left[order] != NO_CHILD
    feature = np.where(asks, stored.feature[order], NO_FEATURE).astype(np.intp)
    threshold = np.where(asks, stored.threshold[order], np.nan)
    missing = np.where(asks, np.where(stored.missing_left[order], 0, 1), FRACTIONAL)
    saw_missing = asks & (stored.saw_missing[order] | (threshold == np.inf))
    entries = [np.empty((3, 0), np.intp)]
    for node in np.flatnonzero(asks & np.isin(order, list(stored.sets))) if stored.sets else ():
        reading = readings[feature[node]]
        branch = _category_branches(reading, stored.sets[order[node]], stored.sets_go_left, missing[node])
        entries.append(np.array([np.full(len(branch), node), np.arange(len(branch)), branch]))
        threshold[node] = np.nan
        saw_missing[node] = stored.saw_missing[order[node]] or missing[node] not in branch
    return Splits(feature, threshold, missing, saw_missing, *np.concatenate(entries, axis=1))


def _category_branches(reading: Reading, listed: Ints, listed_go_left: bool, missing: int) -> Ints:
    """(n_categories,) Every category gets a branch, since one without would go as a missing value does."""
    codes = np.full(n := len(reading.column.categories), np.nan)  # the one that stands for all others has none
    codes[: len(reading.codes) or n] = reading.codes or range(n)
    return np.where(reading.means_missing(codes), missing, np.isin(codes, listed) != listed_go_left)


def _with_contributions(tree: Tree, lacks_impurity: bool) -> Tree:
    """Give each split the weighted mean of its leaves, so that pruning leaves the tree's mean contribution as it is."""
    weight = np.where(tree.is_leaf, np.maximum(tree.weight, LIGHTEST_LEAF), 0.0)
    mean, variance = tree.value[:, 0].astype(np.float64), np.zeros(len(tree))
    for level in reversed(tree.levels[1:]):
        left, right = slice(level.start, level.stop, 2), slice(level.start + 1, level.stop, 2)
        above = tree.parent[left]
        weight[above] = weight[left] + weight[right]
        share, step = weight[right] / weight[above], mean[right] - mean[left]
        mean[above] = mean[left] + share * step
        variance[above] = (1 - share) * (variance[left] + share * step**2) + share * variance[right]
    if abs(mean[ROOT]) < NEGLIGIBLE * np.sqrt(variance[ROOT]):  # as a first tree's is 0, but for the start's rounding
        mean[ROOT] = 0.0
    impurity = variance if lacks_impurity else tree.impurity
    return replace(tree, weight=weight, value=mean[:, None], impurity=impurity, contribution=mean)
