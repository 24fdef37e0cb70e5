"""A table in groups, each closed by a row that sums it up, with or without a grand total."""

import re
from itertools import accumulate, product

import numpy as np

from explorer.data.grid import Grid
from explorer.data.header import JUDGED_ROWS, Row
from explorer.data.totals import SURE, column_readings, size_of
from explorer.interruption import checkpoint
from explorer.tree.arrays import Floats, Ints

ROUNDING = 1e-3  # the share by which a sum may differ from that of its rounded terms


@np.errstate(all="ignore")  # sums may overflow
def find_group_sums(grid: Grid, rows: Ints, tail: list[Row]) -> Ints:
    """Return those of these rows that sum up a group or all groups. `tail` is the sample of the last ones."""
    for n_grand, (position, column) in product((0, 1), enumerate(grid.end_columns)):
        if not _ends_in_sum([row[position] for row in tail[: len(tail) - n_grand]]):
            continue
        for values in map(np.nan_to_num, column_readings(column.take(rows))):
            found = _group_ends(values[: len(rows) - n_grand])
            if len(found) > 1 and _share_a_mark(grid, rows[: len(rows) - n_grand], found):
                has_grand = n_grand and np.isclose(values[found].sum(), values[-1], rtol=ROUNDING)
                return rows[np.append(found, len(rows) - 1) if has_grand else found]
    return rows[:0]


def _ends_in_sum(cells: list[str]) -> bool:
    """Whether the last cell may be the sum of some just above it, which spares most files the reading of a column."""
    if len(cells) < SURE:
        return False
    for is_grouped in (False, True):
        total = size_of(cells[-1], is_grouped)
        sums = accumulate(size_of(cell, is_grouped) for cell in cells[-2::-1])
        n, reached = next(((n, part) for n, part in enumerate(sums) if part >= total * (1 - ROUNDING)), (0, 0))
        if n and reached <= total * (1 + ROUNDING):
            return True
    return False


def _group_ends(values: Floats) -> Ints:
    """The positions of the sums, if every other value goes into one."""
    before = np.concatenate([[0], np.cumsum(values)])
    ends, end, n_terms = [], len(values) - 1, 0
    while end >= 0:
        checkpoint()
        margin = abs(values[end]) * ROUNDING
        start = int(np.searchsorted(before, before[end] - values[end] - margin))
        if start >= end or not abs(before[end] - before[start] - values[end]) <= margin:
            return np.arange(0)
        n_terms += int(np.count_nonzero(values[start:end])) * (end - start > 1)
        ends.append(end)
        end = start - 1
    return np.array(ends[::-1] if n_terms >= SURE - 1 else [], dtype=np.intp)


def _share_a_mark(grid: Grid, rows: Ints, ends: Ints) -> bool:
    """Whether the sums all have a word, or a blank, that no record has in that column."""
    sums, records = (
        [
            {(j, word) for j, cell in enumerate(row) for word in (re.findall(r"[^\W\d]+", cell) if cell else [""])}
            for row in grid.sample(part[:JUDGED_ROWS])
        ]
        for part in (rows[ends], np.delete(rows, ends))
    )
    return bool(set.intersection(*sums).difference(*records))
