"""The candidate splits: each column's best at each node."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from explorer.builder.segmented_arrays import ArraySegments
from explorer.builder.splitter.ties import MARGIN
from explorer.builder.training_set import TrainingSet
from explorer.tree.arrays import Bools, Floats, Ints, cells_of
from explorer.tree.ordered_split import ranks_as_groups
from explorer.tree.split import FRACTIONAL, Splits

NO_ROW = -1


@dataclass(frozen=True, eq=False)
class Cuts:
    """The cuts of k numeric columns. Read flat, the arrays go by column, then node, then value."""

    lists: ArraySegments  # the cuts of each column at each node
    row_at: Callable[[Ints], Ints]  # for flat positions, training rows that have the value just below those cuts
    gain: Floats  # negative where no cut is allowed
    left: Ints  # the amount below the cut; only the first column's, if it is the same for all
    known: Ints  # the amount that has a value; broadcasts to (k, n_nodes)
    entry: Ints | None = None  # if values can be missing: the entry just below each cut
    is_missing: Bools | None = None  # and whether its value is
    gain_missing_right: Floats | None = None  # if missing values take a side: then `gain` is the better side's


class Candidates:
    """Arrays are (n_features, n_nodes). The searches of numbers and of categories each fill in their own columns."""

    def __init__(self, training: TrainingSet, n_nodes: int, n_lines: int | None = None) -> None:
        """In a forest the arrays have `n_lines` instead, as a line holds a different column at each node."""
        self._X, shape = training.X, (n_lines or training.X.shape[1], n_nodes)
        self._training = training
        self.found = np.zeros(shape, np.bool_)  # there is a split; the other arrays mean nothing without one
        self.refused = np.zeros(shape, np.bool_)  # and yet the algorithm does not let the column compete
        self.gain = np.zeros(shape)  # in the node's gain unit, after the penalty
        self.penalty = np.zeros(shape)
        self.n_cuts = np.zeros(shape, np.intp)  # counted only where there is a penalty for them
        self.split_info = np.zeros(shape)  # only if the algorithm has a use for it
        self.sides = np.full((2, *shape), NO_ROW)  # training rows with the values below and above a cut
        self.missing = np.full(shape, FRACTIONAL)  # the branch that missing values took, if they took one
        self._categories: list[tuple[Ints, Ints, Ints]] = []

    def add_categories(self, candidate: Ints, code: Ints, branch: Ints) -> None:
        """Each category's branch, in order of code. `candidate` is a flat index into the arrays."""
        self._categories.append((candidate, code, branch))

    def splits(self, features: Ints, nodes: Ints, lines: Ints | None = None) -> Splits:
        """Return the candidates of these features at these nodes, pair by pair."""
        candidate = (features if lines is None else lines) * self.found.shape[1] + nodes
        rows = self.sides.reshape(2, -1).take(candidate, axis=1)
        threshold = np.where(rows[0] == NO_ROW, np.nan, threshold_between(*cells_of(self._X, rows, features)))
        splits = Splits(
            features, threshold, self.missing.take(candidate), np.zeros(len(nodes), np.bool_), *self._entries(candidate)
        )
        return self._with_ordered_groups(splits)

    def _with_ordered_groups(self, splits: Splits) -> Splits:
        data = self._training.data
        is_ordered = np.array([column.is_ordered for column in data.schema.features], np.bool_)
        if not is_ordered.any():
            return splits
        if self._training.algorithm.thresholds.snaps:  # now, as no threshold is left to be moved afterwards
            splits = snapped(splits, data.X, is_ordered[splits.feature])
        return ranks_as_groups(splits, data.schema)

    def _entries(self, candidates: Ints) -> tuple[Ints, Ints, Ints]:
        if not self._categories:
            return candidates[:0], candidates[:0], candidates[:0]
        place_of = np.full(self.found.size, -1)
        place_of[candidates] = np.arange(len(candidates))
        candidate, code, branch = (np.concatenate(parts) for parts in zip(*self._categories, strict=True))
        place = place_of.take(candidate)
        wanted = (place >= 0).nonzero()[0]
        wanted = wanted[place[wanted].argsort(kind="stable")]
        return place[wanted], code[wanted], branch[wanted]


def threshold_between(below: Floats, above: Floats) -> Floats:
    with np.errstate(invalid="ignore"):  # halfway between the two infinities
        middle = below / 2 + above / 2
    return np.where(middle < above, middle, np.where(np.isnan(above) & ~np.isnan(below), np.inf, below))


def snapped(splits: Splits, X: Floats, among: Bools | bool = True) -> Splits:
    """With each threshold moved down to a value of the training table, as C4.5 reports them."""
    threshold = splits.threshold.copy()
    is_cut = ~np.isnan(threshold) & among
    for feature in np.unique(splits.feature[is_cut]):
        at, values = is_cut & (splits.feature == feature), np.sort(X[:, feature])
        reach = np.maximum(threshold[at], np.nextafter(threshold[at] + MARGIN, -np.inf))  # huge numbers absorb MARGIN
        threshold[at] = values[values.searchsorted(reach, side="right") - 1] + 0.0  # never a negative zero
    return replace(splits, threshold=threshold)
