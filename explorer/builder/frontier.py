"""The frontier: the nodes that are worked on together, and the rows at each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from explorer.builder.segmented_arrays import Segments
from explorer.tree.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Frontier:
    """An *entry* is one row at one node. A missing value can put a row at several nodes, with part of its weight."""

    nodes: Segments
    row: Ints  # (n_entries,) node after node
    weight: Floats | None  # (n_entries,) None if every entry weighs 1
    slot: Ints | None = None  # (n_entries,) where the entry's codes are kept, if not at `row`

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def node(self) -> Ints:
        """(n_entries,)"""
        return self.nodes.owners()

    @cached_property
    def node_weight(self) -> Floats:
        if self.weight is None:
            return self.nodes.sizes.astype(np.float64)
        return np.bincount(self.node, self.weight, len(self)).astype(np.float64)

    def slots(self) -> Ints:
        return self.row if self.slot is None else self.slot

    def weights(self) -> Floats:
        return np.ones(len(self.row)) if self.weight is None else self.weight

    def only(self, nodes: Bools) -> "Frontier":
        if nodes.all():
            return self
        return self.part(self.nodes.sizes[nodes], self.nodes.spread(nodes).nonzero()[0])

    def blocks(self, size: int) -> Iterator["Frontier"]:
        """Runs of whole nodes, with about this many entries in each."""
        if len(self.row) <= size:
            yield self
            return
        runs = Segments.of_runs(self.nodes.lasts // size)
        for first, end in pairwise([*runs.starts, len(self)]):
            yield self.part(self.nodes.sizes[first:end], slice(self.nodes.starts[first], self.nodes.lasts[end - 1] + 1))

    def part(self, sizes: Ints, entries: Ints | slice) -> "Frontier":
        """These entries, as nodes of these sizes."""
        weight = None if self.weight is None else self.weight[entries]
        return Frontier(Segments(sizes), self.row[entries], weight, None if self.slot is None else self.slot[entries])
