"""Excel's .xlsx and .xlsm workbooks, in the usual and the strict form, by openpyxl."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any

from explorer.data import limits
from explorer.data.formats.archive import InterruptibleBytes, member_names, open_zip
from explorer.data.formats.sheet import Sheet, Span, cell_text, unescaped

# Strict Open XML differs in the names of its namespaces, of which openpyxl knows only the usual ones.
_STRICT = b"http://purl.oclc.org/ooxml/"
_NAMESPACES = {
    _STRICT + b"spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    _STRICT + b"officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
}
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']\s*/?>""")


def is_xlsx(raw: bytes) -> bool:
    return any(re.fullmatch(r"xl/workbook\w*\.xml", name) for name in member_names(raw))


def xlsx_sheets(raw: bytes) -> list[Sheet]:
    import openpyxl  # slow to import, and most files are not workbooks

    archive = open_zip(raw)  # zipfile never unpacks more than a member declares
    limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    if any(_STRICT in archive.read(name) for name in archive.namelist() if name == "_rels/.rels"):
        raw = _in_usual_namespaces(archive)
    book = openpyxl.load_workbook(InterruptibleBytes(raw), read_only=True, data_only=True, keep_links=False)
    return [
        Sheet(sheet.title, sheet.sheet_state == "visible", partial(_rows, sheet), partial(_spans, sheet))
        for sheet in book.worksheets
    ]


def _in_usual_namespaces(archive: zipfile.ZipFile) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as copy:
        for name in archive.namelist():
            content = archive.read(name)
            for strict, usual in _NAMESPACES.items():
                content = content.replace(strict, usual)
            copy.writestr(name, content)
    return out.getvalue()


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the stated ones are often wrong
    for cells in sheet.iter_rows():
        yield [_text(cell) for cell in cells]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return unescaped(value)
    return cell_text(value, cell.number_format or "")


def _spans(sheet: Any) -> Iterator[Span]:
    """In read-only mode, which alone streams the rows, openpyxl passes over the merged cells."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:
        xml = source.read()
    for found in _MERGED.finditer(xml):
        left, top, right, bottom = range_boundaries(found[1].decode())
        yield Span(range(top - 1, bottom), range(left - 1, right))
