"""The rows of a grid that are its header, and the names that they give."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from explorer.data.cells import PADDING, quoted, tidy
from explorer.data.column_names import (
    MOST_HEADER_ROWS,
    continues_header,
    heads_header,
    joined_names,
    may_continue_header,
    naming_row,
)
from explorer.data.grid import Grid
from explorer.data.header import JUDGED_ROWS, Row, Start, filled, find_start, likeness, lowered
from explorer.data.skipped_lines import Skipped, skipped_note
from explorer.errors import InputError
from explorer.text.lists import sentences
from explorer.text.messages import Message, Note, Text
from explorer.tree.arrays import Ints

_NO_HEADER = Message(
    "The file is taken to have no header, as line {line} ({cell}) is like the rows below it. "
    "If it holds the columns' names, choose it as the header's line."
)
_LOST_HEADER = Message("No header was found: if it is among those lines, choose the separator or the header's line.")
_CLOSE_HEADER = Message(
    "Line {line} is taken as the header, though some of its names are also values of their columns. "
    "If it is data, say that there is no header."
)
_CLOSE_RECORD = Message(
    "Line {line} ({cell}) is kept as data, though none of its values comes again. "
    "If it is a part of the header, delete it."
)
_ROW_NAMES = Message(
    "The header is one name short, so the first cell of each row ({cell}) is taken as the row's name, as R writes it. "
    "If another column lacks its name, add that."
)
_NAMED_BY_LINE = Message("Lines {first} to {last} are one header, and line {line} gives the columns' names.")
_JOINED = Message(
    "Lines {first} to {last} are one header: its questions are the names, with any sub-questions joined on."
)


@dataclass(frozen=True, eq=False)
class Header:
    names: Row  # one for each column of the grid; "" where it has none
    end: int  # the data start at this row
    notes: tuple[Text, ...]
    typed: Row  # the row that the names start from, with its padding
    line: int = 0  # of that row; 0 if there is no header
    width: int = 0  # how many cells a row may have; 0 if there is no header
    rows: tuple[Row, ...] = ()  # those that a file of several pages repeats
    other_names: tuple[Row, ...] = ()  # by other readings of the header
    has_row_names: bool = False


def find_header(grid: Grid, rows: Ints, header_line: int | None) -> Header:
    """Return the header among these rows, which are not blank. `header_line` is 0 for none, or None to guess."""
    if header_line:
        return _header_at(grid, rows, _row_at(grid, rows, header_line), is_chosen=True)
    head = np.arange(rows[0], min(rows[0] + JUDGED_ROWS, len(grid)))
    sample = grid.sample(head)
    start = find_start(sample)
    first = int(head[start.row])
    if header_line is None and _has_row_names(grid, rows[rows >= first][:JUDGED_ROWS]):
        start = Start(start.row, likeness(["", *sample[start.row][:-1]], sample[start.row + 1 :]).is_names)
    if header_line == 0 or not start.is_header:
        notes = _no_header_notes(grid, rows[rows < first], first, start.is_close, is_chosen=header_line == 0)
        blank = [""] * len(grid.columns)
        return Header(blank, first, notes, blank)
    is_under_row = start.row and grid.widths[first - 1] >= grid.widths[first]
    if is_under_row and heads_header(grid.row(first - 1), grid.row(first)):
        header = _header_at(grid, rows, first - 1, is_chosen=False, n_known=2)
        first -= 1
    else:
        header = _header_at(grid, rows, first, is_chosen=False)
    above = (skipped_note(grid, rows[rows < first], Skipped.ABOVE),) if rows[0] < first else ()
    if start.is_close:
        close, by_position = _CLOSE_HEADER.filled(line=f"{header.line:,}"), [""] * len(header.names)
        header = replace(header, notes=(close, *header.notes), other_names=(*header.other_names, by_position))
    return replace(header, notes=(*above, *header.notes))


def _row_at(grid: Grid, rows: Ints, line: int) -> int:
    row = bisect_left(range(min(len(grid), max(line, 0))), line, key=grid.line)
    if line < 0 or row not in rows:
        raise InputError(
            Message(
                "Line {line} holds no column names. Give the header's line, or 0 if there is none.", line=f"{line:,}"
            )
        )
    return row


def _header_at(grid: Grid, rows: Ints, first: int, is_chosen: bool, n_known: int = 1) -> Header:
    """The header that starts at the row `first`, and is known to have so many rows at least."""
    head = rows[np.searchsorted(rows, first) :][: JUDGED_ROWS + 1]
    if _has_row_names(grid, head):
        return _header_from_r(grid, head)
    sample = grid.sample(head)
    block = head[: _header_length(sample, n_known)]
    typed = [[column[row].as_py() for column in grid.columns] for row in block]
    cells = [[cell.strip(PADDING) for cell in row] for row in typed]
    at = 0 if is_chosen else naming_row(cells)
    names = joined_names(cells[at:])
    notes: list[Text] = []
    line = grid.line(int(block[at]))
    if at or names != cells[at]:
        note = _NAMED_BY_LINE.filled(line=f"{line:,}") if names == cells[at] else _JOINED
        notes.append(Note(note.filled(first=f"{grid.line(first):,}", last=f"{grid.line(block[-1]):,}")))
    elif len(block) > 1:
        notes.append(skipped_note(grid, block[1:], Skipped.SECOND_HEADER))
    elif len(sample) > 3 and may_continue_header(sample[1], sample[0], sample[2:]):
        cell = next(filter(None, sample[1]))
        notes.append(_CLOSE_RECORD.filled(line=f"{grid.line(head[1]):,}", cell=quoted(cell)))
    if at:
        names = [name or code for name, code in zip(names, cells[0], strict=True)]
    return Header(
        names,
        int(block[-1]) + 1,
        tuple(notes),
        typed[at],
        line,
        int(grid.widths[block[at]] if names == cells[at] else grid.widths[block].max()),
        tuple(cells),
        other_names=tuple(cells[:2]) if names != cells[0] else (),
    )


def _header_length(head: list[Row], n: int) -> int:
    header = head[n - 1]
    if lowered(header) == lowered(head[min(n, len(head) - 1)]):  # a repeat, which is found with the others
        return n
    while n < min(MOST_HEADER_ROWS, len(head) - 2) and filled(head[n]):
        # On each new page the header comes again. A row that comes again by itself is data.
        pairs = pairwise(head[n:])
        below = [row for before, row in pairs if row not in head[:n] and [before, row] != head[n - 1 : n + 1]]
        if len(below) < 2 or not any(continues_header(head[n], above, below) for above in head[:n]):
            break
        n += 1
    return n


def _has_row_names(grid: Grid, head: Ints) -> bool:
    """R's write.table names the rows in a first column, each differently, and leaves that out of the header."""
    first, rows = head[0], head[1:]
    width = len(grid.columns)
    if (
        len(rows) < 2
        or grid.widths[first] != width - 1
        or 10 * np.count_nonzero(grid.widths[rows] != width) > len(rows)
    ):
        return False
    rows = rows[grid.widths[rows] == width]
    names, second, last = (grid.columns[position].take(rows) for position in (0, 1, -1))
    is_cut_in_two = grid.separator == "," and pc.all(pc.starts_with(second, " ")).as_py()  # Smith, Ann
    is_trailing_separator = 2 * pc.equal(tidy(last), "").true_count > len(rows)
    return len(names.unique()) == len(names) and not is_cut_in_two and not is_trailing_separator


