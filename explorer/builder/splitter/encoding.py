"""Feature columns as small integers. This is the only time that their values are sorted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.tree.arrays import Bools, Floats, Ints, cells_of
from explorer.tree.dataset import Schema

ROWS_AT_ONCE = 2048
FEW_VALUES = 32  # columns with no more are kept apart, because they can often be counted
MANY_ROWS = 10_000  # in smaller tables, the extra numpy calls of the methods for large ones cost more than they save


@dataclass(frozen=True, eq=False)
class Columns:
    """Columns of one kind, which are searched together."""

    features: Ints  # (k,)
    codes: Ints  # (k, n_slots) a category's code, or a number's rank among its column's distinct values
    missing: int  # the code of a missing value, above all others
    is_categorical: bool = False
    has_missing: bool = True
    has_ties: bool = True

    def batches(self, slots: Ints, size: int) -> Iterator["Columns"]:
        """These slots of the columns, so many columns at a time. ("wrap" is numpy's quickest way to take.)"""
        for start in range(0, len(self.features), size):
            part = slice(start, start + size)
            yield replace(self, features=self.features[part], codes=self.codes[part].take(slots, axis=1, mode="wrap"))


@dataclass(frozen=True, eq=False)
class Encoded:
    groups: list[
        Columns
    ]  # numbers with few values, with many, with missing ones; categories. Each needs different work
    values: Floats  # (n_features, n_rows + 1) the number that each rank stands for; NaN for the missing code

    def numbers(self, features: Ints, ranks: Ints) -> Floats:
        return cells_of(self.values, features, ranks)

    def rearrange(self, slots: Ints) -> None:
        """Move these slots to the front, in this order. In place if they fit: fresh memory is slow to come by."""
        for i, group in enumerate(self.groups):
            if len(slots) > group.codes.shape[1]:
                self.groups[i] = replace(group, codes=group.codes.take(slots, axis=1))
            else:
                for line in group.codes:
                    line[: len(slots)] = line.take(slots, mode="wrap")


def encode(X: Floats, schema: Schema) -> Encoded:
    """Slot `i` holds row `i`."""
    n_rows, n_features = X.shape
    codes, values = np.empty((n_features, n_rows), np.int32), np.empty((n_features, n_rows + 1))
    values[:, n_rows] = np.nan
    is_categorical = np.array([column.is_categorical for column in schema.features], np.bool_)
    no_category = max((len(column.categories) for column in schema.features), default=0)
    has_missing, n_values = np.zeros(n_features, np.bool_), np.zeros(n_features, np.intp)
    _transpose(X, out=values[:, :n_rows])
    for j, column in enumerate(values[:, :n_rows]):
        if is_categorical[j]:
            codes[j] = np.fmin(column, no_category)
        else:
            has_missing[j], n_values[j] = _rank(column, out=codes[j])

    def numbers(chosen: Bools, any_missing: bool) -> Columns:
        own = codes if chosen.all() else codes[chosen]
        missing = n_rows if any_missing else int(n_values[chosen].max(initial=0))
        return Columns(chosen.nonzero()[0], own, missing, False, any_missing, bool((n_values[chosen] < n_rows).any()))

    categories = Columns(is_categorical.nonzero()[0], codes[is_categorical], no_category, is_categorical=True)
    complete = ~is_categorical & ~has_missing
    few = (n_values <= FEW_VALUES) & (n_rows >= MANY_ROWS)
    groups = [numbers(complete & few, False), numbers(complete & ~few, False), numbers(has_missing, True), categories]
    return Encoded([group for group in groups if len(group.features)], values)


def _transpose(X: Floats, out: Floats) -> None:
    """A few rows at a time, so that the table passes through the cache once and not once for each column."""
    for start in range(0, len(X), ROWS_AT_ONCE):
        out[:, start : start + ROWS_AT_ONCE] = X[start : start + ROWS_AT_ONCE].T


def _rank(column: Floats, out: Ints) -> tuple[bool, int]:
    """Write the ranks to `out` and the distinct values over `column`. Return (any missing, how many values)."""
    known = (~np.isnan(column)).nonzero()[0]
    if has_missing := len(known) < len(column):
        out[:] = len(column)
    order, ascending = _in_order(column, known)
    is_new = np.ones(len(order), np.bool_)
    np.not_equal(ascending[1:], ascending[:-1], out=is_new[1:])
    out[order] = is_new.astype(np.int32).cumsum(dtype=np.int32) - 1
    distinct = ascending if is_new.all() else ascending.compress(is_new)
    column[: len(distinct)] = distinct
    return has_missing, len(distinct)


def _in_order(column: Floats, rows: Ints) -> tuple[Ints, Floats]:
    """These rows in order of value, and their values.

    Sorting integers is quicker than `argsort`. So read each float as an integer of the same order, and give its last
    bits to its row number. That misplaces only values that are all but equal, and a merge sort puts those right.
    """
    if len(column) < MANY_ROWS:
        order = rows.take(column.take(rows).argsort())
        return order, column.take(order)
    keys, row_bits = column.take(rows).view(np.int64), (1 << len(column).bit_length()) - 1
    keys ^= (keys >> 63) & np.iinfo(np.int64).max  # the bits of negative floats run backwards
    keys &= ~row_bits
    keys |= rows
    keys.sort()
    keys &= row_bits
    ascending = column.take(keys)
    if (ascending[1:] < ascending[:-1]).any():
        mended = ascending.argsort(kind="stable")
        return keys.take(mended), ascending.take(mended)
    return keys, ascending
