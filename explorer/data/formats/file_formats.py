"""The kinds of file that are read. A file is known by its content: its name does not matter."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from explorer.data.extent import Extent, announce
from explorer.data.formats import archive
from explorer.data.formats.arff import is_arff, read_arff
from explorer.data.formats.contents import Contents
from explorer.data.formats.delimited_text import read_delimited
from explorer.data.formats.ods import is_ods, ods_sheets
from explorer.data.formats.orange import grid_contents
from explorer.data.formats.parquet import is_parquet, read_parquet
from explorer.data.formats.refused import refusal
from explorer.data.formats.spss_and_stata import is_spss, is_stata, read_spss, read_stata
from explorer.data.formats.workbook import SheetReader, read_workbook
from explorer.data.formats.xls import is_xls, xls_sheets
from explorer.data.formats.xlsx import is_xlsx, xlsx_sheets
from explorer.data.locate_table import EMPTY_FILE
from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.text.messages import Message, Text


@dataclass(frozen=True)
class FileFormat:
    name: str  # a proper name, which is not translated
    read: Callable[[bytes, ReadOptions], Contents]
    layout_options: tuple[str, ...] = ()  # the fields of `ReadOptions` that say where its cells are
    sheets: SheetReader | None = None


def _read_text(raw: bytes, options: ReadOptions) -> Contents:
    announce(Extent.of_text(raw))
    grid, options, notes = read_delimited(raw, options)
    return replace(grid_contents(grid, options), notes=notes)


def _workbook(name: str, sheets: SheetReader) -> FileFormat:
    return FileFormat(name, partial(read_workbook, sheets), ("sheet", "header_row"), sheets)


TEXT = FileFormat("CSV", _read_text, ("encoding", "separator", "header_row"))
_BY_TEST = {
    is_xlsx: _workbook("Excel", xlsx_sheets),
    is_xls: _workbook("Excel", xls_sheets),
    is_ods: _workbook("OpenDocument", ods_sheets),
    is_arff: FileFormat("ARFF", read_arff, ("encoding",)),
    is_parquet: FileFormat("Parquet", read_parquet),
    is_spss: FileFormat("SPSS", read_spss),
    is_stata: FileFormat("Stata", read_stata),
}


def recognise(raw: bytes) -> tuple[FileFormat, bytes, tuple[Text, ...]]:
    """Return a file's format, its bytes out of any archive, and notes on the unpacking, or raise InputError."""
    raw, notes = archive.unpack(raw) if archive.is_archive(raw) else (raw, ())
    if not raw:
        raise InputError(EMPTY_FILE)
    if archive.is_archive(raw):
        raise InputError(Message("The archive holds another archive. Unpack both, and open the table itself."))
    for is_it, file_format in _BY_TEST.items():
        if is_it(raw):
            return file_format, raw, notes
    if message := refusal(raw):
        raise InputError(message)
    return TEXT, raw, notes
