"""Where in a grid of cells the table lies: under any title, above any totals, without blank rows and columns."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data import limits
from explorer.data.cells import Strings, flags, quoted, tidy
from explorer.data.footer import footer_length
from explorer.data.grid import Grid
from explorer.data.header import JUDGED_ROWS, Row, filled, find_start, is_second_header
from explorer.data.skipped_lines import Skipped, skipped_note
from explorer.errors import InputError
from explorer.text.lists import all_of, sentences
from explorer.text.messages import Message, PluralMessage, Text
from explorer.tree.arrays import Bools, Ints

EMPTY_FILE = Message("The file is empty: it has no rows. Choose another.")
_NO_HEADER = Message("No header was found: if it is among those lines, choose the separator or the header's line.")


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]
    columns: list[Strings]
    header_line: int  # 0 if there is no header
    has_index: bool  # there is a header, and it gives the first column no name
    notes: tuple[Text, ...]
    aliases: dict[str, str] = field(default_factory=dict)  # other names that columns answer to: {"Q1": "Do you cycle?"}


def default_name(position: int) -> str:
    """Return the name of a column that has none. Recipes and saved trees refer to it, so it is never translated."""
    return f"column {position + 1}"


def find_table(grid: Grid, header_line: int | None, skip_last: int | None = None) -> Layout:
    """Return the names and cells of the table in a grid. `header_line` is 0 for no header, or None to guess."""
    rows = np.delete(np.arange(len(grid)), _rows_like(grid, [""] * len(grid.columns)))
    if not len(rows):
        raise InputError(EMPTY_FILE)
    limits.check_rows(len(rows) - JUDGED_ROWS)
    start, has_header = _start(grid, rows, header_line)
    notes: list[Text] = []
    if rows[0] < start and not header_line:
        above = skipped_note(grid, rows[rows < start], Skipped.ABOVE)
        notes.append(sentences(above, _NO_HEADER) if not has_header and header_line is None else above)
    first = grid.row(start)
    rows = rows[rows >= start + has_header]
    if has_header:
        rows, skipped = _below_header(grid, rows, start)
        notes += skipped
    if not len(rows):
        raise InputError(
            Message("The file has only a header and no rows of data. Add rows, or say that it has no header.")
        )
    if n_footer := footer_length(grid, rows):
        notes.append(skipped_note(grid, rows[-n_footer:], Skipped.BELOW))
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
        notes.append(
            Message(
                "Columns with a repeated name are renamed: {columns}.", columns=all_of(map(quoted, renamed), most=3)
            )
        )
    has_index = has_header and not names[kept[0]]
    line = grid.line(start) if has_header else 0
    return Layout(unique, [columns[position] for position in kept], line, has_index, tuple(notes))


def _start(grid: Grid, rows: Ints, header_line: int | None) -> tuple[int, bool]:
    if not header_line:
        start, has_header = find_start(grid.sample(np.arange(rows[0], min(rows[0] + JUDGED_ROWS, len(grid)))))
        return int(rows[0]) + start, has_header and header_line is None
    start = bisect_left(range(min(len(grid), max(header_line, 0))), header_line, key=grid.line)
    if header_line < 0 or start not in rows:
        raise InputError(
            Message(
                "Line {line} holds no column names. Give the header's line, or 0 if there is none.",
                line=f"{header_line:,}",
            )
        )
    return start, True


def _rows_like(grid: Grid, cells: Row, after: int = -1) -> Ints:
    """The rows that hold just these cells. Few are left to compare after the first column."""

    def holds(text: Strings, cell: str) -> Bools:
        spellings = pa.array([cell, cell.lower(), cell.upper(), cell.title()], pa.string())
        return flags(pc.is_in(tidy(text), spellings) if cell else pc.equal(tidy(text), ""))

    rows = np.flatnonzero(holds(grid.columns[0], cells[0])) if grid.columns else np.arange(0)
    rows = rows[rows > after]
    for column, cell in zip(grid.columns[1:], cells[1:], strict=True):
        if len(rows):
            rows = rows[holds(column.take(rows), cell)]
    return rows


def _below_header(grid: Grid, rows: Ints, start: int) -> tuple[Ints, list[Message]]:
    notes = []
    if len(repeats := _rows_like(grid, grid.row(start), after=start)):
        notes.append(skipped_note(grid, repeats, Skipped.REPEATED_HEADER))
        rows = rows[~np.isin(rows, repeats)]
    header, *head = grid.sample(np.append(start, rows[:JUDGED_ROWS]))
    if len(head) > 2 and filled(head[0]) and is_second_header(head[0], header, head[1:]):
        notes.append(skipped_note(grid, rows[:1], Skipped.SECOND_HEADER))
        rows = rows[1:]
    return rows, notes


def _has_row_names(columns: list[Strings], widths: Ints, header_width: int) -> bool:
    """R's write.table numbers the rows in a first column, and leaves that out of the header."""
    if len(widths) < 2 or len(columns) != header_width + 1 or (widths != len(columns)).any():
        return False
    numbers = [str(number + 1) for number in range(min(len(widths), JUDGED_ROWS))]
    return tidy(columns[0][:JUDGED_ROWS]).to_pylist() == numbers and not _is_blank(columns[-1])


def _refuse_long_rows(grid: Grid, rows: Ints, columns: list[Strings], width: int, names: Row) -> None:
    n_named = max((position + 1 for position, name in enumerate(names) if name), default=width)
    long = np.flatnonzero(grid.widths[rows] > width)
    n_cells = np.zeros(len(long), dtype=int)
    for position in range(n_named, len(columns) if len(long) else 0):
        n_cells[flags(pc.not_equal(tidy(columns[position].take(long)), ""))] = position + 1
    if n_cells.any():
        first = np.argmax(n_cells > 0)
        cause = PluralMessage(
            "Line {line} has {cells}, but the table has {n} column.",
            "Line {line} has {cells}, but the table has {n} columns.",
            n_named,
            line=f"{grid.line(rows[long[first]]):,}",
            cells=PluralMessage("{n} cell", "{n} cells", n_cells[first]),
        )
        remedy = Message(
            "Put quotes around any value that holds the separator, or choose another separator or header line."
        )
        raise InputError(sentences(cause, remedy))


def _damage_notes(grid: Grid, rows: Ints, width: int) -> Iterator[Message]:
    if len(short := rows[grid.widths[rows] < width]):
        line = f"{grid.line(short[0]):,}"
        if len(short) == 1:
            yield Message("Line {line} has too few cells. The rest count as missing.", line=line)
        else:
            yield PluralMessage(
                "Line {line} has too few cells, as does {n} other. The rest count as missing.",
                "Line {line} has too few cells, as do {n} others. The rest count as missing.",
                len(short) - 1,
                line=line,
            )
    if (row := grid.swallowing_row()) is not None:
        yield Message(
            'Line {line} has a quoted cell that seems to hold other rows. Look for a stray quote (").',
            line=f"{grid.line(row):,}",
        )


def _is_blank(column: Strings) -> bool:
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
