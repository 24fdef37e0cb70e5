"""One table in a .zip, or compressed with gzip, bzip2 or xz."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from explorer.data import limits
from explorer.data.cells import quoted
from explorer.data.formats.contents import refusing
from explorer.errors import InputError
from explorer.interruption import checkpoint
from explorer.text.lists import all_of
from explorer.text.messages import Message, Note, Text

ZIP = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty one
DAMAGED = Message("This is a damaged workbook or archive. Fetch it again, or save the table as CSV or .xlsx.")

_COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
# What is packed beside a table: a system's own files, and descriptions, such as those of the UCI archive.
_NO_TABLE = re.compile(
    r"(?:^|/)(?:__MACOSX/|\.[^./]|(?:read_?me|licen[cs]e)[^/]*$|index$|thumbs\.db$)"
    r"|\.(?:names|info|md|pdf|docx?|rtf|html?|json|ini|png|jpe?g)$",
    re.IGNORECASE,
)


class InterruptibleBytes(io.BytesIO):
    """A library that reads its file piece by piece passes a checkpoint at each."""

    def read(self, size: int | None = -1, /) -> bytes:
        checkpoint()
        return super().read(size)


def open_zip(raw: bytes) -> zipfile.ZipFile:
    with refusing(DAMAGED):
        return zipfile.ZipFile(InterruptibleBytes(raw))


def member_names(raw: bytes) -> list[str]:
    return open_zip(raw).namelist() if raw.startswith(ZIP) else []


def is_archive(raw: bytes) -> bool:
    """Office documents are zip files too, but each has a member that says so."""
    if raw.startswith(ZIP):
        return not {"[Content_Types].xml", "mimetype", "Index/Document.iwa"} & set(member_names(raw))
    return any(re.match(signature, raw) for signature in _COMPRESSIONS)


def unpack(raw: bytes) -> tuple[bytes, tuple[Text, ...]]:
    """Return the one file in an archive, and a note if there were others to choose from."""
    with refusing(DAMAGED):
        for signature, opened in _COMPRESSIONS.items():
            if re.match(signature, raw):
                return _within_limit(opened(io.BytesIO(raw))), ()
        archive = open_zip(raw)
        files = [member for member in archive.infolist() if not member.is_dir()]
        member = _only_table(files)
        if member.flag_bits & 1:
            raise InputError(Message("The archive has a password. Unpack it, and open the table itself."))
        limits.check_unpacked_size(member.file_size)
        note = Note(Message("Of the files in the archive, only {file} is read.", file=_shown(member)))
        has_others = any(file is not member and not file.filename.startswith("__MACOSX/") for file in files)
        return _within_limit(archive.open(member)), (note,) if has_others else ()


def _only_table(files: list[zipfile.ZipInfo]) -> zipfile.ZipInfo:
    tables = files if len(files) == 1 else [file for file in files if not _NO_TABLE.search(file.filename)]
    if not tables:
        raise InputError(Message("The archive holds no table. Choose another file."))
    if len(tables) > 1:
        raise InputError(
            Message(
                "The archive holds several files: {files}. Unpack it, and open the one with the table.",
                files=all_of(map(_shown, tables), most=4),
            )
        )
    return tables[0]


def _shown(member: zipfile.ZipInfo) -> Message:
    return quoted(PurePosixPath(member.filename).name)


def _within_limit(file: Any) -> bytes:
    content = io.BytesIO()
    while piece := file.read(2**20):
        checkpoint()
        content.write(piece)
        limits.check_unpacked_size(content.tell())
    return content.getvalue()
