"""The best split of each node in a forest, among the columns that this node is offered."""

from collections.abc import Iterator

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.segmented_arrays import ArraySegments, in_parts
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.ranked_columns import Kind, RankedColumns
from explorer.builder.splitter.ties import BARRED, NOBODY, TOLERANCE
from explorer.tree.arrays import Floats, Ints
from explorer.tree.split import Splits

PAIRED_ENTRIES = 1 << 17  # searched at once, unless one node has more


def best_offered(columns: RankedColumns, frontier: Frontier, offered: Ints) -> tuple[Ints, Splits, Floats]:
    """Return the nodes that one of their columns can split, in any order, with those splits and their gains.

    `offered` is (n_nodes, k). The earlier of a node's columns wins a tie.
    """
    gain, searches = np.empty(offered.size), []
    for places, nodes in _alike(columns.kind.take(offered), frontier):
        statistics = NodeStatistics(columns.training, nodes)
        found = columns.candidates(statistics, offered.take(places))
        gain[places] = np.where(found.found, found.gain * (np.abs(found.gain) >= TOLERANCE), BARRED)
        searches.append((places, found, statistics.gain_unit))
    winner = columns.training.algorithm.ranking.ties.pick(gain, ArraySegments(np.full(len(offered), offered.shape[1])))
    wins = np.zeros(offered.size, np.bool_)
    wins[winner[winner != NOBODY]] = True
    winners, splits, gains = [], [], []
    for places, found, gain_unit in searches:
        at, lines = wins[places.T].nonzero()
        winners.append(won := places[lines, at])
        splits.append(found.splits(offered.take(won), at, lines))
        gains.append(gain[won] * gain_unit[at])
    return np.concatenate(winners) // offered.shape[1], Splits.joined(splits), np.concatenate(gains)


def _alike(kinds: Ints, frontier: Frontier) -> Iterator[tuple[Ints, Frontier]]:
    """Yield (n_lines, n_nodes) places in `kinds.flat` that hold one kind of column, and the nodes that they are for."""
    if (kinds == kinds[0, 0]).all():  # then the columns share all that depends on the nodes alone
        yield np.arange(kinds.size).reshape(kinds.shape).T, frontier
        return
    for kind in Kind:  # a node is listed once for each such column that it is offered
        places = (kinds.ravel() == kind.value).nonzero()[0]
        nodes = places // kinds.shape[1]
        for part in in_parts(frontier.nodes.sizes[nodes], PAIRED_ENTRIES):
            yield places[None, part], frontier.take(nodes[part])