def _header_from_r(grid: Grid, head: Ints) -> Header:
    first = int(head[0])
    typed = ["", *(column[first].as_py() for column in grid.columns[:-1])]
    row_names = tidy(grid.columns[0].take(head[1:])).to_pylist()
    note = _ROW_NAMES.filled(cell=quoted(row_names[0]))
    is_counted = row_names == [str(number + 1) for number in range(len(row_names))]
    is_picked = all(name.isdecimal() for name in row_names)  # some rows of a larger table
    return Header(
        [cell.strip(PADDING) for cell in typed],
        first + 1,
        () if is_counted else (Note(note) if is_picked else note,),
        typed,
        grid.line(first),
        len(typed),
        (grid.row(first),),
        has_row_names=True,
    )


def _no_header_notes(grid: Grid, above: Ints, first: int, is_close: bool, is_chosen: bool) -> tuple[Text, ...]:
    if len(above):
        skipped = skipped_note(grid, above, Skipped.ABOVE)
        return (skipped if is_chosen else sentences(skipped, _LOST_HEADER),)
    if is_chosen:
        return ()
    cells = (grid.separator or ", ").replace("\t", " ").join(grid.row(first)[:20])
    note = _NO_HEADER.filled(line=f"{grid.line(first):,}", cell=quoted(cells))
    return (note if is_close else Note(note),)
