"""The table in a workbook of any kind: which sheet holds it, and where."""

import warnings
from collections.abc import Callable
from dataclasses import replace

from explorer.data.cells import quoted
from explorer.data.formats.archive import DAMAGED
from explorer.data.formats.contents import Contents, refusing
from explorer.data.formats.orange import grid_contents
from explorer.data.formats.sheet import Sheet, filled_rows, to_grid
from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.text.lists import any_of
from explorer.text.messages import Message, PluralMessage

SheetReader = Callable[[bytes], list[Sheet]]


def open_sheets(read_sheets: SheetReader, raw: bytes) -> list[Sheet]:
    with refusing(DAMAGED), warnings.catch_warnings(action="ignore"):  # about styles and extensions
        return read_sheets(raw)


def read_workbook(read_sheets: SheetReader, raw: bytes, options: ReadOptions) -> Contents:
    """Return the table on the chosen sheet, or else on the first visible one that holds a table."""
    sheets = open_sheets(read_sheets, raw)
    with refusing(DAMAGED), warnings.catch_warnings(action="ignore"):
        sheet, rows = _chosen(sheets, options.sheet, len(raw))
        grid = to_grid(rows, sheet.spans(), options.decimal)
    note = PluralMessage(
        "The workbook has {n} sheet. Only {sheet} is read.",
        "The workbook has {n} sheets. Only {sheet} is read.",
        len(sheets),
        sheet=quoted(sheet.name),
    )
    contents = grid_contents(grid, replace(options, encoding=None, separator=None, sheet=sheet.name))
    notes = (note,) if options.sheet is None and len(sheets) > 1 else ()
    return replace(contents, notes=notes, sheets=tuple(sheet.name for sheet in sheets))


def _chosen(sheets: list[Sheet], name: str | None, n_bytes: int) -> tuple[Sheet, list[list[str]]]:
    candidates = [sheet for sheet in sheets if (sheet.is_visible if name is None else sheet.name == name)]
    if name is not None and not candidates:
        raise InputError(
            Message(
                "The workbook has no sheet {name}. Choose {sheets}.",
                name=repr(name),
                sheets=any_of((repr(sheet.name) for sheet in sheets), most=10),
            )
        )
    for sheet in candidates:
        rows = filled_rows(sheet, n_bytes)
        if len(candidates) == 1 or sum(len(row) - row.count("") > 1 for row in rows) > 1:
            return sheet, rows
    return candidates[0], filled_rows(candidates[0], n_bytes)
