"""Which of a file's last rows are totals, footnotes or another table, and not data."""

import re
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from explorer.data.grid import Grid
from explorer.data.header import JUDGED_ROWS, Row, filled, likeness
from explorer.data.numbers import is_number
from explorer.data.skipped_lines import Skipped, skipped_note
from explorer.data.subtotals import find_group_sums
from explorer.data.totals import Totals, find_totals
from explorer.errors import InputError
from explorer.text.messages import Message, Note, Text
from explorer.tree.arrays import Ints

MOST_FOOTER_ROWS = 20
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean|totale|totaal|итого|합계"
    r"|[合总總小]\s*[计計]|汇总|平均[值数]?)(?: ?[:(：（].*)?",
    re.IGNORECASE,
)
_MAY_BE_TOTAL = Message(
    "Line {line} is kept as data, though it holds the sum of a column. "
    "If it is a total, set the rows to skip at the end."
)
_TOTAL_ON_TOP = Message(
    "Line {line} is kept as data, though it seems to sum up the rows below it. If it is a total, delete it."
)
_HAS_SUBTOTALS = Message("The total is half of its column's sum, so other rows seem to be subtotals. Delete them.")


@dataclass(frozen=True, eq=False)
class Body:
    rows: Ints  # those that are data
    n_skipped_last: int
    notes: tuple[Text, ...] = ()


def without_footer(grid: Grid, rows: Ints, skip_last: int | None) -> Body:
    """Return these rows, none of them blank, less the last `skip_last`, or for None less those that are no data."""
    if skip_last is not None:
        return _without_last(grid, rows, skip_last)
    tail = grid.sample(rows[-JUDGED_ROWS:])
    n_remarks = _footer_length(grid, rows[-JUDGED_ROWS:], tail)
    # A row that is known by its label may still be the sum that shows what the rows around it are.
    n_labelled = sum(1 for _ in takewhile(_has_total_label, tail[len(tail) - n_remarks :]))
    end = len(rows) - n_remarks + n_labelled
    tail = tail[: len(tail) - n_remarks + n_labelled]
    totals = find_totals(grid, rows[:end], tail)
    if not len(totals.subtotals) and len(sums := find_group_sums(grid, rows[:end], tail)):
        n_last = int(sums[-1] == rows[end - 1])
        totals = Totals(n_last, sums[: len(sums) - n_last])
    notes: list[Text] = []
    if len(totals.subtotals):
        notes.append(skipped_note(grid, totals.subtotals, Skipped.SUBTOTAL))
    if totals.n_last >= max(n_labelled, 1):
        notes.append(skipped_note(grid, rows[end - totals.n_last : end], Skipped.TOTAL))
        below = rows[end:]
    else:
        below = rows[len(rows) - n_remarks :]
    if len(below):
        notes.append(skipped_note(grid, below, Skipped.BELOW))
    kept = rows[: end - max(totals.n_last, n_labelled)]
    if totals.is_close and not n_labelled:
        notes.append(_MAY_BE_TOTAL.filled(line=f"{grid.line(kept[-1]):,}"))
    if totals.has_hidden_subtotals:
        notes.append(_HAS_SUBTOTALS)
    if _starts_with_total(grid, kept):
        notes.append(_TOTAL_ON_TOP.filled(line=f"{grid.line(kept[0]):,}"))
    body = np.setdiff1d(kept, totals.subtotals) if len(totals.subtotals) else kept
    return Body(body, len(rows) - len(kept), tuple(notes))


def _starts_with_total(grid: Grid, rows: Ints) -> bool:
    """Official statistics put the whole country above its regions."""
    turned = np.roll(rows, -1)
    return find_totals(grid, turned, grid.sample(turned[-JUDGED_ROWS:]), n_most=1).n_last > 0


def _without_last(grid: Grid, rows: Ints, n: int) -> Body:
    if not 0 <= n < len(rows):
        raise InputError(
            Message(
                "The rows to skip at the end cannot be {number}. Give a number from 0 to {most}.",
                number=f"{n:,}",
                most=f"{len(rows) - 1:,}",
            )
        )
    return Body(rows[:-n], n, (Note(skipped_note(grid, rows[-n:], Skipped.BELOW)),)) if n else Body(rows, 0)


def _has_total_label(row: Row) -> bool:
    return _TOTAL.match(next(filter(None, row), "")) is not None and any(map(is_number, row))


def _footer_length(grid: Grid, last: Ints, tail: list[Row]) -> int:
    """How many of the `last` rows, whose sample is `tail`, are no data by their labels or their shape."""
    usual = float(np.median([filled(row) for row in tail]))
    n_most = min(MOST_FOOTER_ROWS, len(tail) - 2)
    if usual <= 1 or n_most <= 0:
        return 0
    after_blank = np.flatnonzero(np.diff(last) > 1) + 1
    apart_from = after_blank[-1] if 0 < len(after_blank) <= 3 else len(tail)  # many blank rows are only spacing
    above, apart = tail[:apart_from], tail[apart_from:]
    n = len(apart) if len(apart) <= n_most and _is_other_table(apart, above) else 0
    while n < n_most:
        at = len(tail) - 1 - n
        if not _is_footer(tail[at], tail[:at], usual, bool(at >= apart_from), grid.widths[last[at]] < usual):
            break
        n += 1
    return n


def _is_other_table(block: list[Row], above: list[Row]) -> bool:
    is_narrower = bool(block) and max(map(filled, block)) < filled(above[-1])
    return is_narrower and filled(block[0]) > 1 and likeness(block[0], above).is_surely_names


def _is_footer(row: Row, above: list[Row], usual: float, is_apart: bool, is_short: bool) -> bool:
    """`usual` is how many filled cells a row of data has; `is_apart` says that a blank row lies above."""
    position, label = next(((i, cell) for i, cell in enumerate(row) if cell), (0, ""))
    if not label or any(other[position] == label for other in above):
        return False
    word = label.partition(" ")[0] if filled(row) < usual else label  # "Total Recall" is a film if its row is full
    if _TOTAL.fullmatch(label) or _TOTAL.fullmatch(word):  # and "average" is a grade beside other words that recur
        words = [(i, cell) for i, cell in enumerate(row) if any(map(str.isalpha, cell))]
        return not any(other[i] == cell for i, cell in words for other in above)
    if is_apart and is_short and " " in label:  # a sentence, cut at its commas
        return True
    is_remark = filled(row) == 1 and position == 0 and (usual > 2 or " " in label or label.startswith("`"))
    if not is_remark and not is_apart:
        return False
    found = likeness(row, above)
    return not found.alike and (is_remark or filled(row) < usual or found.other_kind > 0)
