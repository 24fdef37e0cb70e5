"""Rows that sum up the rows above them, known by their numbers and so in any language."""

import re
from dataclasses import dataclass, field
from functools import cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import Cells, Strings, flags, tidy
from explorer.data.grid import Grid
from explorer.data.header import JUDGED_ROWS, MISSING, Row
from explorer.data.numbers import common_unit, is_number, parse_numbers, plain_numbers
from explorer.interruption import checkpoint
from explorer.tree.arrays import Floats, Ints

MOST_SUMMARY_ROWS = 4  # such as a sum, a mean, a minimum and a maximum

# Evidence is counted in points. A sum earns one for each number that goes into it, as few add up by chance.
MOST_FOR_A_SUM = 8
FOR_A_MEAN = 2
FOR_AN_ODD_LABEL = 3
AGAINST_A_KNOWN_LABEL = 4
MOST_AGAINST_OTHER_NUMBERS = 3
SURE, CLOSE = 5, 3

_NO_LABEL = ("", "-")
_DIGIT = re.compile(r"\d")
_MAY_BE_GROUPED = re.compile(r"\d[.,]\d{3}(?!\d)")


@dataclass(frozen=True, eq=False)
class Totals:
    n_last: int = 0  # rows at the end that sum up the others
    subtotals: Ints = field(default_factory=lambda: np.arange(0))  # rows further up, as positions in the grid
    is_close: bool = False  # the last row is kept, though it may be a total
    has_hidden_subtotals: bool = False  # the total shows that there are some, but not where


@np.errstate(all="ignore")  # sums may overflow, and totals be zero
def find_totals(grid: Grid, rows: Ints, tail: list[Row], n_most: int = MOST_SUMMARY_ROWS) -> Totals:
    """Return which of these rows are totals. `tail` is the sample of the last ones."""
    columns = grid.end_columns

    @cache
    def readings(position: int) -> list[Floats]:
        checkpoint()
        return column_readings(columns[position].take(rows))

    found, times = Totals(), 2 if len(rows) > JUDGED_ROWS else 1
    for n in range(1, min(n_most, len(rows) - 2) + 1):
        above, block = tail[:-n], tail[-n:]
        labels = [_label_points(row, above) for row in block]
        if n > 1 and min(labels) < 0:
            break
        if min(labels) <= 0 and not any(_stands_out(row, above, times) for row in block):
            continue  # which spares nearly every file the reading of its columns
        weighed = [_Evidence(_is_named(row, above), label) for row, label in zip(block, labels, strict=True)]
        for position in range(len(columns)):
            if any(_DIGIT.search(row[position]) for row in block):
                values = min(readings(position), key=partial(_distance_from_sum, n))
                for evidence, row, value in zip(weighed, block, values[-n:], strict=True):
                    evidence.weigh(row[position], value, values[:-n])
        best, *others = sorted(weighed, key=lambda evidence: -evidence.points)
        if best.points >= SURE and all(evidence.is_summary for evidence in others):
            found = Totals(n)
            if best.doubled is not None:
                subtotals = _subtotals(columns, rows[:-n], block[weighed.index(best)], best.doubled)
                found = Totals(n, subtotals, has_hidden_subtotals=not len(subtotals))
            if best.sums:
                break
        elif n == 1:
            found = Totals(is_close=best.sums > 0 and best.points >= CLOSE)
    return found


