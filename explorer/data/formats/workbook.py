"""An Excel workbook to a rectangle of cells, written as a CSV file would hold them."""

import datetime
import io
import re
import warnings
import zipfile
from itertools import zip_longest
from typing import Any

import numpy as np
import pyarrow as pa

from explorer.data import limits
from explorer.data.grid import Grid
from explorer.errors import InputError
from explorer.text.lists import any_of
from explorer.text.messages import Message

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_OFFICE))


def sheet_names(raw: bytes) -> tuple[str, ...]:
    """Return the names of a workbook's sheets, or none for anything but a readable workbook."""
    try:
        return tuple(sheet.title for sheet in _open(raw).worksheets) if is_workbook(raw) else ()
    except Exception:
        return ()


def read_sheet(raw: bytes, name: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """Return the cells of the named sheet (or else of the first that holds a table), its name, and all the names."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter here
            sheets = {sheet.title: sheet for sheet in _open(raw).worksheets}
            if name is not None and name not in sheets:
                raise InputError(
                    Message(
                        "The workbook has no sheet {name}. Choose {sheets}.",
                        name=repr(name),
                        sheets=any_of(map(repr, sheets), most=10),
                    )
                )
            visible = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
            for title in visible if name is None else [name]:
                rows = _rows(sheets[title], len(raw))
                if name is not None or sum(len(row) - row.count("") > 1 for row in rows) > 1:
                    return _grid(rows), title, tuple(sheets)
            return _grid(_rows(sheets[visible[0]], len(raw))), visible[0], tuple(sheets)
    except InputError:
        raise
    except Exception:  # a damaged archive can fail in zipfile, zlib, the XML parser or openpyxl, in any way
        raise InputError(
            Message(
                "This is a damaged workbook, or an archive of another kind. "
                "Unpack it, or save the table as CSV or .xlsx."
            )
        ) from None


def _open(raw: bytes) -> Any:
    import openpyxl  # slow to import, and most files are not workbooks

    if raw.startswith(_OLD_OFFICE):
        raise InputError(Message("This is an old or password-protected Office file. Save the table as CSV or .xlsx."))
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:  # zipfile never unpacks more than a member declares
        limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    return openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)


def _rows(sheet: Any, n_bytes: int) -> list[list[str]]:
    """Row by row, so that one stray cell in a far corner is refused before it costs gigabytes."""
    sheet.reset_dimensions()  # the stated ones are often wrong
    rows: list[list[str]] = []
    width = n_filled_rows = 0
    for cells in sheet.iter_rows():
        row = [_text(cell) for cell in cells]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        limits.check_rows(len(rows))
        if row:
            width, n_filled_rows = max(width, len(row)), len(rows)
            limits.check_columns(width)
            limits.check_padding(width * n_filled_rows, n_bytes)
    return rows[:n_filled_rows]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, int | float):
        shown_as = cell.number_format or ""
        if shown_as.endswith("%"):
            return f"{value * 100:.15g}%"
        digits = len(shown_as) if re.fullmatch("0+", shown_as) and value % 1 == 0 else 0
        return repr(value).removesuffix(".0").zfill(digits)
    return str(value)


def _grid(rows: list[list[str]]) -> Grid:
    columns = [pa.array(cells, pa.string()) for cells in zip_longest(*rows, fillvalue="")]
    return Grid(columns, np.full(len(rows), len(columns)))
