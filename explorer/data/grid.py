"""A file of any format as a rectangle of cells, before anything is known about headers or meanings."""

from dataclasses import dataclass

import pyarrow.compute as pc

from explorer.data.cells import PADDING, Strings, tidy
from explorer.tree.arrays import Ints

HEAD_ROWS = 200  # enough to tell a file's usual width
END_COLUMNS = 30


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Strings]  # each (n_rows,), blank rows included; "" where a row was short
    widths: Ints  # (n_rows,) how many cells each row had in the file
    separator: str | None = None  # None for a workbook's sheet

    def __len__(self) -> int:
        return len(self.widths)

    @property
    def end_columns(self) -> list[Strings]:
        """All the columns, or of a wide grid those at both ends."""
        return self.columns[:END_COLUMNS] + self.columns[END_COLUMNS:][-END_COLUMNS:]

    def line(self, row: int) -> int:
        """Where the user finds a row: quoted line breaks put it further down a text file."""
        if self.separator is None or row == 0:
            return row + 1
        breaks = (pc.sum(pc.count_substring_regex(column[:row], r"\r\n?|\n")).as_py() for column in self.columns)
        return row + 1 + sum(breaks)

    def row(self, row: int) -> list[str]:
        return [column[row].as_py().strip(PADDING) for column in self.columns]

    def sample(self, rows: Ints) -> list[list[str]]:
        """A few rows to judge the layout by, tidied; of a wide grid, only the columns at both ends."""
        ends = self.end_columns
        return [list(row) for row in zip(*(tidy(column.take(rows)).to_pylist() for column in ends), strict=True)]
