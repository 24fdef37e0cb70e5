"""A file as a table: its columns, what they hold, and how that was decided."""

import difflib
import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, get_args

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from explorer.data import limits
from explorer.data.categories import Categories
from explorer.data.cells import Cells, matches, quoted, tidy
from explorer.data.column_kinds import MANY_VALUES, category_format
from explorer.data.columns import TableColumn, category_column, read_columns
from explorer.data.extent import Extent, announce
from explorer.data.formats.encoding_and_separator import ENCODINGS, SEPARATORS
from explorer.data.formats.file_formats import recognise
from explorer.data.options import ReadOptions
from explorer.errors import InputError, cause_of
from explorer.text.lists import all_of, any_of, comma_separated, sentences
from explorer.text.messages import Message, Text, Wording
from explorer.tree.arrays import Ints
from explorer.tree.dataset import Kind

GUESS_ALL = ReadOptions()


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[TableColumn, ...]
    options: ReadOptions  # with every guess filled in; `missing` stays None, as the usual markers vary by column
    notes: tuple[Text, ...] = ()  # the warnings that are not about one column
    sheets: tuple[str, ...] = ()  # all those of a workbook
    file_format: str = "CSV"
    aliases: Mapping[str, str] = field(default_factory=dict)  # other names that columns answer to
    lines: Ints | None = None  # as in `Layout`; None if the file has no lines of cells

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].text)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def declared_target(self) -> str | None:
        return next((column.name for column in self.columns if column.declared.is_target), None)

    @property
    def warnings(self) -> tuple[Text, ...]:
        return (*self.notes, *(note for column in self.columns for note in column.notes))

    @property
    def reading_summary(self) -> Wording:
        """How the file was read, as a list of labels: `UTF-8, commas, header on line 1`."""
        options = self.options
        header = (
            Message("header on line {line}", line=options.header_row) if options.header_row else Message("no header")
        )
        if options.sheet is not None:
            sheet = Message("{format} sheet {name}", format=self.file_format, name=quoted(options.sheet))
            return comma_separated([sheet, header])
        if options.encoding is None or options.separator is None:
            return Message("{format} file", format=self.file_format)
        encoding = ENCODINGS.get(options.encoding, options.encoding)
        separator = SEPARATORS.get(options.separator, Message("separated by {character}", character=options.separator))
        decimal = [Message("decimal comma")] if options.decimal == "," else []
        return comma_separated([encoding, separator, *decimal, header])

    @cached_property
    def _by_name(self) -> dict[str, TableColumn]:
        columns = {column.name: column for column in self.columns}
        return {alias: columns[name] for alias, name in self.aliases.items()} | columns

    def column(self, name: str) -> TableColumn:
        if name not in self._by_name:
            raise unknown_column(name, self.names)
        return self._by_name[name]

    def place_of(self, row: int) -> Message:
        """Say where the user finds a row, to begin a sentence: `Line 7`."""
        if self.lines is None:
            return Message("Row {row}", row=f"{row + 1:,}")
        above = (column.text[:row] for column in self.columns if self.options.separator)
        breaks = sum(pc.sum(pc.count_substring_regex(text, r"\r\n?|\n")).as_py() or 0 for text in above)
        return Message("Line {line}", line=f"{self.lines[row] + breaks:,}")

    def as_categories(self, column: TableColumn) -> TableColumn:
        """Return any column with its cells as labels, as typed. What is missing among its numbers stays missing."""
        if column.kind == "categorical":
            return column
        text = column.declared.cells.get("categorical", column.text)
        cells, old = Cells.of(text), column.format
        form = category_format(column.name, cells, self.options, column.declared)
        form = replace(form, missing=old.markers, scale=old.scale, heading=old.heading)
        return category_column(text, cells, form, column.declared.labels)

    def cells(self, rows: Ints | Sequence[int] | None = None) -> pd.DataFrame:
        """Return the text exactly as typed, indexed by row position."""
        index = self._positions(rows)
        texts = {column.name: column.text if rows is None else column.text.take(index) for column in self.columns}
        return pd.DataFrame({name: pd.array(text, dtype="str") for name, text in texts.items()}, index=index)

    def frame(self, rows: Ints | Sequence[int] | None = None) -> pd.DataFrame:
        """Return numbers, dates and text as they were understood, indexed by row position."""
        index = self._positions(rows)
        return pd.DataFrame({column.name: _typed(column, index) for column in self.columns}, index=index)

    def _positions(self, rows: Ints | Sequence[int] | None) -> Ints:
        return np.arange(self.n_rows) if rows is None else np.asarray(rows, dtype=np.intp)


