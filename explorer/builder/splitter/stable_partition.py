"""Handing a column's order down from nodes to their children, without sorting by value again."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from explorer.builder.frontier import Frontier
from explorer.builder.partition import Partition
from explorer.builder.segmented_arrays import ArraySegments, flattened, stable_order
from explorer.tree.arrays import Ints, spans

FEW_BRANCHES = 4  # up to here, a pass for each branch is quicker than a radix sort by child


class StablePartition:
    """The children are listed by branch: first branches in their parents' order, then second ones, and so on.

    So picking one branch's entries out of a column leaves them grouped by child, and still in order of value.
    """

    def __init__(self, partition: Partition, n_parent_entries: int, children: Frontier, branch: Ints) -> None:
        assert children.source is not None
        self._training, self._has_copies = partition.training, partition.divides_rows
        self.source, self.keys = children.source, partition.training.keys(children.row)
        self._n_old, self._children, self._tables = n_parent_entries, children, dict[int, Ints]()
        ends = children.nodes.lasts[np.bincount(branch).cumsum() - 1] + 1
        self._branches = [slice(*pair) for pair in pairwise(sorted({0, *ends.tolist()}))]

    def move(self, old_keys: Ints, out: Ints) -> Iterator[tuple[slice, Ints]]:
        """Write the children's keys to `out`. Yield each stretch of it, and where in `old_keys.flat` its items were."""
        order, bits = self._training.entries_of(old_keys), self._training.label_bits
        if len(self._branches) > FEW_BRANCHES:
            positions, out[:] = self._by_child(order)
            yield slice(None), positions
            return
        for branches in ([places] for places in self._branches) if self._has_copies else [self._branches]:
            keys = self._new_keys(branches[0].start, branches[-1].stop).take(order, mode="wrap")
            for places in branches:
                is_here = keys >= places.start << bits
                if places is not branches[-1]:
                    is_here &= keys < places.stop << bits
                positions = is_here.ravel().nonzero()[0].reshape(len(order), -1)
                keys.take(positions, out=out[:, places], mode="wrap")  # in its default mode, `take` buffers
                yield places, positions

    def _new_keys(self, start: int, end: int) -> Ints:
        """What each old entry has become among these new ones, or -1. At most one of them may be its copy."""
        if start not in self._tables:
            self._tables[start] = np.full(self._n_old, -1, self.keys.dtype)
            self._tables[start][self.source[start:end]] = self.keys[start:end]
        return self._tables[start]

    def _by_child(self, order: Ints) -> tuple[Ints, Ints]:
        (copies, listed), old = self._copies, order.ravel()
        ways = copies.sizes.take(old)
        entries = listed.take(spans(copies.starts.take(old), ways)).reshape(len(order), -1)
        by_child = flattened(stable_order(self._children.node.take(entries), len(self._children)))
        return np.arange(len(old)).repeat(ways).take(by_child), self.keys.take(entries.take(by_child))

    @cached_property
    def _copies(self) -> tuple[ArraySegments, Ints]:
        """The new entries, listed by the old one that they came from. It has several if a missing value divided it."""
        return ArraySegments(np.bincount(self.source, minlength=self._n_old)), stable_order(self.source, self._n_old)
