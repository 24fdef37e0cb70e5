"""Where in a grid of cells the table lies: under any title, above any totals, without blank rows and columns."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data import limits
from explorer.data.cells import Text, flags, quoted, tidy
from explorer.data.footer import footer_length
from explorer.data.formats.delimited_text import Grid
from explorer.data.header import JUDGED_ROWS, Row, filled, find_start, is_second_header
from explorer.errors import InputError
from explorer.text.words import counted, listed
from explorer.tree.arrays import Bools, Ints


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]
    columns: list[Text]
    header_line: int  # 0 if there is no header
    has_index: bool  # there is a header, and it gives the first column no name
    notes: tuple[str, ...]


def default_name(position: int) -> str:
    return f"column {position + 1}"


def find_table(grid: Grid, header_line: int | None) -> Layout:
    rows = np.delete(np.arange(len(grid)), _rows_like(grid, [""] * len(grid.columns)))
    if not len(rows):
        raise InputError("The file is empty: it has no rows. Choose another.")
    limits.check_rows(len(rows) - JUDGED_ROWS)
    start, has_header = _start(grid, rows, header_line)
    notes = [_skipped(grid, rows[rows < start], "above the table")] if rows[0] < start and not header_line else []
    if notes and not has_header and header_line is None:
        notes[0] += " No header was found: if it is among those lines, choose the separator or the header's line."
    first = grid.row(start)
    rows = rows[rows >= start + has_header]
    if has_header:
        rows, skipped = _below_header(grid, rows, start)
        notes += skipped
    if not len(rows):
        raise InputError("The file has only a header and no rows of data. Add rows, or say that it has no header.")
    if n_footer := footer_length(grid, rows):
        notes.append(_skipped(grid, rows[-n_footer:], "below the table"))
        rows = rows[:-n_footer]
    limits.check_rows(len(rows))

    is_run = rows[-1] - rows[0] + 1 == len(rows)
    columns = [column[rows[0] : rows[-1] + 1] if is_run else column.take(rows) for column in grid.columns]
    names = first if has_header else [""] * len(first)
    width = int(grid.widths[start] if has_header else np.bincount(grid.widths[rows]).argmax())
    if has_header and _has_row_names(columns, grid.widths[rows], width):
        names, width = ["", *names[:-1]], width + 1
    _refuse_long_rows(grid, rows, columns, width, names)
    kept = [position for position, name in enumerate(names) if name or not _is_blank(columns[position])]
    limits.check_columns(len(kept))
    notes += _damage_notes(grid, rows, kept[-1] + 1)
    unique = _unique_names([names[position] for position in kept])
    if renamed := [new for position, new in zip(kept, unique, strict=True) if names[position] not in ("", new)]:
        notes.append(f"Columns with a repeated name are renamed: {listed([*map(quoted, renamed)], 'and', most=3)}.")
    has_index = has_header and not names[kept[0]]
    line = grid.line(start) if has_header else 0
    return Layout(unique, [columns[position] for position in kept], line, has_index, tuple(notes))


def _start(grid: Grid, rows: Ints, header_line: int | None) -> tuple[int, bool]:
    if not header_line:
        start, has_header = find_start(grid.sample(np.arange(rows[0], min(rows[0] + JUDGED_ROWS, len(grid)))))
        return int(rows[0]) + start, has_header and header_line is None
    start = bisect_left(range(min(len(grid), max(header_line, 0))), header_line, key=grid.line)
    if header_line < 0 or start not in rows:
        raise InputError(f"Line {header_line:,} holds no column names. Give the header's line, or 0 if there is none.")
    return start, True


def _rows_like(grid: Grid, cells: Row, after: int = -1) -> Ints:
    """The rows that hold just these cells. Few are left to compare after the first column."""

    def holds(text: Text, cell: str) -> Bools:
        spellings = pa.array([cell, cell.lower(), cell.upper(), cell.title()], pa.string())
        return flags(pc.is_in(tidy(text), spellings) if cell else pc.equal(tidy(text), ""))

    rows = np.flatnonzero(holds(grid.columns[0], cells[0])) if grid.columns else np.arange(0)
    rows = rows[rows > after]
    for column, cell in zip(grid.columns[1:], cells[1:], strict=True):
        if len(rows):
            rows = rows[holds(column.take(rows), cell)]
    return rows


def _below_header(grid: Grid, rows: Ints, start: int) -> tuple[Ints, list[str]]:
    notes = []
    if len(repeats := _rows_like(grid, grid.row(start), after=start)):
        notes.append(_skipped(grid, repeats, "as a repeat of the header"))
        rows = rows[~np.isin(rows, repeats)]
    header, *head = grid.sample(np.append(start, rows[:JUDGED_ROWS]))
    if len(head) > 2 and filled(head[0]) and is_second_header(head[0], header, head[1:]):
        notes.append(_skipped(grid, rows[:1], "as a second line of the header"))
        rows = rows[1:]
    return rows, notes


def _has_row_names(columns: list[Text], widths: Ints, header_width: int) -> bool:
    """R's write.table numbers the rows in a first column, and leaves that out of the header."""
    if len(widths) < 2 or len(columns) != header_width + 1 or (widths != len(columns)).any():
        return False
    numbers = [str(number + 1) for number in range(min(len(widths), JUDGED_ROWS))]
    return tidy(columns[0][:JUDGED_ROWS]).to_pylist() == numbers and not _is_blank(columns[-1])


