"""A column read in both ways that it might mean: with either decimal mark, or with the day or the month first."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pyarrow as pa

from explorer.data.bounds import without_bounds
from explorer.data.cells import Cells, Strings
from explorer.data.column_format import ColumnFormat
from explorer.data.dates import parse_dates
from explorer.data.missing_values import is_marker
from explorer.data.numbers import parse_clock, parse_numbers, plain_numbers
from explorer.tree.arrays import Floats, Ints

_NO_ROWS = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Reading:
    """A column's values by both conventions. "Swapped" is a decimal comma for numbers, the day first for dates."""

    usual: Floats  # (n_rows,) NaN where missing or unreadable
    swapped: Floats  # (n_rows,) differs from `usual` only in cells that can be read both ways
    strays: Ints  # the rows that are filled but unreadable
    proven: bool | None = None  # whether the column is swapped, if cells that can be read in only one way tell
    doubtful: int | None = None  # a row that can be read both ways, unless the other cells agree on one

    def is_swapped(self, otherwise: bool) -> bool:
        return otherwise if self.proven is None else self.proven

    def values(self, otherwise_swapped: bool) -> Floats:
        return self.swapped if self.is_swapped(otherwise_swapped) else self.usual


def is_swapped(form: ColumnFormat) -> bool:
    return form.day_first if form.kind == "date" else form.decimal == ","


def with_convention(form: ColumnFormat, swapped: bool) -> ColumnFormat:
    if swapped == is_swapped(form):
        return form
    return replace(form, day_first=swapped) if form.kind == "date" else replace(form, decimal="," if swapped else ".")


def read_ordered(text: Strings, form: ColumnFormat) -> Reading:
    plain = read_plain(text, form) if form.kind == "numeric" else None
    return plain or read_cells(Cells.of(text), form)


def read_plain(text: Strings, form: ColumnFormat) -> Reading | None:
    """None unless the column holds bare numbers only."""
    found = plain_numbers(text, _spellings(form.markers))
    if found is None:
        return None
    numbers, mark = _without_markers(found[0], form), found[1]
    return Reading(numbers, numbers, _NO_ROWS, None if mark is None else mark == ",")


def read_cells(cells: Cells, form: ColumnFormat) -> Reading:
    if form.kind == "date":
        usual, swapped = parse_dates(cells.distinct)
    else:
        text = without_bounds(cells.distinct, form.plus_is_more) if form.bounds else cells.distinct
        usual, swapped = parse_numbers(text, form.unit)
        if form.clock:
            hours = parse_clock(cells.distinct)
            usual, swapped = np.fmax(usual, hours), np.fmax(swapped, hours)
    is_missing = is_marker(cells.distinct, form.markers)
    not_usual, not_swapped = np.isnan(usual) | is_missing, np.isnan(swapped) | is_missing
    for_usual, for_swapped = np.count_nonzero(not_swapped & ~not_usual), np.count_nonzero(not_usual & ~not_swapped)
    two_ways = ~not_usual & ~not_swapped & (usual != swapped)
    settled = (for_usual > 0) != (for_swapped > 0)
    usual, swapped = np.where(not_usual, swapped, usual), np.where(not_swapped, usual, swapped)
    usual[is_missing] = swapped[is_missing] = np.nan
    return Reading(
        _without_markers(usual, form)[cells.index],
        _without_markers(swapped, form)[cells.index],
        strays=np.flatnonzero((np.isnan(usual) & ~is_missing)[cells.index]),
        proven=None if for_usual == for_swapped else bool(for_swapped > for_usual),
        doubtful=int(np.argmax(two_ways[cells.index])) if two_ways.any() and not settled else None,
    )


@lru_cache(maxsize=16)
def _spellings(markers: tuple[str, ...]) -> Strings:
    return pa.array(["", " ", *markers, *map(str.lower, markers), *map(str.upper, markers)])


def _without_markers(numbers: Floats, form: ColumnFormat) -> Floats:
    """A marker of the user's such as -999 also stands for -999.0, and -99,9 for -99,90."""
    for marker in form.missing or ():
        with suppress(ValueError):
            numbers = np.where(numbers == float(re.sub(r",(?!\d{3}$)", ".", marker)), np.nan, numbers)
    return numbers
