import csv
import io

import numpy as np
import openpyxl

from explorer.data.options import ReadOptions, Selection
from explorer.data.table import parse_table
from explorer.data.table_to_dataset import prepare


def read(text, **options):
    return parse_table(text.encode() if isinstance(text, str) else text, ReadOptions(**options))


def written(rows, separator=",", line_end="\n", quoting=csv.QUOTE_MINIMAL):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    return out.getvalue()


def table_of(columns, separator=",", **options):
    """A table with these columns of cells, with no guess about its layout."""
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return read(written(rows, separator), encoding="utf-8", separator=separator, header_row=1, **options)


def column_of(cells, name="value", **options):
    """The column that these cells make between two others."""
    others = [["a", "b"][row % 2] for row in range(len(cells))]
    return table_of({"group": others, name: cells, "label": others}, **options).columns[1]


def values_of(cells, **options):
    """Those cells as they are understood, with None for a missing value."""
    column = column_of(cells, **options)
    if column.kind == "categorical":
        labels = [*column.values.labels.to_pylist(), None]
        return [labels[code] for code in column.values.codes]
    shown = (lambda seconds: str(np.datetime64(int(seconds), "s"))) if column.kind == "date" else float
    return [None if np.isnan(value) else shown(value) for value in column.values]


def prepared(table, **selection):
    return prepare(read(table) if isinstance(table, str | bytes) else table, Selection(**selection))


def worded(messages):
    return tuple(map(str, messages))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
