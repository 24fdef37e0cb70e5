"""Excel's .xls workbooks of before 2007, by xlrd."""

import datetime
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from explorer.data.formats.sheet import Sheet, Span, cell_text
from explorer.errors import InputError
from explorer.interruption import checkpoint
from explorer.text.messages import Message

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
PASSWORD = Message("This Office file has a password. Save a copy without one.")
_BARE_RECORDS = re.compile(rb"\x09[\x00\x02\x04\x08][\x04-\x10]\x00")  # up to Excel 4, and from some programs today


def has_stream(raw: bytes, name: str) -> bool:
    """Whether this is an old Office file with a part of that name."""
    return raw.startswith(OLD_OFFICE) and f"{name}\0".encode("utf-16-le") in raw


def is_xls(raw: bytes) -> bool:
    if has_stream(raw, "WordDocument") or has_stream(raw, "PowerPoint Document"):  # with a workbook inside, perhaps
        return False
    return has_stream(raw, "Workbook") or has_stream(raw, "Book") or bool(_BARE_RECORDS.match(raw))


def xls_sheets(raw: bytes) -> list[Sheet]:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=raw, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise InputError(PASSWORD) from None
        raise
    next_record = book.get_record_parts

    def checked_record() -> Any:
        checkpoint()
        return next_record()

    book.get_record_parts = checked_record  # xlrd loads a sheet in one call, record by record
    hidden = {position for position, state in enumerate(book._sheet_visibility) if state}
    return [
        Sheet(name, position not in hidden, partial(_rows, book, position), partial(_spans, book, position))
        for position, name in enumerate(book.sheet_names())
    ]


def _rows(book: Any, position: int) -> Iterator[list[str]]:
    import xlrd

    formats = {key: found.format_str or "" for key, found in book.format_map.items()}
    shown_as = {index: formats.get(style.format_key, "") for index, style in enumerate(book.xf_list)}

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return cell_text(_moment(cell.value, shown_as.get(cell.xf_index, ""), book.datemode))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        return cell_text(value, shown_as.get(cell.xf_index, ""))

    for cells in book.sheet_by_index(position).get_rows():
        yield [text(cell) for cell in cells]


def _moment(days: float, shown_as: str, epoch: int) -> object:
    from xlrd import xldate_as_datetime

    if re.search(r"(?i)\[(?:h+|m+|s+)\]", shown_as):
        return datetime.timedelta(days)
    try:
        moment = xldate_as_datetime(days, epoch)
    except OverflowError:
        return "#VALUE!"
    return moment.time() if 0 <= days < 1 else moment


def _spans(book: Any, position: int) -> Iterator[Span]:
    for top, bottom, left, right in book.sheet_by_index(position).merged_cells:
        yield Span(range(top, bottom), range(left, right))
