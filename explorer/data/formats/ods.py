"""LibreOffice's .ods workbooks, streamed by the standard library's XML parser."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse

import pandas as pd

from explorer.data import limits
from explorer.data.formats.archive import DAMAGED, member_names, open_zip
from explorer.data.formats.contents import refusing
from explorer.data.formats.sheet import Sheet, Span, cell_text
from explorer.data.formats.xls import PASSWORD
from explorer.errors import InputError

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACING = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}
MOST_SPACES = 100  # in one run, which the file gives as a count

Runs = tuple[tuple[str, int], ...]  # a row's cells, each with the number of times that it stands


@dataclass
class _Cells:
    """Kept as runs, as in the file: a sheet often ends in a million rows that only have a colour."""

    runs: list[tuple[Runs, int]] = field(default_factory=list)
    merged: list[Span] = field(default_factory=list)
    n_rows: int = 0

    def add(self, row: Element) -> None:
        cells, n_cells = list[tuple[str, int]](), 0
        for cell in row:
            down, across = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
            if down * across > 1:
                self.merged.append(Span(range(self.n_rows, self.n_rows + down), range(n_cells, n_cells + across)))
            cells.append((_text(cell), _count(cell, "number-columns-repeated")))
            n_cells += cells[-1][1]
        while cells and not cells[-1][0]:
            cells.pop()
        self.runs.append((tuple(cells), _count(row, "number-rows-repeated")))
        self.n_rows += self.runs[-1][1]

    def rows(self) -> Iterator[list[str]]:
        while self.runs and not self.runs[-1][0]:
            self.runs.pop()
        size = 0
        for cells, n_rows in self.runs:
            limits.check_columns(sum(count for _, count in cells))
            size += n_rows * sum(len(text) * count for text, count in cells)
            limits.check_unpacked_size(size)
            row = [text for text, count in cells for _ in range(count)]
            yield from (row.copy() for _ in range(n_rows))


def is_ods(raw: bytes) -> bool:
    with refusing(DAMAGED):
        has_parts = {"mimetype", "content.xml"} <= set(member_names(raw))
        return has_parts and b"opendocument.spreadsheet" in open_zip(raw).open("mimetype").read(99)


def ods_sheets(raw: bytes) -> list[Sheet]:
    archive = open_zip(raw)
    limits.check_unpacked_size(archive.getinfo("content.xml").file_size)
    if b"<" not in archive.open("content.xml").read(4):
        raise InputError(PASSWORD)
    sheets, hidden_styles, cells = [], set(), _Cells()
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == _TABLE + "table-row":
            cells.add(element)
            element.clear()
        elif element.tag == _TABLE + "table":
            if name := element.get(_TABLE + "name"):  # one without is the cache of a link to another program
                is_visible = element.get(_TABLE + "style-name") not in hidden_styles
                sheets.append(Sheet(name, is_visible, cells.rows, cells.merged.copy))
            cells = _Cells()
        elif element.tag == _STYLE + "style" and any(part.get(_TABLE + "display") == "false" for part in element):
            hidden_styles.add(element.get(_STYLE + "name"))
    return sheets


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(_TABLE + name, 1)))


def _text(cell: Element) -> str:
    """What is shown depends on the writer's language, so a cell is read by its stored value."""
    if cell.get(_CALC + "value-type") == "error":
        return "#N/A"
    match cell.get(_OFFICE + "value-type"):
        case "float" | "currency":
            number, shown = float(cell.attrib[_OFFICE + "value"]), _shown(cell)
            return cell_text(number, "0" * len(shown) if re.fullmatch("0[0-9]+", shown) else "")
        case "percentage":
            return cell_text(float(cell.attrib[_OFFICE + "value"]), "%")
        case "boolean":
            return cell_text(cell.get(_OFFICE + "boolean-value") in ("true", "1"))
        case "date":
            return cell.attrib[_OFFICE + "date-value"][:19].replace("T", " ").removesuffix(" 00:00:00")
        case "time":
            duration = pd.Timedelta(cell.attrib[_OFFICE + "time-value"]).round("s").to_pytimedelta()
            return cell_text(duration).zfill(8) if duration >= datetime.timedelta() else _shown(cell)
    return _shown(cell)


def _shown(cell: Element) -> str:
    return "\n".join("".join(_pieces(part)) for part in cell if part.tag == _TEXT + "p")  # not a comment's


def _pieces(element: Element) -> Iterator[str]:
    yield _SPACING.get(element.tag, "") * min(int(element.get(_TEXT + "c", 1)), MOST_SPACES) + (element.text or "")
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""
