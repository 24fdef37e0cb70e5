"""Sending training rows down their nodes' splits."""

from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.learn.level import Level
from explorer.learn.problem import Problem
from explorer.learn.segments import Segments, sorted_pairs
from explorer.learn.tally import Tally
from explorer.learn.ties import TOLERANCE
from explorer.tree.arrays import Floats, Ints, cells_of, spans
from explorer.tree.impurity import SLACK
from explorer.tree.split import BLEND, Splits

MOST_COPIES = 30_000_000  # of rows with gaps, in one level: about 3 GB


class Division:
    """The nodes of a level, each with a split that has a branch for every category there."""

    def __init__(self, problem: Problem, level: Level, splits: Splits) -> None:
        self.problem, self.level, self.splits = problem, level, splits
        self.values = cells_of(problem.X, level.row, level.nodes.spread(splits.feature))  # (n_entries,)
        self.branch = splits.branches(level.node, self.values)  # (n_entries,)
        self.families = Segments(splits.n_branches)  # each node's children

    def settled(self) -> Splits:
        """The splits with what their rows show: whether values were missing, and if not, CART's way for them."""
        node, n_nodes, missing = self.level.node, len(self.level), self.splits.missing
        saw_missing = np.zeros(n_nodes, np.bool_)
        saw_missing[node[np.isnan(self.values)]] = True
        if not self.problem.algorithm.many_way:
            n_right = self.level.nodes.sums(self.branch)
            missing = np.where(missing == BLEND, 2 * n_right >= self.level.nodes.sizes, missing)
        return replace(self.splits, missing=missing, saw_missing=saw_missing)

    def children(self) -> Level:
        level, n_children = self.level, int(self.families.sizes.sum())
        child = level.nodes.spread(self.families.starts) + self.branch
        if self.branch.min() != BLEND:
            return level.part(*_grouped(child, n_children))
        child, entry, weight = self._blended(child, n_children)
        sizes, order = _grouped(child, n_children)
        return replace(level.part(sizes, entry.take(order)), weight=weight.take(order))

    def _blended(self, child: Ints, n_children: int) -> tuple[Ints, Ints, Floats]:
        """Each new entry's child, old entry and weight. A gap goes down every branch, with its share of the known."""
        level, families, weight = self.level, self.families, self.level.weights()
        is_gap = self.branch == BLEND
        known, gaps = (~is_gap).nonzero()[0], is_gap.nonzero()[0]
        known_child, known_weight = child.take(known), weight.take(known)
        arrived = np.bincount(known_child, known_weight, n_children)
        share = arrived / families.spread(np.maximum(families.sums(arrived), np.finfo(float).tiny))
        ways = families.sizes[level.node[gaps]]
        if ways.sum() > max(MOST_COPIES, 10 * len(self.problem.y)):
            raise self._too_many_copies(level.node[gaps], ways)
        copy_child, copy_of = spans(families.starts[level.node[gaps]], ways), gaps.repeat(ways)
        if share.min() <= SLACK:
            counts = share[copy_child] > SLACK
            copy_child, copy_of = copy_child[counts], copy_of[counts]
        return (
            np.concatenate([known_child, copy_child]),
            np.concatenate([known, copy_of]),
            np.concatenate([known_weight, weight.take(copy_of) * share.take(copy_child)]),
        )

    def _too_many_copies(self, nodes: Ints, ways: Ints) -> InputError:
        worst = self.problem.data.schema.names[np.bincount(self.splits.feature[nodes], ways).argmax()]
        return InputError(
            f"{self.problem.algorithm.title} sends a row with a missing value down every branch, and the gaps in "
            f"{worst!r} would make {ways.sum():,} such copies, too many to hold in memory. "
            "Leave that column out, limit the depth, or choose the criterion cart."
        )

    def gains(self) -> Floats:
        """(n_nodes,) as the criterion scores these splits, without any penalty. Blended rows take no part."""
        tally, placed = Tally(self.problem, self.level), self.branch != BLEND
        child = (self.level.nodes.spread(self.families.starts) + self.branch)[placed]
        amount = np.zeros(self.families.sizes.sum(), np.int64)
        sums = np.zeros((self.problem.n_labels, len(amount)), np.int64)
        np.add.at(amount, child, tally.amount[placed])
        np.add.at(sums.ravel(), tally.label[placed] * len(amount) + child, tally.addend[placed])
        merit, by_node = self.problem.algorithm.impurity.merit, self.families.sums
        gain = (by_node(merit(sums, amount)) - merit(by_node(sums), by_node(amount))) / tally.scale
        return np.where(gain < TOLERANCE, 0.0, gain * tally.gain_unit)


def _grouped(child: Ints, n_children: int) -> tuple[Ints, Ints]:
    """How many entries each child has, and the stable order that brings them together."""
    child, order = sorted_pairs(child, n_children, np.arange(len(child)), len(child))
    ends = child.searchsorted(np.arange(n_children + 1, dtype=child.dtype))
    return ends[1:] - ends[:-1], order.astype(np.intp, copy=False)
