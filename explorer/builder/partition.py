"""Partitioning the training rows of each node among its branches."""

from dataclasses import replace

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.segmented_arrays import Segments, sorted_pairs
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.ties import TOLERANCE
from explorer.builder.training_set import TrainingSet
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.tree.arrays import Floats, Ints, cells_of, spans
from explorer.tree.impurity import SLACK
from explorer.tree.split import FRACTIONAL, Splits

MOST_COPIES = 30_000_000  # of rows with missing values, in one frontier: about 3 GB


class Partition:
    """The nodes of a frontier, each with a split that has a branch for every category there."""

    def __init__(self, training: TrainingSet, frontier: Frontier, splits: Splits) -> None:
        self.training, self.frontier, self.splits = training, frontier, splits
        self.values = cells_of(training.X, frontier.row, frontier.nodes.spread(splits.feature))  # (n_entries,)
        self.branch = splits.branches(frontier.node, self.values)  # (n_entries,)
        self.families = Segments(splits.n_branches)  # each node's children

    def settled(self) -> Splits:
        """Return the splits with whether values were missing, and if not, the branch that they would take."""
        node, n_nodes, missing = self.frontier.node, len(self.frontier), self.splits.missing
        saw_missing = np.zeros(n_nodes, np.bool_)
        saw_missing[node[np.isnan(self.values)]] = True
        if not self.training.algorithm.fractional_missing:
            missing = np.where(missing == FRACTIONAL, self.fullest_branches(), missing)
        return replace(self.splits, missing=missing, saw_missing=saw_missing)

    def fullest_branches(self) -> Ints:
        """(n_nodes,) the last of the branches that take most rows, a row counting by its own weight if it has one."""
        frontier, families, weight = self.frontier, self.families, self.training.row_weight
        if weight is None and families.sizes.max() == 2 and self.branch.min() >= 0:  # the usual case, made quick
            return (2 * frontier.nodes.sums(self.branch) >= frontier.nodes.sizes).astype(np.intp)
        placed = self.branch >= 0
        child = (frontier.nodes.spread(families.starts) + self.branch)[placed]
        rows = np.bincount(child, None if weight is None else weight[frontier.row[placed]], families.sizes.sum())
        return families.maxima(families.places() * (rows == families.spread(families.maxima(rows))))

    def children(self) -> Frontier:
        frontier, n_children = self.frontier, int(self.families.sizes.sum())
        child = frontier.nodes.spread(self.families.starts) + self.branch
        if self.branch.min() != FRACTIONAL:
            return frontier.part(*_grouped(child, n_children))
        child, entry, weight = self._divided(child, n_children)
        sizes, order = _grouped(child, n_children)
        return replace(frontier.part(sizes, entry.take(order)), weight=weight.take(order))

    def _divided(self, child: Ints, n_children: int) -> tuple[Ints, Ints, Floats]:
        """Each new entry's child, old entry and weight. A row with no value takes every branch, in part."""
        frontier, families, weight = self.frontier, self.families, self.frontier.weights()
        is_missing = self.branch == FRACTIONAL
        known, missing = (~is_missing).nonzero()[0], is_missing.nonzero()[0]
        known_child, known_weight = child.take(known), weight.take(known)
        arrived = np.bincount(known_child, known_weight, n_children)
        share = arrived / families.spread(np.maximum(families.sums(arrived), np.finfo(float).tiny))
        ways = families.sizes[frontier.node[missing]]
        if ways.sum() > max(MOST_COPIES, 10 * len(self.training.y)):
            raise self._too_many_copies(frontier.node[missing], ways)
        copy_child, copy_of = spans(families.starts[frontier.node[missing]], ways), missing.repeat(ways)
        if share.min() <= SLACK:
            counts = share[copy_child] > SLACK
            copy_child, copy_of = copy_child[counts], copy_of[counts]
        return (
            np.concatenate([known_child, copy_child]),
            np.concatenate([known, copy_of]),
            np.concatenate([known_weight, weight.take(copy_of) * share.take(copy_child)]),
        )

    def _too_many_copies(self, nodes: Ints, ways: Ints) -> InputError:
        worst = self.training.data.schema.names[np.bincount(self.splits.feature[nodes], ways).argmax()]
        return InputError(
            Message(
                "{algorithm} sends a row with a missing value down every branch, and the missing values of '{column}' "
                "would make {copies} such copies, too many to hold in memory. "
                "Leave that column out, limit the depth, or choose the criterion cart.",
                algorithm=self.training.algorithm.title,
                column=worst,
                copies=f"{ways.sum():,}",
            )
        )

    def gains(self) -> Floats:
        """(n_nodes,) as the criterion scores these splits, without any penalty. Divided rows take no part."""
        statistics, placed = NodeStatistics(self.training, self.frontier), self.branch != FRACTIONAL
        child = (self.frontier.nodes.spread(self.families.starts) + self.branch)[placed]
        amount = np.zeros(self.families.sizes.sum(), np.int64)
        sums = np.zeros((self.training.n_labels, len(amount)), np.int64)
        np.add.at(amount, child, statistics.amount[placed])
        np.add.at(sums.ravel(), statistics.label[placed] * len(amount) + child, statistics.addend[placed])
        proxy, by_node = self.training.algorithm.criterion.proxy, self.families.sums
        gain = (by_node(proxy(sums, amount)) - proxy(by_node(sums), by_node(amount))) / statistics.scale
        return np.where(gain < TOLERANCE, 0.0, gain * statistics.gain_unit)


def _grouped(child: Ints, n_children: int) -> tuple[Ints, Ints]:
    """How many entries each child has, and the stable order that brings them together."""
    child, order = sorted_pairs(child, n_children, np.arange(len(child)), len(child))
    ends = child.searchsorted(np.arange(n_children + 1, dtype=child.dtype))
    return ends[1:] - ends[:-1], order.astype(np.intp, copy=False)
