"""Feature columns as small integers. This is the only time that values are sorted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import Schema


@dataclass(frozen=True, eq=False)
class Columns:
    """Columns of one kind, which are searched together."""

    features: Ints  # (k,)
    codes: Ints  # (k, n_rows) a category's code, or a number's rank among its column's distinct values
    missing: int  # the code of a missing value, above all others
    values: Floats | None = None  # (k, missing + 1) the number of each rank; None for categories
    has_gaps: bool = True
    has_ties: bool = True

    def batches(self, size: int) -> Iterator["Columns"]:
        if size >= len(self.features):
            yield self
            return
        for start in range(0, len(self.features), size):
            part = slice(start, start + size)
            values = None if self.values is None else self.values[part]
            yield replace(self, features=self.features[part], codes=self.codes[part], values=values)

    def numbers(self, codes: Ints) -> Floats:
        """The values of (k, n) ranks."""
        assert self.values is not None
        return self.values.take(codes + np.arange(0, self.values.size, self.missing + 1)[:, None], mode="clip")


def encode(X: Floats, schema: Schema) -> list[Columns]:
    """Numbers without gaps, numbers with gaps, and categories: each needs different work."""
    is_categorical = np.array([column.is_categorical for column in schema.features], np.bool_)
    has_gaps = np.isnan(X).any(axis=0)
    numeric = [(~is_categorical & (has_gaps == gaps)).nonzero()[0] for gaps in (False, True)]
    groups = [ranked(X, features) for features in numeric if len(features)]
    if is_categorical.any():
        groups.append(_coded(X, is_categorical.nonzero()[0], max(len(column.categories) for column in schema.features)))
    return groups


def ranked(X: Floats, features: Ints) -> Columns:
    n_rows = len(X)
    codes = np.empty((len(features), n_rows), np.int32)
    values = np.full((len(features), n_rows + 1), np.nan)
    has_gaps = has_ties = False
    for column, code, distinct in zip(_columns_of(X, features), codes, values, strict=True):
        is_gap = np.isnan(column)
        if is_gap.any():  # numpy's fast sort gives up on an array that holds NaN
            known = (~is_gap).nonzero()[0]
            order = known.take(column.take(known).argsort())
            code[:], has_gaps = n_rows, True
        else:
            order = column.argsort()
        ascending = column.take(order)
        is_new = np.ones(len(order), np.bool_)
        np.not_equal(ascending[1:], ascending[:-1], out=is_new[1:])
        code[order] = is_new.astype(np.int32).cumsum(dtype=np.int32) - 1
        n_distinct = int(np.count_nonzero(is_new))
        distinct[:n_distinct] = ascending[is_new]
        has_ties |= n_distinct < n_rows
    return Columns(features, codes, n_rows, values, has_gaps, has_ties)


def _coded(X: Floats, features: Ints, missing: int) -> Columns:
    codes = np.empty((len(features), len(X)), np.int32)
    for column, code in zip(_columns_of(X, features), codes, strict=True):
        code[:] = np.fmin(column, missing)
    return Columns(features, codes, missing)


def _columns_of(X: Floats, features: Ints) -> Iterator[Floats]:
    return (np.ascontiguousarray(X[:, feature]) for feature in features)
