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
    "cp1252": "Western 1252",
    "gb18030": "Chinese GBK",
    "big5": "Chinese Big5",
    "cp932": "Japanese Shift JIS",
    "cp949": "Korean EUC-KR",
    "cp1251": "Cyrillic 1251",
}
OTHER_ENCODINGS = {  # offered, but never guessed: they are too easily mistaken for one another
    "cp1250": "Central European 1250",
    "cp1253": "Greek 1253",
    "cp1254": "Turkish 1254",
    "cp1255": "Hebrew 1255",
    "cp1256": "Arabic 1256",
    "cp1257": "Baltic 1257",
    "cp1258": "Vietnamese 1258",
    "cp874": "Thai 874",
    "iso8859-2": "Latin-2",
    "koi8-r": "Cyrillic KOI8-R",
    "euc_jp": "Japanese EUC-JP",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
    "utf-16-le": "UTF-16 without BOM",
}
GUESSED_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
SEPARATORS = {**GUESSED_SEPARATORS, " ": "spaces"}
SAMPLE_LINES = 50
SAMPLE_BYTES = 8_000

_EXCEL_HINT = re.compile(rb'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def to_utf8(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 without a byte-order mark, and the encoding that it was in."""
    is_guess, is_ascii = not encoding, raw.isascii()
    judged = min(len(raw), SAMPLE_BYTES) if is_ascii else len(raw)  # the first accent can come anywhere
    encoding = encoding or chardet.detect(raw, max_bytes=judged, include_encodings=list(ENCODINGS))["encoding"]
    if encoding is None:
        raise InputError(
            "This is not a text file or an Excel workbook. Save the table as CSV or .xlsx; "
            "if it is text after all, choose its encoding."
        )
    try:
        name = codecs.lookup(encoding).name
        if is_ascii and (is_guess or name == "utf-8"):  # it is UTF-8 already, whichever code page was named for it
            return raw, "utf-8"
        return raw.decode(name).removeprefix("\ufeff").encode(), name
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
