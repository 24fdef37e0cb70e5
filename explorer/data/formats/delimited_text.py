"""CSV and other delimited text to a grid of cells."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa
from pyarrow import csv

from explorer.data import limits
from explorer.data.cells import Strings
from explorer.data.formats.comment_lines import without_comments
from explorer.data.formats.encoding_and_separator import encoding_note, find_separator, to_utf8, two_words_note
from explorer.data.formats.quoting import (
    columns_with_line_breaks,
    lost_quote,
    lost_single_quote_note,
    swallowed_rows_note,
    with_standard_quotes,
    without_padding,
)
from explorer.data.formats.wide_separators import with_plain_separators
from explorer.data.grid import HEAD_ROWS, Grid
from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.interruption import checkpoint
from explorer.text.messages import Message, Text

BLOCK_BYTES = 2**21  # parsed at a time; also the longest row that is sure to be read
HEAD_BYTES = 2**18

_LONG_ROW = Message(
    "A row is longer than {limit} MB, so this is not a table. Check the file for a stray quote.",
    limit=BLOCK_BYTES // 2**20,
)


def read_delimited(raw: bytes, options: ReadOptions) -> tuple[Grid, ReadOptions, tuple[Text, ...]]:
    """Return the cells of a text file, the options with its encoding and separator filled in, and any warnings."""
    data, encoding = to_utf8(raw, options.encoding)
    assumed = None if options.encoding else encoding_note(data, encoding)
    data, chosen, wide = with_plain_separators(data, options.separator)
    data, separator = find_separator(data, chosen)
    data, comments = without_comments(data, separator, options.header_row)
    standard = with_standard_quotes(data, separator)
    unpaired = lost_single_quote_note(data, standard, separator)
    data = without_padding(standard, separator)
    grid = split_cells(data, separator)
    broken = columns_with_line_breaks(grid, data)
    if broken and (refusal := lost_quote(data, separator)):
        raise refusal
    parted = None if options.separator else two_words_note(grid)
    notes = filter(None, (assumed, wide, comments, unpaired, parted, swallowed_rows_note(grid, broken)))
    return grid, replace(options, encoding=encoding, separator=separator, sheet=None), tuple(notes)


def split_cells(data: bytes, separator: str) -> Grid:
    """Return the cells of UTF-8 text. Short rows are padded with empty cells."""
    width = _usual_width(data, separator)
    limits.check_columns(width - 1)  # a trailing separator makes no column
    glimpse = data[::31]
    if (glimpse.count(b"\n") + glimpse.count(b"\r")) * width > len(glimpse):  # an empty line becomes a row of cells
        limits.check_padding(width * sum(map(data.count, (b"\n\n", b"\n\r", b"\r\r"))), len(data))
    line_end = b"\n" if b"\n" in data else b"\r"
    # With a line end after it, a quote that is never closed leaves an odd row or a cell with a line break.
    columns, odd = _parse(data if data.endswith((b"\n", b"\r")) else data + line_end, separator, width)
    n_rows = len(columns[0]) + len(odd)
    if any('"' in row.text for row in odd) and (refusal := lost_quote(data, separator)):
        raise refusal
    widths = np.full(n_rows, width, dtype=np.int32)
    if odd:
        widths[[row.number - 1 for row in odd]] = [row.actual_columns for row in odd]
        columns = _with_odd_rows(columns, odd, separator, len(data))
    return Grid(columns, widths, separator)


def _parse(data: bytes, separator: str, width: int) -> tuple[list[Strings], list[csv.InvalidRow]]:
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
            csv.ReadOptions(column_names=names, use_threads=False, block_size=_block_size(data)),
            csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=b'"' in data,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
        for batch in reader:
            checkpoint()
            batches.append(batch)
            n_rows += len(batch)
            if n_rows > 2 * limits.MAX_ROWS + HEAD_ROWS:  # even if every other row is blank
                limits.check_rows(n_rows)
    except pa.ArrowInvalid:
        limits.check_rows(len(odd))
        raise lost_quote(data, separator) or InputError(_LONG_ROW) from None
    return [column.combine_chunks() for column in pa.Table.from_batches(batches, reader.schema).columns], odd


def _usual_width(data: bytes, separator: str) -> int:
    head = data[: max(HEAD_BYTES, data.find(b"\n", 0, BLOCK_BYTES) + 1)].splitlines()[:HEAD_ROWS]
    _, wider = _parse(b"\n".join(head).decode(errors="ignore").encode() + b"\n", separator, 1)
    counts = Counter(row.actual_columns for row in wider)
    return max(counts, key=counts.__getitem__, default=1)


def _with_odd_rows(columns: list[Strings], odd: list[csv.InvalidRow], separator: str, n_bytes: int) -> list[Strings]:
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


def _block_size(data: bytes) -> int:
    """A size that parts no CR from its LF: inside quotes, pyarrow would lose the LF."""
    for size in range(BLOCK_BYTES, BLOCK_BYTES + 100):
        if all(data[edge - 1 : edge + 1] != b"\r\n" for edge in range(size, len(data), size)):
            return size
    return len(data)
