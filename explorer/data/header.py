"""Which of a file's first rows is the header, judged by how each row compares with those below it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from explorer.data.dates import is_date
from explorer.data.missing_values import MISSING_IN_NUMBERS
from explorer.data.numbers import is_number

Row = list[str]

JUDGED_ROWS = 120  # at each end of the file
MOST_TITLE_ROWS = 40
MOST_MERGED_ROWS = 2
SAMPLED_CELLS = 11
MISSING = {"", *(marker.lower() for marker in MISSING_IN_NUMBERS)} - {"none"}


@dataclass(frozen=True)
class Likeness:
    """How many of a row's cells are like, and unlike, the rest of their columns."""

    same_kind: int  # a number over numbers, a date over dates, or D1 over D2 and D3
    known_word: int  # a word that recurs
    other_kind: int  # a word over numbers
    new_word: int  # a word that does not recur, in a column whose words do
    stranger: int  # of the new words, those in a column that has a few values, each of them many times
    ticked: int  # the only word in a column that has blanks: a survey's tick box holds its own name or nothing

    @property
    def alike(self) -> int:
        return self.same_kind + self.known_word

    @property
    def is_names(self) -> bool:
        """Most files have a header, so it gets the benefit of the doubt."""
        return 3 * self.other_kind + self.new_word >= 2 * self.alike + bool(self.ticked)

    @property
    def is_surely_names(self) -> bool:
        return self.other_kind + self.new_word > 0 and 4 * self.alike < self.other_kind + self.new_word


def filled(row: Row) -> int:
    return len(row) - row.count("")


@dataclass(frozen=True)
class Start:
    """The row at which a table starts."""

    row: int
    is_header: bool
    is_close: bool = False  # the evidence points both ways


def find_start(rows: list[Row]) -> Start:
    counts = [filled(row) for row in rows]
    usual = median([count for count in counts if count > 1] or [1])
    wide = [i for i, count in enumerate(counts) if count >= max(min(usual, 2), usual / 2)]
    if not wide:
        return Start(0, True)
    start = wide[0]
    # Rows of details or of group names may stand above the header: with fewer cells, or set off by a blank row.
    for i in wide[1:MOST_TITLE_ROWS]:
        is_fuller = max(counts[:i]) < usual <= counts[i]
        is_set_off = not counts[i - 1] and counts[i] >= usual and i <= start + 12 and rows[i] != rows[start]
        if is_fuller or is_set_off:
            found = likeness(rows[i], rows[i + 1 :])
            is_strong = found.other_kind > 0 or (is_fuller and 2 * found.new_word > counts[i])
            if found.is_surely_names and is_strong and not is_units(rows[i], rows[start]):
                start = i
    below = [row for row in rows[start + 1 :] if filled(row) and lowered(row) != lowered(rows[start])]
    if not below:  # a lone row, or the same row over and over
        return Start(start, not any(_kind(cell) != "text" for cell in rows[start]))
    found = likeness(rows[start], below)
    is_repeated_data = not found.other_kind and rows[start] in rows[start + 1 : start + 3]
    if found.is_names and not is_repeated_data:
        return Start(start, True)
    if not is_repeated_data and _is_names_that_recur(rows[start], found):
        return Start(start, True, is_close=not found.other_kind)
    if found.known_word and len(below) > 2 * MOST_MERGED_ROWS:  # names may be merged down over a header's other rows
        further = likeness(rows[start], below[MOST_MERGED_ROWS:])
        if further.is_surely_names and further.other_kind + further.stranger > 1:
            return Start(start, True)
    # The rows above may be data with many missing values.
    while start and counts[start - 1] > 1 and not likeness(rows[start - 1], below).is_names:
        start -= 1
    return Start(start, False, is_close=bool(found.other_kind or found.stranger or not found.same_kind))


