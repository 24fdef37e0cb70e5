"""The feature columns of a frontier, in the forms that the search reads.

Numbers are sorted once, at the root. Children inherit their parents' order, so nothing is sorted again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.builder.segmented_arrays import Segments, column_batches
from explorer.builder.splitter.stable_partition import StablePartition
from explorer.tree.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class SortedColumns:
    """Numeric columns. Each lists the entries node after node, by value within a node, and missing values last."""

    features: Ints  # (k,)
    order: Ints  # (k, n_entries)
    values: Floats | None  # (k, n_entries) in that order; None if a cut may pass between any two
    has_missing: bool

    def lines(self, part: slice) -> Self:
        """Return some of the columns, with indices as wide as numpy wants them."""
        values = None if self.values is None else self.values[part]
        return type(self)(self.features[part], self.order[part].astype(np.intp), values, self.has_missing)

    def most_cuts(self, nodes: Segments) -> int:
        return self.order.shape[1]

    def inherited(self, partition: StablePartition) -> Self:
        shape = (len(self.features), len(partition.source))
        order, values = np.empty(shape, np.int32), None if self.values is None else np.empty(shape)
        for part in column_batches(shape[0], max(shape[1], self.order.shape[1])):
            for places, positions in partition.move(self.order[part].astype(np.intp), out=order[part]):
                if values is not None and self.values is not None:
                    self.values[part].take(positions, out=values[part, places], mode="clip")
        return type(self)(self.features, order, values, self.has_missing)

    def joined(self, others: Sequence[Self]) -> Self:
        parts = [self, *others]
        sizes = np.array([part.order.shape[1] for part in parts])
        order = np.concatenate([part.order for part in parts], axis=1)
        order += (sizes.cumsum() - sizes).astype(order.dtype).repeat(sizes)
        values = [part.values for part in parts if part.values is not None]
        return replace(self, order=order, values=np.concatenate(values, axis=1) if values else None)


@dataclass(frozen=True, eq=False)
class CodedColumns:
    """Columns with few distinct values, which are counted and so need no order."""

    features: Ints  # (k,)
    codes: Ints  # (k, n_entries) a category's code, or how far a whole number is above its column's least
    missing: int  # the code of a missing value, above all others
    row_with: Ints | None = None  # (k, missing) for numbers, a training row that has each code; None for categories

    def lines(self, part: slice) -> Self:
        row_with = None if self.row_with is None else self.row_with[part]
        return type(self)(self.features[part], self.codes[part], self.missing, row_with)

    def most_cuts(self, nodes: Segments) -> int:
        return self.missing * len(nodes)

    def inherited(self, partition: StablePartition) -> Self:
        return replace(self, codes=self.codes.take(partition.source, axis=1))

    def joined(self, others: Sequence[Self]) -> Self:
        return replace(self, codes=np.concatenate([part.codes for part in (self, *others)], axis=1))


Columns = SortedColumns | CodedColumns
