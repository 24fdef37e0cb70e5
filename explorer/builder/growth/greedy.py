"""Greedy growth, a level at a time, so that Python's cost is paid for each level and not for each node."""

from dataclasses import replace

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.growth.finished_nodes import FinishedNodes, assemble
from explorer.builder.partition import Partition
from explorer.builder.progress import Progress
from explorer.builder.settings import Settings
from explorer.builder.splitter.best_split import search, snapped
from explorer.builder.splitter.encoding import Encoded, encode
from explorer.builder.splitter.node_statistics import NodeStatistics
from explorer.builder.splitter.ties import TOLERANCE
from explorer.builder.training_set import NodeValues, TrainingSet
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.impurity import SLACK, errors
from explorer.tree.split import NO_FEATURE, Splits
from explorer.tree.tree import Origin, Tree

BLOCK = 1 << 14  # entries of a frontier that are searched together, so that their arrays stay in the cache
REFRESH = 4  # levels between two copies of the codes
COLLAPSE_MARGIN = 0.001  # training errors that a C4.5 subtree must save


def grow(
    data: Dataset, settings: Settings, rows: Rows | None = None, depth: int = 0, progress: Progress | None = None
) -> Tree:
    """Grow the tree of the training table `data`, or its subtree over the `rows` of some node at this `depth`."""
    growth = _Growth(TrainingSet(data, settings, rows), depth, progress)
    while growth.split_frontier():
        pass
    return growth.tree()


class _Growth:
    def __init__(self, training: TrainingSet, depth: int, progress: Progress | None) -> None:
        self._training, self._first_depth, self._progress = training, depth, progress
        self._frontier, self._finished = training.root(), list[FinishedNodes]()
        self._all_work = _work_left(self._frontier)
        self._report(0.0)
        self._columns = encode(training.X, training.data.schema)

    def split_frontier(self) -> bool:
        """Finish every node of the frontier, and make their children the next. Return whether there are any."""
        values = self._training.node_values(self._frontier)
        origin = _reasons_to_stop(self._training, values, self._first_depth + len(self._finished))
        if (is_open := origin == Origin.BEST_SPLIT).any():
            frontier = self._close_together(self._frontier.only(is_open))
            origin[is_open], splits, gains = self._search(frontier)
            if (is_split := origin == Origin.BEST_SPLIT).any():
                partition = Partition(self._training, frontier.only(is_split[is_open]), splits)
                self._finished.append(FinishedNodes(values, origin, is_split, partition.settled(), gains))
                self._frontier = partition.children()
                return True
        self._finished.append(FinishedNodes.of_leaves(values, origin))
        return False

    def tree(self) -> Tree:
        tree, algorithm = assemble(self._training, self._finished), self._training.algorithm
        if algorithm.collapses:
            tree = _collapsed(tree)
        if algorithm.thresholds.snaps:
            tree = replace(tree, splits=snapped(tree.splits, self._training.data.X))
        self._report(1.0)
        return tree

    def _search(self, frontier: Frontier) -> tuple[Ints, Splits, Floats]:
        done = max(0.0, 1 - _work_left(frontier) / self._all_work) if self._progress else 0.0
        found = []
        for block in frontier.blocks(BLOCK):
            self._report(done)
            found.append(_best_splits(NodeStatistics(self._training, block), self._columns))
        origins, splits, gains = zip(*found, strict=True)
        return np.concatenate(origins), Splits.joined(splits), np.concatenate(gains)

    def _close_together(self, frontier: Frontier) -> Frontier:
        """Now and then copy the codes in node order, so that a block finds its own in the processor's cache."""
        if len(frontier.row) <= BLOCK or len(self._finished) % REFRESH != REFRESH - 1:
            return frontier
        self._columns.rearrange(frontier.slots())
        return replace(frontier, slot=np.arange(len(frontier.row)))

    def _report(self, done: float) -> None:
        if self._progress:
            self._progress(done)


def _work_left(frontier: Frontier) -> float:
    return float((frontier.node_weight * np.log2(1 + frontier.node_weight)).sum())


def _reasons_to_stop(training: TrainingSet, node_values: NodeValues, depth: int) -> Ints:
    """(n_nodes,) why each node is a leaf, as far as that is known without a search; otherwise BEST_SPLIT."""
    origin = np.full(len(node_values.weight), Origin.BEST_SPLIT if training.X.shape[1] else Origin.NO_CANDIDATE)
    origin[node_values.weight <= 2 * training.min_leaf - SLACK] = Origin.TOO_LIGHT
    if training.settings.max_depth is not None and depth >= training.settings.max_depth:
        origin[:] = Origin.MAX_DEPTH
    origin[node_values.is_pure] = Origin.PURE
    return origin


def _best_splits(statistics: NodeStatistics, columns: Encoded) -> tuple[Ints, Splits, Floats]:
    """What becomes of each node; and for those that are split, the splits and their gains."""
    result = search(statistics, columns)
    gain = result.candidates.gain[result.winner, np.arange(len(statistics.nodes))] * statistics.gain_unit
    origin = np.full(len(gain), Origin.BEST_SPLIT)
    origin[gain < statistics.training.settings.min_gain - TOLERANCE * statistics.gain_unit] = Origin.MIN_GAIN
    origin[result.winner == NO_FEATURE] = Origin.NO_CANDIDATE
    nodes = (origin == Origin.BEST_SPLIT).nonzero()[0]
    return origin, result.candidates.splits(result.winner[nodes], nodes), gain[nodes]


def _collapsed(tree: Tree) -> Tree:
    own = errors(tree.value)
    futile = ~tree.is_leaf & (tree.sum_over_leaves(own) >= own - COLLAPSE_MARGIN)
    return replace(tree, origin=np.where(futile, Origin.COLLAPSED, tree.origin)).cut(futile).compacted()
