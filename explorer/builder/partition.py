"""Partitioning the training rows of each node among its branches."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.segmented_arrays import ArraySegments, stable_order
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.ties import TOLERANCE
from explorer.builder.training_set import NodeValues, TrainingSet, weights_by_class
from explorer.tree.arrays import Floats, Ints, cells_of, spans
from explorer.tree.impurity import SLACK
from explorer.tree.split import FRACTIONAL, Splits


class Partition:
    """The nodes of a frontier, each with a split that has a branch for every category there.

    Children are numbered family after family. A row with no value may be copied into every child of its node, and
    those copies can outnumber the table. So they are made only for the children whose entries are asked for.
    """

    def __init__(self, training: TrainingSet, frontier: Frontier, splits: Splits) -> None:
        self.training, self.frontier, self.splits = training, frontier, splits
        self.values = cells_of(training.X, frontier.row, frontier.nodes.spread(splits.feature))  # (n_entries,)
        self.branch = splits.branches(frontier.node, self.values)  # (n_entries,)
        self.families = ArraySegments(splits.n_branches)  # each node's children
        self.parent = self.families.owners()  # (n_children,)
        self.divides_rows = bool(self.branch.min() < 0)

    def settled(self) -> Splits:
        """Return the splits with whether values were missing, and if not, the branch that they would take."""
        missing = self.splits.missing
        saw_missing = np.logical_or.reduceat(np.isnan(self.values), self.frontier.nodes.starts)
        if not self.training.algorithm.fractional_missing:
            missing = np.where(missing == FRACTIONAL, self.fullest_branches(), missing)
        return replace(self.splits, missing=missing, saw_missing=saw_missing)

    def fullest_branches(self) -> Ints:
        """(n_nodes,) the last of the branches that take most rows, a row counting by its own weight if it has one."""
        families, weight = self.families, self.training.row_weight
        rows = self._lists.sizes if weight is None else self._totals(weight.take(self.frontier.row))
        rows = rows[: len(self.parent)]
        if len(rows) == 2 * len(families):  # the usual case, made quick
            return (rows[1::2] >= rows[::2]).astype(np.intp)
        return families.maxima(families.places() * (rows == families.spread(families.maxima(rows))))

    @cached_property
    def n_copies(self) -> Ints:
        """(n_children,) how many divided rows each child gets a share of."""
        return self.families.spread(self._lists.sizes[len(self.parent) :]) * (self._share > 0)

    @cached_property
    def sizes(self) -> Ints:
        """(n_children,) their entries, copies included."""
        return self._lists.sizes[: len(self.parent)] + self.n_copies if self.divides_rows else self._lists.sizes

    def children(self, chosen: Ints) -> Frontier:
        """Return these children, in this order."""
        if not self.divides_rows:
            sizes = self.sizes[chosen]
            return self.frontier.part(sizes, self._entries.take(spans(self._lists.starts[chosen], sizes)))
        lists = np.column_stack([chosen, len(self.parent) + self.parent[chosen]]).ravel()
        sizes = np.column_stack([self._lists.sizes[chosen], self.n_copies[chosen]]).ravel()
        children = self.frontier.part(self.sizes[chosen], self._entries.take(spans(self._lists.starts[lists], sizes)))
        shares = np.column_stack([np.ones(len(chosen)), self._share[chosen]]).repeat(sizes)
        return replace(children, weight=children.weights() * shares)

    def class_weights(self, children: slice) -> Floats:
        """(n_children, n_classes) of these children."""
        weights = self._class_weights(children.start, children.stop)
        if self.divides_rows:
            lists = len(self.parent) + self.parent[children]
            weights += self._share[children, None] * self._class_weights(lists[0], lists[-1] + 1)[lists - lists[0]]
        return weights

    def child_values(self, children: slice) -> NodeValues:
        if self.training.is_regression:
            return self.training.node_values(self.children(np.arange(children.start, children.stop)))
        return NodeValues.of_classes(self.class_weights(children))

    def gains(self) -> Floats:
        """(n_nodes,) as the criterion scores these splits, without any penalty. Divided rows take no part."""
        statistics, placed = NodeStatistics(self.training, self.frontier), self.branch != FRACTIONAL
        child = self._list[placed]
        amount = np.zeros(len(self.parent), np.int64)
        sums = np.zeros((self.training.n_labels, len(amount)), np.int64)
        np.add.at(amount, child, statistics.amount[placed])
        np.add.at(sums.ravel(), statistics.label[placed] * len(amount) + child, statistics.addend[placed])
        proxy, by_node = self.training.algorithm.criterion.proxy, self.families.sums
        gain = (by_node(proxy(sums, amount)) - proxy(by_node(sums), by_node(amount))) / statistics.scale
        return np.where(gain < TOLERANCE, 0.0, gain * statistics.gain_unit)

    @cached_property
    def _list(self) -> Ints:
        """(n_entries,) There is a list of entries for each child, and then one of each node's divided rows."""
        child = self.frontier.nodes.spread(self.families.starts) + self.branch
        return np.where(self.branch < 0, len(self.parent) + self.frontier.node, child) if self.divides_rows else child

    @cached_property
    def _lists(self) -> ArraySegments:
        return ArraySegments(self._totals(None).astype(np.intp, copy=False))

    @cached_property
    def _entries(self) -> Ints:
        return stable_order(self._list, len(self._lists))

    def _totals(self, weight: Floats | None) -> Ints:
        return np.bincount(self._list, weight, len(self.parent) + len(self.frontier) * self.divides_rows)

    def _class_weights(self, first: int, end: int) -> Floats:
        """Of these lists."""
        lists, row, weight, n_labels = self._list, self.frontier.row, self.frontier.weight, self.training.n_labels
        if end - first < len(self._lists):
            entries = ((lists >= first) & (lists < end)).nonzero()[0]
            lists, row, weight = lists[entries] - first, row[entries], None if weight is None else weight[entries]
        return weights_by_class(lists, self.training.label.take(row), weight, end - first, n_labels)

    @cached_property
    def _share(self) -> Floats:
        """(n_children,) of a divided row: as the child's share of the rows that have a value."""
        families, arrived = self.families, self._totals(self.frontier.weight)[: len(self.parent)]
        share: Floats = arrived / families.spread(np.maximum(families.sums(arrived), np.finfo(float).tiny))
        return share * (share > SLACK)