@dataclass(eq=False)
class _Evidence:
    """What a row's numbers are to the columns above them."""

    is_named: bool
    label: int  # these three are points
    sums: int = 0
    means: int = 0
    n_statistics: int = 0
    n_others: int = 0
    doubled: Floats | None = None  # a column of whose sum it holds half, because subtotals count everything twice

    @property
    def points(self) -> int:
        return self.label + self.sums + self.means - min(self.n_others, MOST_AGAINST_OTHER_NUMBERS)

    @property
    def is_summary(self) -> bool:
        """Whether it may stand beside a total. Small counts are often a minimum or a median, so it needs a name too."""
        return self.is_named and (self.label > 0 or self.means > 0) and self.n_statistics > self.n_others

    def weigh(self, cell: str, value: float, column: Floats) -> None:
        known = column[np.isfinite(column)]
        if not np.isfinite(value) or not value or not len(known):
            return
        digits = len(re.sub(r"\D", "", cell).lstrip("0"))
        step = 10.0 ** (np.floor(np.log10(abs(value))) + 1 - digits)  # of the last digit shown

        def shows(exact: float, n_rounded: int = 1) -> bool:
            return abs(value - exact) <= min(step * np.sqrt(n_rounded) * 0.51, abs(value) / 300) + abs(value) * 1e-12

        total, n_terms = known.sum(), int(np.count_nonzero(known))
        is_telling = n_terms > 1 and (abs(value) > np.abs(known).max() or digits > 2)
        if shows(total, 2 * n_terms):
            self.sums += min(n_terms, MOST_FOR_A_SUM) * bool(is_telling)
        elif n_terms > 5 and digits > 1 and value > known.max() and shows(total / 2, 2 * n_terms):
            self.sums, self.doubled = self.sums + min(n_terms // 3, MOST_FOR_A_SUM), column
        elif abs(value - known.mean()) <= step * 0.51:
            self.means += FOR_A_MEAN * bool(n_terms > 2 and 100 * step <= np.ptp(known))
        elif not any(map(shows, (known.min(), known.max(), np.median(known), len(column)))):
            self.n_others += 1
            return
        self.n_statistics += 1


def _label_points(row: Row, above: list[Row]) -> int:
    """A total has no label or a strange one where the records have theirs, and shares no word with them."""
    is_odd = False
    for position, cell in enumerate(row):
        if is_number(cell):
            continue
        column = [other[position] for other in above]
        words = set(column)
        if cell in _NO_LABEL:
            is_odd |= words.isdisjoint(_NO_LABEL)
        elif cell.lower() in MISSING:
            continue
        elif cell not in words:
            has_digits = [bool(_DIGIT.search(word)) for word in words if word.lower() not in MISSING]
            repeats = 2 * len(words) + 2 <= len(column)
            is_odd |= repeats and not any(has_digits) if _DIGIT.search(cell) else repeats or set(has_digits) == {True}
        elif len(words) > 1:
            return -AGAINST_A_KNOWN_LABEL
    return FOR_AN_ODD_LABEL * is_odd


def _is_named(row: Row, above: list[Row]) -> bool:
    return any(
        not _DIGIT.search(cell) and cell and all(other[j] != cell for other in above) for j, cell in enumerate(row)
    )


def _stands_out(row: Row, above: list[Row], times: int) -> bool:
    """Whether a number may be over so many times as large as any above it, as a sum is."""
    for position, cell in enumerate(row):
        for is_grouped in (False, True) if _MAY_BE_GROUPED.search(cell) else (False,):
            least = size_of(cell, is_grouped) / times
            if least and all(size_of(other[position], is_grouped) < least for other in above):
                return True
    return False


def size_of(cell: str, is_grouped: bool) -> float:
    """A number without its sign, whatever its decimal mark. `is_grouped` says that 1,234 is a thousand."""
    parts = re.split("[.,]", re.sub(r"[^0-9.,]", "", cell[:30]).rstrip(".,"))
    digits = float("0" + "".join(parts))
    return digits if len(parts) == 1 or (is_grouped and len(parts[-1]) == 3) else digits / 10 ** len(parts[-1])


def column_readings(text: Strings) -> list[Floats]:
    """A column's numbers with either decimal mark, unless one reads more of them; NaN for other cells."""
    if plain := plain_numbers(text, pa.array([""])):
        return [plain[0]]
    cells = Cells.of(text)
    both = parse_numbers(cells.distinct, common_unit(cells.distinct[:20].to_pylist()))
    fewest = min(np.isnan(values).sum() for values in both)
    return [values[cells.index] for values in both if np.isnan(values).sum() == fewest]


def _distance_from_sum(n_last: int, values: Floats) -> float:
    return float(np.nan_to_num(np.abs(np.nansum(values[:-n_last]) / values[-n_last:] - 1), nan=np.inf).min())


def _subtotals(columns: list[Strings], rows: Ints, total: Row, values: Floats) -> Ints:
    """The rows that are like the grand total and make up half of the column `values`, if there are such."""
    like = ~np.isnan(values)
    for column, cell in zip(columns, total, strict=True):
        if not cell:
            like &= flags(pc.equal(tidy(column.take(rows)), pa.scalar("")))
    labels = Cells.of(columns[next(j for j, cell in enumerate(total) if cell)].take(rows)).index
    has_own_label = np.bincount(labels)[labels] == 1
    for mask in (like, like & has_own_label):
        if np.isclose(2 * values[mask].sum(), np.nansum(values), rtol=1e-3):
            return rows[mask]
    return rows[:0]