def _refuse_long_rows(grid: Grid, rows: Ints, columns: list[Text], width: int, names: Row) -> None:
    n_named = max((position + 1 for position, name in enumerate(names) if name), default=width)
    long = np.flatnonzero(grid.widths[rows] > width)
    n_cells = np.zeros(len(long), dtype=int)
    for position in range(n_named, len(columns) if len(long) else 0):
        n_cells[flags(pc.not_equal(tidy(columns[position].take(long)), ""))] = position + 1
    if n_cells.any():
        first = np.argmax(n_cells > 0)
        raise InputError(
            f"Line {grid.line(rows[long[first]]):,} has {n_cells[first]:,} cells, but the table has "
            f"{counted(n_named, 'column')}. Put quotes around any value that holds the separator, "
            "or choose another separator or header line."
        )


def _damage_notes(grid: Grid, rows: Ints, width: int) -> Iterator[str]:
    if len(short := rows[grid.widths[rows] < width]):
        others = f", as {'does' if len(short) == 2 else 'do'} {counted(len(short) - 1, 'other')}" * (len(short) > 1)
        yield f"Line {grid.line(short[0]):,} has too few cells{others}. The rest count as missing."
    if (row := grid.swallowing_row()) is not None:
        yield f'Line {grid.line(row):,} has a quoted cell that seems to hold other rows. Look for a stray quote (").'


def _is_blank(column: Text) -> bool:
    return not any(pc.any(pc.not_equal(tidy(part), "")).as_py() for part in (column[:10], column))


def _unique_names(typed: list[str]) -> list[str]:
    typed = [" ".join(name.split()) if re.search("[\r\n]", name) else name for name in typed]
    taken, seen, names = set(typed), set(), []
    numbers: dict[str, Iterator[int]] = {}
    for position, name in enumerate(typed):
        if not name or name in seen:
            base = name = name or default_name(position)
            while name in taken:
                name = f"{base} ({next(numbers.setdefault(base, count(2)))})"
        taken.add(name)
        seen.add(name)
        names.append(name)
    return names


def _skipped(grid: Grid, rows: Ints, why: str) -> str:
    cell = next(cell for cell in grid.row(rows[0]) if cell)
    more = f" and {len(rows) - 1:,} more are" if len(rows) > 1 else " is"
    return f"Line {grid.line(rows[0]):,} ({quoted(cell)}){more} skipped {why}."
