"""Where in a grid of cells the table lies: under any title, above any totals, without blank rows and columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data import limits
from explorer.data.cells import PADDING, Strings, flags, quoted, tidy
from explorer.data.column_names import unique_names
from explorer.data.footer import without_footer
from explorer.data.grid import Grid
from explorer.data.header import JUDGED_ROWS, Row
from explorer.data.locate_header import Header, find_header
from explorer.data.skipped_lines import Skipped, skipped_note
from explorer.errors import InputError
from explorer.text.lists import all_of, sentences
from explorer.text.messages import Message, PluralMessage, Text
from explorer.tree.arrays import Bools, Ints

EMPTY_FILE = Message("The file is empty: it has no rows. Choose another.")


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]
    columns: list[Strings]
    header_line: int  # 0 if there is no header
    has_index: bool  # there is a header, and it gives the first column no name
    notes: tuple[Text, ...]
    aliases: dict[str, str] = field(default_factory=dict)  # other names that columns answer to: {"Q1": "Do you cycle?"}
    headings: dict[str, str] = field(default_factory=dict)  # names as typed, where only white space differs
    has_row_names: bool = False  # the first column is R's row names
    n_skipped_last: int = 0
    lines: Ints | None = None  # (n_rows,) each row's line in the file, but for line breaks within the rows above it


def find_table(grid: Grid, header_line: int | None, skip_last: int | None = None) -> Layout:
    """Return the names and cells of the table in a grid.

    `header_line` is 0 for no header, and `skip_last` counts rows at the end that are no data. None guesses either.
    """
    rows = np.delete(np.arange(len(grid)), _rows_like(grid, [""] * len(grid.columns)))
    if not len(rows):
        raise InputError(EMPTY_FILE)
    limits.check_rows(len(rows) - JUDGED_ROWS)
    header = find_header(grid, rows, header_line)
    rows, notes = rows[rows >= header.end], list(header.notes)
    if repeats := [row for cells in header.rows for row in _rows_like(grid, cells, after=header.end - 1)]:
        notes.append(skipped_note(grid, np.unique(repeats), Skipped.REPEATED_HEADER))
        rows = rows[~np.isin(rows, repeats)]
    if not len(rows):
        raise InputError(
            Message("The file has only a header and no rows of data. Add rows, or say that it has no header.")
        )
    body = without_footer(grid, rows, skip_last)
    rows = body.rows
    limits.check_rows(len(rows))

    is_run = rows[-1] - rows[0] + 1 == len(rows)
    columns = [column[rows[0] : rows[-1] + 1] if is_run else column.take(rows) for column in grid.columns]
    names = header.names
    _refuse_long_rows(grid, rows, columns, header.width or int(np.bincount(grid.widths[rows]).argmax()), names)
    kept = [position for position, name in enumerate(names) if name or not _is_blank(columns[position])]
    limits.check_columns(len(kept))
    unique = unique_names([names[position] for position in kept])
    notes += [*body.notes, *_short_row_notes(grid, rows, kept[-1] + 1)]
    if renamed := [
        new
        for position, new in zip(kept, unique, strict=True)
        if " ".join(names[position].split()) not in ("", " ".join(new.split()))
    ]:
        notes.append(
            Message(
                "Columns with a repeated name are renamed: {columns}.", columns=all_of(map(quoted, renamed), most=3)
            )
        )
    return Layout(
        unique,
        [columns[position] for position in kept],
        header.line,
        has_index=bool(header.line) and not names[kept[0]],
        notes=tuple(notes),
        aliases=_aliases(header, kept, unique),
        headings=_headings(header, kept, unique),
        has_row_names=header.has_row_names,
        n_skipped_last=body.n_skipped_last,
        lines=rows + (grid.line(rows[0]) - rows[0]),
    )


def _aliases(header: Header, kept: list[int], names: Row) -> dict[str, str]:
    """What the columns would be called by any one row of the header. Saved trees and scripts may call them so."""
    aliases: dict[str, str] = {}
    for row in reversed(header.other_names):
        aliases |= zip(unique_names([row[position] for position in kept]), names, strict=True)
    taken = set(names)
    return {alias: name for alias, name in aliases.items() if alias not in taken}


def _headings(header: Header, kept: list[int], names: Row) -> dict[str, str]:
    pairs = zip(names, (header.typed[position] for position in kept), strict=True)
    return {name: cell for name, cell in pairs if cell != name and cell.strip(PADDING).split() == name.split()}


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


def _short_row_notes(grid: Grid, rows: Ints, width: int) -> Iterator[Message]:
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


def _is_blank(column: Strings) -> bool:
    return not any(pc.any(pc.not_equal(tidy(part), "")).as_py() for part in (column[:10], column))
