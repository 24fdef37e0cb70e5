"""Text to a rectangle of cells, before anything is known about headers or meanings."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from explorer.data import limits
from explorer.data.cells import PADDING, Text, matches, may_hold, tidy
from explorer.errors import InputError
from explorer.tree.arrays import Ints

BLOCK_BYTES = 2**21  # parsed at a time; also the longest row that is sure to be read
HEAD_BYTES = 2**18
HEAD_ROWS = 200
END_COLUMNS = 30


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Text]  # each (n_rows,), blank rows included; "" where a row was short
    widths: Ints  # (n_rows,) how many cells each row had in the file
    separator: str | None = None  # None for a workbook's sheet

    def __len__(self) -> int:
        return len(self.widths)

    def line(self, row: int) -> int:
        """Where the user finds a row: quoted line breaks put it further down a text file."""
        if self.separator is None or row == 0:
            return row + 1
        breaks = (pc.sum(pc.count_substring_regex(column[:row], r"\r\n?|\n")).as_py() for column in self.columns)
        return row + 1 + sum(breaks)

    def swallowing_row(self) -> int | None:
        """The first row with a cell that holds what looks like whole rows, as between two stray quotes."""
        width = int(np.median(self.widths[:HEAD_ROWS]))
        if self.separator is None or not 2 < width <= 1000:  # the most that a pattern can count
            return None
        mark = rf"\x{ord(self.separator):02x}"
        cell = rf"[^{mark}\r\n]*"
        pattern = rf"\n{cell}(?:{mark}{cell}){{{width - 1}}}\r?\n"
        found = [np.flatnonzero(matches(column, pattern)) for column in self.columns if may_hold(column, "\n")]
        return min((int(rows[0]) for rows in found if len(rows)), default=None)

    def row(self, row: int) -> list[str]:
        return [column[row].as_py().strip(PADDING) for column in self.columns]

    def sample(self, rows: Ints) -> list[list[str]]:
        """A few rows to judge the layout by, tidied; of a wide grid, only the columns at both ends."""
        ends = self.columns[:END_COLUMNS] + self.columns[END_COLUMNS:][-END_COLUMNS:]
        return [list(row) for row in zip(*(tidy(column.take(rows)).to_pylist() for column in ends), strict=True)]


def split_cells(data: bytes, separator: str) -> Grid:
    data = _unpadded(data, separator)
    width = _usual_width(data, separator)
    limits.check_columns(width - 1)  # a trailing separator makes no column
    glimpse = data[::31]
    if (glimpse.count(b"\n") + glimpse.count(b"\r")) * width > len(glimpse):  # an empty line becomes a row of cells
        limits.check_padding(width * sum(map(data.count, (b"\n\n", b"\n\r", b"\r\r"))), len(data))
    has_quotes = b'"' in data  # then an empty row is added, which only a quote that is never closed swallows
    columns, odd = _parse(data + b"\n\n" if has_quotes else data or b"\n", separator, width)
    n_rows = len(columns[0]) + len(odd)
    if has_quotes and ((odd and odd[-1].number == n_rows) or any(column[-1].as_py() for column in columns)):
        raise _unclosed_quote(data, separator)
    widths = np.full(n_rows, width, dtype=np.int32)
    if odd:
        widths[[row.number - 1 for row in odd]] = [row.actual_columns for row in odd]
        columns = _with_odd_rows(columns, odd, separator, len(data))
    return Grid(columns, widths, separator)


def _parse(data: bytes, separator: str, width: int) -> tuple[list[Text], list[csv.InvalidRow]]:
    """The rows that have `width` cells, as columns, and the other rows unparsed."""
    names = [str(position) for position in range(width)]
    odd: list[csv.InvalidRow] = []
    batches, n_rows = [], 0

    def set_aside(row: csv.InvalidRow) -> str:
        odd.append(row)
        return "skip" if len(odd) <= limits.MAX_ROWS else "error"

    try:
        reader = csv.open_csv(
            pa.BufferReader(data),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
            csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=b'"' in data,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
        for batch in reader:
            batches.append(batch)
            n_rows += len(batch)
            if n_rows > 2 * limits.MAX_ROWS + HEAD_ROWS:  # even if every other row is blank
                limits.check_rows(n_rows)
    except pa.ArrowInvalid:
        limits.check_rows(len(odd))
        raise _unclosed_quote(data, separator) from None
    return [column.combine_chunks() for column in pa.Table.from_batches(batches, reader.schema).columns], odd


def _usual_width(data: bytes, separator: str) -> int:
    head = data[: max(HEAD_BYTES, data.find(b"\n", 0, BLOCK_BYTES) + 1)].splitlines()[:HEAD_ROWS]
    _, wider = _parse(b"\n".join(head).decode(errors="ignore").encode() + b"\n", separator, 1)
    counts = Counter(row.actual_columns for row in wider)
    return max(counts, key=counts.__getitem__, default=1)


def _with_odd_rows(columns: list[Text], odd: list[csv.InvalidRow], separator: str, n_bytes: int) -> list[Text]:
    """Pad the odd rows to one width, parse them, and put them back in their places."""
    texts = [row.text.rstrip(separator) for row in odd]
    counts = [row.actual_columns - len(row.text) + len(text) for row, text in zip(odd, texts, strict=True)]
    width, n_usual = max(len(columns), *counts), len(columns[0])
    limits.check_columns(width - 1)
    limits.check_padding(width * (n_usual + len(odd)), n_bytes)
    padded = "".join(f"{text}{separator * (width - count)}\n" for text, count in zip(texts, counts, strict=True))
    extra, _ = _parse(b"\n" + padded.encode(), separator, width)  # the first row keeps a leading U+FEFF a cell's own
    is_odd = np.zeros(n_usual + len(odd), dtype=bool)
    is_odd[[row.number - 1 for row in odd]] = True
    source = pa.array(np.where(is_odd, n_usual + np.cumsum(is_odd), np.cumsum(~is_odd) - 1))
    columns = columns + [pa.repeat("", n_usual)] * (width - len(columns))
    return [pa.concat_arrays(pair).take(source) for pair in zip(columns, extra, strict=True)]


def _unpadded(data: bytes, separator: str) -> bytes:
    """Without the spaces that would hide an opening quote or, between cells, count as many separators."""
    quoted, mark = rb'("[^"]*(?:""[^"]*)*")', re.escape(separator.encode())
    if separator == " ":
        data = re.sub(quoted + rb"|(?<![^\r\n])[ \t]+|(?<![ \t])[ \t]++(?![^\r\n])", rb"\1", data)
        return re.sub(quoted + rb"|[ \t]+", lambda found: found[1] or b" ", data)
    if b'"' in data and separator.encode() + b' "' in re.sub(rb"  +", b" ", data[:HEAD_BYTES]):
        return re.sub(rb"(?<![^\r\n" + mark + rb"]) *" + quoted, rb"\1", data)
    return data


def _unclosed_quote(data: bytes, separator: str) -> InputError:
    opening = rb"(?<![^\r\n" + re.escape(separator.encode()) + rb'])"(?:[^"]++|"")*+("?)'
    for found in re.finditer(opening, data):
        if not found[1] or len(found[0]) > BLOCK_BYTES:
            line = len(data[: found.start() + 1].splitlines())
            return InputError(f'Line {line:,} opens a quote (") that is not closed. Close it or delete it.')
    return InputError(f"A row is longer than {BLOCK_BYTES // 2**20} MB, so this is not a table. Check the file.")