def parse_table(raw: bytes, options: ReadOptions = GUESS_ALL) -> Table:
    """Return the table that a file's bytes hold, guessing whatever the options leave open, or raise InputError."""
    limits.check_size(len(raw))
    if options.decimal not in (None, ".", ","):
        raise InputError(
            Message("{text} cannot be the decimal mark. Choose a point or a comma.", text=repr(options.decimal))
        )
    file_format, raw, unpacking = recognise(raw)
    contents = file_format.read(raw, options)
    layout = contents.layout
    n_rows = len(layout.columns[0]) if layout.columns else 0
    announce(Extent(n_rows, n_rows * len(layout.columns)))
    kinds = tuple(
        (name if name in layout.names else layout.aliases.get(name, name), kind) for name, kind in options.kinds
    )
    for name, kind in kinds:
        if name not in layout.names:
            raise unknown_column(name, layout.names)
        if kind not in get_args(Kind):
            raise InputError(
                Message(
                    "{name} is not a kind of column. Choose {kinds}.", name=repr(kind), kinds=any_of(get_args(Kind))
                )
            )
    options = replace(contents.options, header_row=layout.header_line, skip_last=layout.n_skipped_last, kinds=kinds)
    columns, options = read_columns(replace(contents, options=options))
    notes = (*unpacking, *contents.notes, *layout.notes)
    return Table(columns, options, notes, contents.sheets, file_format.name, layout.aliases, layout.lines)


def read_bytes(source: str | os.PathLike[str] | bytes | BinaryIO) -> bytes:
    """Return the content of a path or an open file, of which no more than the size limit is ever loaded."""
    if isinstance(source, bytes | bytearray):
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        content = source.read(limits.MAX_BYTES + 1)
        if not content and _is_past_its_start(source):
            refusal = Message("This file was already read to its end. Call {call} on it first, or open it again.")
            raise InputError(refusal.filled(call="seek(0)"))
        return content.encode() if isinstance(content, str) else content
    try:
        limits.check_size(Path(source).stat().st_size)
        with Path(source).open("rb") as file:
            return read_bytes(file)
    except OSError as error:
        refusal = Message("Cannot open {path}: {cause}. Check the path.")
        raise InputError(refusal.filled(path=os.fspath(source), cause=cause_of(error))) from None


def _is_past_its_start(file: BinaryIO) -> bool:
    try:
        return file.tell() > 0
    except (AttributeError, OSError):  # a pipe has no position
        return False


def read_table(source: str | os.PathLike[str] | bytes | BinaryIO, **options: Any) -> pd.DataFrame:
    """Read a table from a file as the app reads an upload.

    The options are the fields of `ReadOptions`; `kinds` may be a dictionary. Every column is returned, identifiers
    too. Whatever the reader has to tell comes through `warnings.warn`.
    """
    if "kinds" in options:
        options["kinds"] = tuple(dict(options["kinds"]).items())
    if (markers := options.get("missing")) is not None:
        options["missing"] = (markers,) if isinstance(markers, str) else tuple(map(str, markers))
    table = parse_table(read_bytes(source), ReadOptions(**options))
    for message in table.warnings:
        warnings.warn(str(message), stacklevel=2)
    frame = table.frame().reset_index(drop=True)
    for column in table.columns:  # any of them may be the classes, and the label 1 must not turn into 1.0
        if column.kind == "numeric" and (not column.n_missing or 0 < column.distinct <= MANY_VALUES):
            known = column.text.filter(frame[column.name].notna().to_numpy())
            if all(matches(tidy(part), r"^-?\d{1,15}$").all() for part in (known[:10], known)):
                frame[column.name] = frame[column.name].astype("Int64" if column.n_missing else "int64")
    last = table.columns[-1]
    if last.kind == "numeric" and last.distinct <= MANY_VALUES and last.name not in dict(table.options.kinds):
        labels = table.as_categories(last)
        # The usual place for classes, where 7.1 and 7.10 are two, and 01 and 3+ stay as they are.
        if labels.distinct > last.distinct or last.format.bounds or matches(last.text, r"^0\d$").any():
            frame[last.name] = _typed(labels, np.arange(table.n_rows))
    return frame


def unknown_column(name: str, names: Sequence[str]) -> InputError:
    by_lower = {known.lower(): known for known in names}
    near = difflib.get_close_matches(name.strip().lower(), by_lower, n=1)
    hint = (
        Message("Did you mean {column}?", column=quoted(by_lower[near[0]]))
        if near
        else Message("The columns are {columns}.", columns=all_of(map(quoted, names), most=12))
    )
    return InputError(sentences(Message("There is no column {name}.", name=quoted(name)), hint))


def _typed(column: TableColumn, rows: Ints) -> Any:
    if isinstance(column.values, Categories) and column.values.is_declared:
        return pd.Categorical.from_codes(column.values.codes[rows], pd.Index(column.values.labels.to_pylist()))
    if isinstance(column.values, Categories):
        return pd.array(column.values.labels, dtype="str").take(column.values.codes[rows], allow_fill=True)
    return column.values[rows].astype("datetime64[s]") if column.kind == "date" else column.values[rows]
