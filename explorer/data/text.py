"""Bytes to text, and the separator: one library call each. A wrong guess is shown and can be overridden."""

import codecs
import re

import chardet
import clevercsv

from explorer.errors import InputError

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with BOM",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western)",
    "gb18030": "GBK (Chinese)",
    "big5": "Big5 (Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "EUC-KR (Korean)",
    "cp1251": "Windows-1251 (Cyrillic)",
}
GUESSED_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
SEPARATORS = {**GUESSED_SEPARATORS, " ": "spaces"}
SAMPLE_LINES = 50
SAMPLE_BYTES = 8_000

_EXCEL_HINT = re.compile(rb'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def to_utf8(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 without a byte-order mark, and the encoding that it was in."""
    encoding = encoding or chardet.detect(raw, max_bytes=len(raw), include_encodings=list(ENCODINGS))["encoding"]
    if encoding is None:
        raise InputError(
            "This is not a text file or an Excel workbook. Save the table as CSV or .xlsx; "
            "if it is text after all, choose its encoding."
        )
    try:
        name = codecs.lookup(encoding).name
        needs_no_copy = name == "utf-8" and raw.isascii()
        return raw if needs_no_copy else raw.decode(name).removeprefix("\ufeff").encode(), name
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"Line {line:,} is not {encoding} text. Choose another encoding, or save the file as UTF-8."
        ) from None
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding called {encoding!r}. Try utf-8, cp1252, cp1250 or gbk.") from None


def find_separator(data: bytes, chosen: str | None) -> tuple[bytes, str]:
    """The text with Excel's `sep=` line emptied (so that lines keep their numbers), and the separator."""
    if hint := _EXCEL_HINT.match(data):
        data, chosen = data[hint.end() :], chosen or hint[1].decode()
    separator = {"\\t": "\t", "tab": "\t", "space": " "}.get(chosen, chosen) if chosen else _sniff(data)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise InputError(f"{separator!r} cannot be the separator. Give one character, such as , or ; or the word tab.")
    return data, separator


def _sniff(data: bytes) -> str:
    lines = data[:SAMPLE_BYTES].splitlines()[:SAMPLE_LINES]
    sample = b"\n".join(lines).decode(errors="ignore").replace("\0", "")
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(GUESSED_SEPARATORS))
    return (dialect and dialect.delimiter) or ","
