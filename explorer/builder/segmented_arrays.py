"""Many short lists kept end to end in one array, so that one numpy call serves them all."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.interruption import checkpoint
from explorer.tree.arrays import Ints

BATCH = 1 << 16  # entries times columns in one numpy call: enough to hide Python's cost, few enough for the cache


class ArraySegments:
    """How the last axis of an array is divided: the rows of each node, say, or the categories of each column."""

    def __init__(self, sizes: Ints) -> None:
        ends = sizes.cumsum()
        self.sizes = sizes
        self.starts: Ints = ends - sizes
        self.lasts: Ints = ends - 1

    @classmethod
    def of_runs(cls, keys: Ints) -> "ArraySegments":
        """A segment for each run of equal keys."""
        changes = np.ones(len(keys) + 1, np.bool_)
        np.not_equal(keys[1:], keys[:-1], out=changes[1:-1])
        edges = changes.nonzero()[0]
        return cls(edges[1:] - edges[:-1])

    def __len__(self) -> int:
        return len(self.sizes)

    def owners(self) -> Ints:
        """The segment of each item."""
        return self.spread(np.arange(len(self)))

    def places(self, first: int = 0) -> Ints:
        """Each item's position within its segment, counted from `first`."""
        starts = self.spread(self.starts)
        return np.arange(first, first + len(starts)) - starts

    def spread(self, per_segment: NDArray[Any]) -> NDArray[Any]:
        """Each segment's value, repeated for each of its items."""
        return per_segment.repeat(self.sizes, axis=-1)

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(values, self.starts, axis=-1)

    def maxima(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.reduceat(values, self.starts, axis=-1)

    def minima(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.minimum.reduceat(values, self.starts, axis=-1)

    def running(self, values: Ints) -> Ints:
        """Totals that start afresh in each segment. They are exact even if the sum across segments wraps round."""
        totals = values.cumsum(axis=-1, dtype=values.dtype)
        if len(self) > 1:
            totals -= self.spread(totals.take(self.starts, axis=-1) - values.take(self.starts, axis=-1))
        return totals

    def tiled(self, times: int) -> "ArraySegments":
        """The segments of a flattened array with this many rows."""
        return self if times == 1 else ArraySegments(self.sizes[None].repeat(times, axis=0).ravel())


def column_batches(n_columns: int, n_entries: int) -> Iterator[slice]:
    """Yield the columns to work on together. Between two batches the work can be stopped."""
    step = max(1, BATCH // n_entries)
    for start in range(0, n_columns, step):
        checkpoint()
        yield slice(start, start + step)


def in_parts(sizes: Ints, most: int) -> list[slice]:
    """Divide items of these sizes into runs of about equal size, and where they can be, no larger than this."""
    ends = sizes.cumsum()
    if not len(ends) or ends[-1] <= most:
        return [slice(None)] if len(ends) else []
    n_parts = -(-int(ends[-1]) // most)
    firsts = ArraySegments.of_runs((ends - sizes / 2) * n_parts // ends[-1]).starts
    return [slice(start, end) for start, end in pairwise([*firsts.tolist(), len(sizes)])]


def stable_order(keys: Ints, end: int) -> Ints:
    """Return the stable order of keys below `end`, along the last axis. Up to 16 bits, numpy's sort is a radix sort."""
    return keys.astype(np.min_scalar_type(end - 1), copy=False).argsort(kind="stable")


def flattened(order: Ints) -> Ints:
    """Turn positions within each line, in place, into positions in the flattened array."""
    if len(order) > 1:
        order += np.arange(0, order.size, order.shape[1])[:, None]
    return order


def sorted_pairs(major: Ints, major_end: int, minor: Ints, minor_end: int) -> tuple[Ints, Ints]:
    """Sort pairs of small numbers along the last axis. Packed into one integer each, they take numpy's SIMD sort."""
    shift = (minor_end - 1).bit_length()
    keys = np.left_shift(major, shift, dtype=int_for(major_end << shift))
    keys |= minor.astype(keys.dtype, copy=False)
    keys.sort()
    return keys >> shift, keys & ((1 << shift) - 1)


def packed(high: Ints, shift: int, low: Ints, integer: type[np.signedinteger[Any]]) -> Ints:
    """Return `high · 2**shift + low`. It widens before it shifts, as numpy's indices may have only 32 bits."""
    return np.left_shift(high, shift, dtype=integer) + low.astype(integer, copy=False)


def int_for(end: int) -> type[np.signedinteger[Any]]:
    """The narrower the integers, the faster they sort."""
    return np.int32 if end <= 1 << 31 else np.int64
