"""Numeric columns with few distinct values. In large nodes, counting each value's rows is quicker than sorting."""

import numpy as np

from explorer.builder.segmented_arrays import Segments
from explorer.builder.splitter.candidates import Cuts
from explorer.builder.splitter.encoding import Columns
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.ties import bar

ENTRIES_PER_COUNT = 2  # with fewer, the counts are more work than the entries


def can_count(statistics: NodeStatistics, columns: Columns) -> bool:
    training = statistics.training
    is_plain = statistics.is_whole and not (
        training.is_regression or columns.has_missing or training.algorithm.thresholds.min_distance
    )
    return is_plain and ENTRIES_PER_COUNT * training.n_labels * len(statistics.nodes) * columns.missing <= len(
        statistics.label
    )


def counted_cuts(statistics: NodeStatistics, columns: Columns) -> Cuts:
    """A cut after each value that occurs at each node."""
    n_labels, n_nodes, width = statistics.training.n_labels, len(statistics.nodes), columns.missing
    cell = (statistics.label * n_nodes + statistics.frontier.node) * width
    by_column = [np.bincount(cell + ranks, minlength=n_labels * n_nodes * width) for ranks in columns.codes]
    counts = np.concatenate([line.reshape(n_labels, -1) for line in by_column], axis=1)
    occurring = counts.sum(axis=0).nonzero()[0]
    owner = occurring // width
    lists = Segments.of_runs(owner)

    left = lists.running(counts.take(occurring, axis=1))
    right = lists.spread(left.take(lists.lasts, axis=1)) - left
    n_left, n_right, proxy = left.sum(axis=0), right.sum(axis=0), statistics.training.algorithm.criterion.proxy
    gain = proxy(left, n_left) + proxy(right, n_right)
    gain -= lists.spread(gain[lists.lasts])  # there, all is on the left
    gain /= n_left + n_right
    bar(gain, np.minimum(n_left, n_right) < statistics.training.min_leaf)
    return Cuts(lists, occurring - owner * width, gain, n_left, statistics.nodes.sizes)
