"""Feature columns as small integers. This is the only time that their values are sorted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.tree.arrays import Bools, Floats, Ints, cells_of
from explorer.tree.dataset import Schema


@dataclass(frozen=True, eq=False)
class Columns:
    """Columns of one kind, which are searched together."""

    features: Ints  # (k,)
    codes: Ints  # (k, n_slots) a category's code, or a number's rank among its column's distinct values
    missing: int  # the code of a missing value, above all others
    is_categorical: bool = False
    has_gaps: bool = True
    has_ties: bool = True

    def batches(self, slots: Ints, size: int) -> Iterator["Columns"]:
        """These slots of the columns, so many columns at a time."""
        for start in range(0, len(self.features), size):
            part = slice(start, start + size)
            yield replace(self, features=self.features[part], codes=self.codes[part].take(slots, axis=1, mode="wrap"))


@dataclass(frozen=True, eq=False)
class Encoded:
    groups: list[Columns]  # numbers without gaps, numbers with gaps, categories: each needs different work
    values: Floats  # (n_features, n_rows + 1) the number that each rank stands for; NaN for the missing code

    def numbers(self, features: Ints, ranks: Ints) -> Floats:
        return cells_of(self.values, features, ranks)

    def take(self, slots: Ints) -> "Encoded":
        return Encoded([next(group.batches(slots, len(group.features))) for group in self.groups], self.values)


def encode(X: Floats, schema: Schema) -> Encoded:
    """Slot `i` holds row `i`."""
    n_rows, n_features = X.shape
    codes, values = np.empty((n_features, n_rows), np.int32), np.empty((n_features, n_rows + 1))
    values[:, n_rows] = np.nan
    is_categorical = np.array([column.is_categorical for column in schema.features], np.bool_)
    no_category = max((len(column.categories) for column in schema.features), default=0)
    has_gaps, has_ties = np.zeros(n_features, np.bool_), np.zeros(n_features, np.bool_)
    _transpose(X, out=values[:, :n_rows])
    for j, column in enumerate(values[:, :n_rows]):
        if is_categorical[j]:
            codes[j] = np.fmin(column, no_category)
        else:
            has_gaps[j], has_ties[j] = _rank(column, out=codes[j])

    def numbers(chosen: Bools, gaps: bool) -> Columns:
        return Columns(chosen.nonzero()[0], codes[chosen], n_rows, False, gaps, bool(has_ties[chosen].any()))

    categories = Columns(is_categorical.nonzero()[0], codes[is_categorical], no_category, is_categorical=True)
    groups = [numbers(~is_categorical & ~has_gaps, False), numbers(has_gaps, True), categories]
    return Encoded([group for group in groups if len(group.features)], values)


def _transpose(X: Floats, out: Floats, step: int = 2048) -> None:
    """A few rows at a time, so that the table passes through the cache once and not once for each column."""
    for start in range(0, len(X), step):
        out[:, start : start + step] = X[start : start + step].T


def _rank(column: Floats, out: Ints) -> tuple[bool, bool]:
    """Write each value's rank to `out`, and the distinct values over `column`. Tell if it had gaps, and ties."""
    is_gap = np.isnan(column)
    if has_gaps := bool(is_gap.any()):  # numpy's fast sort gives up on an array that holds NaN
        known = (~is_gap).nonzero()[0]
        order = known.take(column.take(known).argsort())
        out[:] = len(column)
    else:
        order = column.argsort()
    ascending = column.take(order)
    is_new = np.ones(len(order), np.bool_)
    np.not_equal(ascending[1:], ascending[:-1], out=is_new[1:])
    out[order] = is_new.astype(np.int32).cumsum(dtype=np.int32) - 1
    distinct = ascending if is_new.all() else ascending.compress(is_new)
    column[: len(distinct)] = distinct
    return has_gaps, len(distinct) < len(column)
