"""The feature columns of a frontier, in the forms that the search reads.

Numbers are sorted once, at the root. Children inherit their parents' order, so nothing is sorted again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from explorer.builder.segmented_arrays import ArraySegments, column_batches, int_for
from explorer.builder.splitter.stable_partition import StablePartition
from explorer.tree.arrays import Ints


@dataclass(frozen=True, eq=False)
class SortedColumns:
    """Numeric columns. Each lists the entries node after node, by value within a node, and missing values last."""

    features: Ints  # (k,)
    keys: Ints  # (k, n_entries) the entries, as `TrainingSet.keys` writes them
    values: NDArray[Any] | None  # (k, n_entries) values or ranks in that order; None if a cut may pass between any two
    has_missing: bool

    def lines(self, part: slice) -> Self:
        values = None if self.values is None else self.values[part]
        return type(self)(self.features[part], self.keys[part], values, self.has_missing)

    def most_cuts(self, nodes: ArraySegments) -> int:
        return self.keys.shape[1]

    def inherited(self, partition: StablePartition) -> Self:
        shape = (len(self.features), len(partition.source))
        keys, values = np.empty(shape, partition.keys.dtype), None if self.values is None else np.empty(shape)
        for part in column_batches(shape[0], max(shape[1], self.keys.shape[1])):
            for places, positions in partition.move(self.keys[part], out=keys[part]):
                if values is not None and self.values is not None:
                    self.values[part].take(positions, out=values[part, places], mode="clip")
        return type(self)(self.features, keys, values, self.has_missing)

    def joined(self, others: Sequence[Self], label_bits: int) -> Self:
        parts = [self, *others]
        sizes = np.array([part.keys.shape[1] for part in parts], np.int64)
        keys = np.concatenate([part.keys for part in parts], axis=1, dtype=int_for(sizes.sum() << label_bits))
        keys += ((sizes.cumsum() - sizes) << label_bits).astype(keys.dtype).repeat(sizes)
        values = [part.values for part in parts if part.values is not None]
        return replace(self, keys=keys, values=np.concatenate(values, axis=1) if values else None)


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

    def most_cuts(self, nodes: ArraySegments) -> int:
        return self.missing * len(nodes)

    def inherited(self, partition: StablePartition) -> Self:
        return replace(self, codes=self.codes.take(partition.source, axis=1))

    def joined(self, others: Sequence[Self], label_bits: int) -> Self:
        return replace(self, codes=np.concatenate([part.codes for part in (self, *others)], axis=1))


Columns = SortedColumns | CodedColumns
