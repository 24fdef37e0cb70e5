"""Columns of a few whole numbers. Counting each value's rows is quicker than keeping them in order."""

import numpy as np

from explorer.builder.segmented_arrays import ArraySegments
from explorer.builder.splitter.candidates import Cuts
from explorer.builder.splitter.columns import CodedColumns
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.ties import bar
from explorer.interruption import checkpoint


def counted_cuts(statistics: NodeStatistics, columns: CodedColumns) -> Cuts:
    """A cut after each value that occurs at each node. Arrays are (values, lists), so that the long axis is inside."""
    row_with = columns.row_with
    assert row_with is not None
    training, sizes, width = statistics.training, statistics.nodes.sizes, columns.missing
    shape, k = (training.n_labels, len(sizes), width), len(columns.features)
    cell = (statistics.label * len(sizes) + statistics.frontier.node) * width
    counts = np.empty((training.n_labels, width, k, len(sizes)), np.int32)
    for j, codes in enumerate(columns.codes):
        checkpoint()
        counts[:, :, j] = np.bincount(cell + codes, minlength=counts.size // k).reshape(shape).swapaxes(1, 2)
    left = counts.reshape(training.n_labels, width, -1)
    occurs = left.any(axis=0)
    for value in range(1, width):
        left[:, value] += left[:, value - 1]

    n_left = left.sum(axis=0, dtype=np.int32)
    n_right, proxy = n_left[-1] - n_left, training.algorithm.criterion.proxy
    gain = proxy(left, n_left)
    gain += proxy(left[:, -1:] - left, n_right)
    gain -= gain[-1].copy()  # there, all is on the left
    gain /= n_left[-1].astype(np.float64)
    bar(gain, np.minimum(n_left, n_right) < min(training.min_leaf, len(cell)))

    lists, flat = ArraySegments(occurs.sum(axis=0)), occurs.T.ravel().nonzero()[0]
    value = flat - lists.spread(np.arange(0, occurs.size, width))
    at = value * len(lists) + lists.owners()
    item = value + np.arange(0, k * width, width).repeat(lists.sizes.reshape(k, -1).sum(axis=1))
    return Cuts(lists, lambda cuts: row_with.take(item.take(cuts, mode="clip")), gain.take(at), n_left.take(at), sizes)
