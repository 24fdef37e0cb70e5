"""Which of a file's last rows are totals, footnotes or another table, and not data."""

import re

import numpy as np

from explorer.data.grid import Grid
from explorer.data.header import JUDGED_ROWS, Row, filled, likeness
from explorer.tree.arrays import Ints

MOST_FOOTER_ROWS = 20
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean|totale|totaal|итого|合计|总计|合計|합계)(?: ?[:(].*)?",
    re.IGNORECASE,
)


def footer_length(grid: Grid, rows: Ints) -> int:
    """How many of these rows, none of them blank, to drop from the end."""
    last = rows[-JUDGED_ROWS:]
    tail = grid.sample(last)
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
    found = likeness(row, above)
    is_remark = filled(row) == 1 and position == 0 and (usual > 2 or " " in label or label.startswith("`"))
    return not found.alike and (is_remark or (is_apart and (filled(row) < usual or found.other_kind > 0)))