def likeness(row: Row, others: list[Row]) -> Likeness:
    same_kind = known_word = other_kind = new_word = stranger = ticked = 0
    labels = _number_labels(row, others)
    for position, cell in enumerate(row):
        if cell.lower() in MISSING:
            continue
        column = [other[position] for other in others if other[position].lower() not in MISSING]
        if not column:
            continue
        kind_of = {value: _kind(value) for value in set(column[:SAMPLED_CELLS])}
        kinds = [kind_of[value] for value in column[:SAMPLED_CELLS]]
        kind, words = max(sorted(set(kinds)), key=kinds.count), Counter(map(str.lower, column))
        if position in labels:
            other_kind += 1
        elif kind != "text" and _kind(cell) == kind:
            same_kind += 1
        elif cell.lower() in words and len(words) == 1 and len(column) < len(others):
            ticked += 1
        elif cell.lower() in words:
            known_word += 1
        elif kind != "text":
            other_kind += cell.lower() != "none"
        elif _shape(cell) != cell and 2 * [*map(_shape, column[:SAMPLED_CELLS])].count(_shape(cell)) > len(kinds):
            same_kind += 1
        elif 2 * len(words) <= len(column):
            new_word += 1
            stranger += 3 * len(words) <= len(column) and min(words.values()) > 1
    return Likeness(same_kind, known_word, other_kind, new_word, stranger, ticked)


def is_units(row: Row, header: Row) -> bool:
    return filled(header) > 1 and all(re.fullmatch(r"[(（].*[)）]|\[.*\]|", cell) for cell in row)


def _is_names_that_recur(row: Row, found: Likeness) -> bool:
    """A column `smoker` may hold `smoker`. That counts for little if another cell cannot be one of its column's."""
    names = row if row[0] else row[1:]  # an index has none
    could_be_names = len(set(names)) == len(names) and MISSING.isdisjoint(lowered(names))
    return (
        could_be_names and not found.same_kind and (found.other_kind + found.stranger > 0 or found.ticked == len(names))
    )


def lowered(row: Row) -> Row:
    return [cell.lower() for cell in row]


def _kind(cell: str) -> str:
    if len(cell) > 60:
        return "text"
    return "number" if is_number(cell) else "date" if is_date(cell) else "text"


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "#", cell)


def _number_labels(row: Row, others: list[Row]) -> list[int]:
    """The positions of numbers that are names: years over other numbers, or a series such as 0, 1, 2, 3."""
    whole = {position: int(cell) for position, cell in enumerate(row) if re.fullmatch("[0-9]{1,6}", cell)}
    steps = {b - a for a, b in pairwise(whole.values())}
    if not whole or len(whole) < sum(map(is_number, row)) or 0 in steps or not others:
        return []

    def is_year(cell: str) -> bool:
        return re.fullmatch(r"(?:19|20)\d\d", cell) is not None

    cells = [other[position] for other in others for position in whole]
    if all(is_year(row[position]) for position in whole) and 4 * sum(map(is_year, cells)) <= len(cells):
        is_series = len(whole) > 1 and max(map(abs, steps)) <= 10
        return list(whole) if is_series or _all_new(row, others, n_words=2) else []
    recurring = sum(any(other[position] == row[position] for other in others) for position in whole)
    over_decimals = 2 * sum(not cell.isdigit() for cell in cells) > len(cells)
    if steps and min(steps) > 0 and over_decimals and _all_new(row, others, n_words=1):
        return list(whole)
    is_series = len(whole) >= 3 and len(steps) == 1 and min(steps) > 0
    return list(whole) if is_series and (len(whole) >= 6 or (2 * recurring < len(whole) and steps == {1})) else []


def _all_new(row: Row, others: list[Row], n_words: int) -> bool:
    """Whether the row has at least so many words, and no cell recurs in its column."""
    recurs = any(cell == other[position] for other in others for position, cell in enumerate(row) if cell)
    return not recurs and sum(_kind(cell) == "text" for cell in row if cell) >= n_words
