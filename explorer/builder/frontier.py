"""The frontier: the nodes that are worked on together, and the rows at each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.builder.segmented_arrays import ArraySegments
from explorer.tree.arrays import Bools, Floats, Ints, spans


@dataclass(frozen=True, eq=False)
class Frontier:
    """An *entry* is one row at one node. A missing value can put a row at several nodes, with part of its weight."""

    nodes: ArraySegments
    row: Ints  # (n_entries,) node after node
    weight: Floats | None  # (n_entries,) None if every entry weighs 1
    source: Ints | None = None  # (n_entries,) if it was taken from another frontier, each entry's number there

    @classmethod
    def joined(cls, parts: Sequence["Frontier"]) -> "Frontier":
        is_whole = all(part.weight is None for part in parts)
        return cls(
            ArraySegments(np.concatenate([part.nodes.sizes for part in parts])),
            np.concatenate([part.row for part in parts]),
            None if is_whole else np.concatenate([part.weights() for part in parts]),
        )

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

    def weights(self) -> Floats:
        return np.ones(len(self.row)) if self.weight is None else self.weight

    def only(self, nodes: Bools) -> "Frontier":
        if nodes.all():
            return self
        return self.part(self.nodes.sizes[nodes], self.nodes.spread(nodes).nonzero()[0])

    def run(self, nodes: slice) -> "Frontier":
        """These neighbouring nodes, without copying their entries."""
        entries = slice(self.nodes.starts[nodes][0], self.nodes.lasts[nodes][-1] + 1)
        weight = None if self.weight is None else self.weight[entries]
        return Frontier(ArraySegments(self.nodes.sizes[nodes]), self.row[entries], weight)

    def take(self, nodes: Ints) -> "Frontier":
        """These nodes, in this order."""
        if np.array_equal(nodes, np.arange(len(self))):
            return self
        sizes = self.nodes.sizes[nodes]
        return self.part(sizes, spans(self.nodes.starts[nodes], sizes))

    def part(self, sizes: Ints, entries: Ints) -> "Frontier":
        """These entries, as nodes of these sizes."""
        weight = None if self.weight is None else self.weight.take(entries)
        source = entries if self.source is None else self.source.take(entries)
        return Frontier(ArraySegments(sizes), self.row.take(entries), weight, source)
