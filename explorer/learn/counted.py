"""Numeric columns with few distinct values. In large nodes, counting each value's rows is quicker than sorting."""

import numpy as np

from explorer.learn.columns import Columns
from explorer.learn.offers import Cuts
from explorer.learn.segments import Segments
from explorer.learn.tally import Tally
from explorer.learn.ties import bar

ENTRIES_PER_COUNT = 2  # with fewer, the counts are more work than the entries


def can_count(tally: Tally, columns: Columns) -> bool:
    problem = tally.problem
    is_plain = tally.is_whole and not (problem.is_regression or columns.has_gaps or problem.algorithm.min_gap)
    return is_plain and ENTRIES_PER_COUNT * problem.n_labels * len(tally.nodes) * columns.missing <= len(tally.label)


def counted_cuts(tally: Tally, columns: Columns) -> Cuts:
    """A cut after each value that occurs at each node."""
    n_labels, n_nodes, width = tally.problem.n_labels, len(tally.nodes), columns.missing
    cell = (tally.label * n_nodes + tally.level.node) * width
    by_column = [np.bincount(cell + ranks, minlength=n_labels * n_nodes * width) for ranks in columns.codes]
    counts = np.concatenate([line.reshape(n_labels, -1) for line in by_column], axis=1)
    occurring = counts.sum(axis=0).nonzero()[0]
    owner = occurring // width
    lists = Segments.of_runs(owner)

    left = lists.running(counts.take(occurring, axis=1))
    right = lists.spread(left.take(lists.lasts, axis=1)) - left
    n_left, n_right, merit = left.sum(axis=0), right.sum(axis=0), tally.problem.algorithm.impurity.merit
    gain = merit(left, n_left) + merit(right, n_right)
    gain -= lists.spread(gain[lists.lasts])  # there, all is on the left
    gain /= n_left + n_right
    bar(gain, np.minimum(n_left, n_right) < tally.problem.min_leaf)
    return Cuts(lists, occurring - owner * width, gain, n_left, tally.nodes.sizes)
