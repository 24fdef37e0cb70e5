"""Full trees on bootstrap samples. Several trees share one frontier, so a level of them all costs one search."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.growth.finished_nodes import FinishedNodes
from explorer.builder.partition import Partition
from explorer.builder.preference import tie_order
from explorer.builder.random_draws import Seeds, derived, drawn_columns, drawn_rows
from explorer.builder.segmented_arrays import ArraySegments, flattened, in_parts
from explorer.builder.splitter.offered_columns import best_offered
from explorer.builder.splitter.ranked_columns import RankedColumns
from explorer.builder.training_set import NodeValues, TrainingSet
from explorer.tree.arrays import Bools, Floats, Ints, row_batches
from explorer.tree.impurity import SLACK
from explorer.tree.split import Splits
from explorer.tree.tree import Origin, Tree

BLOCK = 1 << 17  # entries that are searched together, unless one node has more
REPEATS = 4  # rows for each distinct one, from which equal rows share an entry


@dataclass(frozen=True, eq=False)
class _Nodes:
    frontier: Frontier
    number: Ints  # (n_nodes,) among the `FinishedNodes`
    seeds: Seeds  # (n_nodes,)

    @classmethod
    def joined(cls, parts: list["_Nodes"]) -> "_Nodes":
        return cls(
            Frontier.joined([part.frontier for part in parts]),
            np.concatenate([part.number for part in parts]),
            np.concatenate([part.seeds for part in parts]),
        )

    def blocks(self, n_offered: int) -> Iterator["_Nodes"]:
        """A node's candidates take memory too, so with many columns a block has fewer nodes."""
        for part in in_parts(self.frontier.nodes.sizes + n_offered // 4, BLOCK):
            yield _Nodes(self.frontier.run(part), self.number[part], self.seeds[part])


class BaggedGrowth:
    def __init__(self, training: TrainingSet, n_offered: int) -> None:
        self._training, self._n_offered, self._columns = training, n_offered, RankedColumns(training)
        self._tie_order = np.array(tie_order(training.data.schema, training.settings.prefer), np.intp)
        self._tie_place = self._tie_order.argsort()
        self._weight = training.root().weight
        self._first_equal = _first_equal_rows(self._columns) if self._weight is None else None

    def trees(self, seeds: Seeds) -> list[Tree]:
        """Grow the trees that have these seeds."""
        finished, roots = FinishedNodes(self._training, len(seeds)), self._roots(seeds)
        is_open = self._describe(finished, self._training.node_values(roots))
        level = [_Nodes(roots.only(is_open), is_open.nonzero()[0], seeds[is_open])]
        while level:
            blocks = _Nodes.joined(level).blocks(self._n_offered)
            level = [children for block in blocks if (children := self._split(finished, block))]
        return finished.trees()

    def _roots(self, seeds: Seeds) -> Frontier:
        n_rows = len(self._training.y)
        rows = drawn_rows(seeds, n_rows)
        if self._first_equal is None:
            weight = None if self._weight is None else self._weight.take(rows.ravel())
            return Frontier(ArraySegments(np.full(len(seeds), n_rows)), rows.ravel(), weight)
        counts = np.bincount(flattened(self._first_equal.take(rows)).ravel(), minlength=rows.size).reshape(rows.shape)
        tree, row = counts.nonzero()
        return Frontier(ArraySegments(np.bincount(tree)), row, counts[tree, row].astype(np.float64))

    def _split(self, finished: FinishedNodes, block: _Nodes) -> _Nodes | None:
        """Split what can be split, and return the open children."""
        nodes, splits, gains = self._best_splits(block)
        finished.set_origin(block.number[nodes], np.full(len(nodes), Origin.BEST_SPLIT.value))
        if not len(nodes):
            return None
        kind = Partition if self._first_equal is None else _PartitionOfEqualRows
        partition = kind(self._training, block.frontier.take(nodes), splits)
        number = finished.split(block.number[nodes], partition.settled(), gains)
        parts = row_batches(len(number), self._training.n_labels)
        chosen = np.concatenate([self._describe(finished, partition.child_values(part)) for part in parts]).nonzero()[0]
        return _Nodes(partition.children(chosen), number[chosen], derived(block.seeds[nodes[chosen // 2]], chosen % 2))

    def _best_splits(self, block: _Nodes) -> tuple[Ints, Splits, Floats]:
        """A node that none of its columns can split is offered as many again, until there are no more."""
        n_features, waiting, found = len(self._tie_order), np.arange(len(block.number)), []
        for first in range(0, n_features, self._n_offered):
            drawn = drawn_columns(block.seeds[waiting], n_features, slice(first, first + self._n_offered))
            offered = self._tie_order[np.sort(self._tie_place[drawn])]
            nodes, splits, gains = best_offered(self._columns, block.frontier.take(waiting), offered)
            found.append((waiting[nodes], splits, gains))
            if not len(waiting := np.delete(waiting, nodes)):
                break
        all_nodes, all_splits, all_gains = zip(*found, strict=True)
        return np.concatenate(all_nodes), Splits.joined(all_splits), np.concatenate(all_gains)

    def _describe(self, finished: FinishedNodes, values: NodeValues) -> Bools:
        """Record these nodes as leaves, and return which of them are to be searched."""
        origin = np.full(len(values.weight), Origin.NO_CANDIDATE.value)
        origin[values.weight <= 2 * self._training.min_leaf - SLACK] = Origin.TOO_LIGHT.value
        origin[values.is_pure] = Origin.PURE.value
        finished.describe(values, origin)
        is_open: Bools = (origin == Origin.NO_CANDIDATE.value) & bool(len(self._tie_order))
        return is_open


class _PartitionOfEqualRows(Partition):
    """An entry's weight is the number of rows that it stands for."""

    def fullest_branches(self) -> Ints:
        rows = self._totals(self.frontier.weight)
        return (rows[1::2] >= rows[::2]).astype(np.intp)


def _first_equal_rows(columns: RankedColumns) -> Ints | None:
    """Return for each row the first that equals it, target and all; or None, as soon as too many rows differ."""
    _, first, group = np.unique(columns.training.y, return_index=True, return_inverse=True)
    for ranks in columns.ranks:
        if len(first) * REPEATS > len(group):
            break
        pairs = group.astype(np.int64) * (int(ranks.max()) + 1) + ranks
        _, first, group = np.unique(pairs, return_index=True, return_inverse=True)
    return None if len(first) * REPEATS > len(group) else first[group]
