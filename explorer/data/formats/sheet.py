"""A sheet of any workbook to a rectangle of cells, written as a CSV file would hold them."""

import datetime
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from explorer.data import limits
from explorer.data.cells import matches, may_hold
from explorer.data.grid import Grid
from explorer.data.numbers import unmistakable
from explorer.data.percentages import INNER_SIGN
from explorer.interruption import checkpoint

_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')  # of a number format: text, padding and colours scale nothing


class Number(str):
    """The text of a cell that holds a number. Its point is a decimal point, whatever the cells around it suggest."""

    __slots__ = ()


class Span(NamedTuple):
    """Merged cells, by their positions from 0."""

    rows: range
    columns: range


@dataclass(frozen=True)
class Sheet:
    name: str
    is_visible: bool
    rows: Callable[[], Iterable[list[str]]]
    spans: Callable[[], Iterable[Span]]


def cell_text(value: object, shown_as: str = "") -> str:
    """Return a cell's value as text. Of its number format, only a percent sign and leading zeros count."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if "%" in shown_as and "%" in _LITERALS.sub("", shown_as):
            return Number(f"{value * 100:.15g}{'%' if shown_as.endswith('%') else INNER_SIGN}")
        zeros = shown_as.rpartition("]")[2]  # after any locale, as in [$-407]00000
        digits = len(zeros) if not zeros.strip("0") and value % 1 == 0 else 0
        return Number(repr(value).removesuffix(".0").zfill(digits))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(abs(round(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def unescaped(text: str) -> str:
    """Excel writes a control character, such as the first half of a Windows line break, as `_x000D_`."""
    return re.sub("_x(00[01][0-9A-Fa-f])_", lambda found: chr(int(found[1], 16)), text) if "_x00" in text else text


def filled_rows(sheet: Sheet, n_bytes: int) -> list[list[str]]:
    """Row by row, so that one stray cell in a far corner is refused before it costs gigabytes."""
    rows: list[list[str]] = []
    width = n_filled_rows = 0
    for row in sheet.rows():
        checkpoint()
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        limits.check_rows(len(rows))
        if row:
            width, n_filled_rows = max(width, len(row)), len(rows)
            limits.check_columns(width)
            limits.check_padding(width * n_filled_rows, n_bytes)
    return rows[:n_filled_rows]


def to_grid(rows: list[list[str]], spans: Iterable[Span], decimal: str | None) -> Grid:
    _fill_spans(rows, list(spans))
    columns = []
    for position in range(max(map(len, rows), default=0)):
        checkpoint()
        cells = [row[position] if position < len(row) else "" for row in rows]
        column = pa.array(cells, pa.string())
        if may_hold(column, ".") and (decimal == "," or matches(column, r",\d|\d\.\d{3}\.\d").any()):
            column = pa.array([unmistakable(cell) if type(cell) is Number else cell for cell in cells], pa.string())
        columns.append(column)
    return Grid(columns, np.full(len(rows), len(columns)))


def _fill_spans(rows: list[list[str]], spans: list[Span]) -> None:
    """Merges that only make room fill nothing: those of headings and footnotes, and over empty rows or columns."""
    if not spans or not rows:
        return
    values = [(span, _at(rows, span.rows.start, span.columns.start)) for span in spans]
    used = {position for row in rows for position, cell in enumerate(row) if cell}
    for span, value in values:
        _fill(rows, span.rows, [span.columns.start] if span.columns.start in used else [], value)
    counts = [len(row) - row.count("") for row in rows]
    header = counts.index(max(counts))
    for span, value in values:
        if value and span.rows.start > header and counts[span.rows.start] > 1:
            _fill(rows, span.rows, [position for position in used if position in span.columns], value)


def _at(rows: list[list[str]], row: int, column: int) -> str:
    return rows[row][column] if row < len(rows) and column < len(rows[row]) else ""


def _fill(rows: list[list[str]], lines: range, positions: list[int], value: str) -> None:
    checkpoint()
    for row in filter(None, rows[lines.start : lines.stop]):
        for position in positions:
            row.extend([""] * (position + 1 - len(row)))
            row[position] = value
