"""Bytes to text, and the separator: one library call each. A wrong guess is shown and can be overridden."""

import codecs
import re

import chardet
import clevercsv

from explorer.errors import InputError
from explorer.text.messages import Message

ENCODINGS = {
    "utf-8": Message("UTF-8"),
    "utf-8-sig": Message("UTF-8 with BOM"),
    "utf-16": Message("UTF-16"),
    "cp1252": Message("Western 1252"),
    "gb18030": Message("Chinese GBK"),
    "big5": Message("Chinese Big5"),
    "cp932": Message("Japanese Shift JIS"),
    "cp949": Message("Korean EUC-KR"),
    "cp1251": Message("Cyrillic 1251"),
}
OTHER_ENCODINGS = {  # offered, but never guessed: they are too easily mistaken for one another
    "cp1250": Message("Central European 1250"),
    "cp1253": Message("Greek 1253"),
    "cp1254": Message("Turkish 1254"),
    "cp1255": Message("Hebrew 1255"),
    "cp1256": Message("Arabic 1256"),
    "cp1257": Message("Baltic 1257"),
    "cp1258": Message("Vietnamese 1258"),
    "cp874": Message("Thai 874"),
    "iso8859-2": Message("Latin-2"),
    "koi8-r": Message("Cyrillic KOI8-R"),
    "euc_jp": Message("Japanese EUC-JP"),
    "mac-roman": Message("Mac Roman"),
    "cp850": Message("DOS 850"),
    "utf-16-le": Message("UTF-16 without BOM"),
}
# Translators: what separates the cells of a file. Bars are the character |.
GUESSED_SEPARATORS = {",": Message("commas"), ";": Message("semicolons"), "\t": Message("tabs"), "|": Message("bars")}
SEPARATORS = {**GUESSED_SEPARATORS, " ": Message("spaces")}
SAMPLE_LINES = 50
SAMPLE_BYTES = 8_000

_EXCEL_HINT = re.compile(rb'"?sep=([^\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def to_utf8(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    """Return the text as UTF-8 without a byte-order mark, and the encoding that it was in."""
    is_guess, is_ascii = not encoding, raw.isascii()
    judged = min(len(raw), SAMPLE_BYTES) if is_ascii else len(raw)  # the first accent can come anywhere
    encoding = encoding or chardet.detect(raw, max_bytes=judged, include_encodings=list(ENCODINGS))["encoding"]
    if encoding is None:
        raise InputError(
            Message(
                "This is not a text file or an Excel workbook. Save the table as CSV or .xlsx; "
                "if it is text after all, choose its encoding."
            )
        )
    try:
        name = codecs.lookup(encoding).name
        if is_ascii and (is_guess or name == "utf-8"):  # it is UTF-8 already, whichever code page was named for it
            return raw, "utf-8"
        return raw.decode(name).removeprefix("\ufeff").encode(), name
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            Message(
                "Line {line} is not {encoding} text. Choose another encoding, or save the file as UTF-8.",
                line=f"{line:,}",
                encoding=encoding,
            )
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            Message("There is no encoding called {name}. Try utf-8, cp1252, cp1250 or gbk.", name=repr(encoding))
        ) from None


def find_separator(data: bytes, chosen: str | None) -> tuple[bytes, str]:
    """Return the text with Excel's `sep=` line emptied (so that lines keep their numbers), and the separator."""
    if hint := _EXCEL_HINT.match(data):
        data, chosen = data[hint.end() :], chosen or hint[1].decode()
    separator = {"\\t": "\t", "tab": "\t", "space": " "}.get(chosen, chosen) if chosen else _sniff(data)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise InputError(
            # Translators: "tab" is what the user types, so it stays as it is.
            Message(
                "{text} cannot be the separator. Give one character, such as , or ; or the word tab.",
                text=repr(separator),
            )
        )
    return data, separator


def _sniff(data: bytes) -> str:
    lines = data[:SAMPLE_BYTES].splitlines()[:SAMPLE_LINES]
    sample = b"\n".join(lines).decode(errors="ignore").replace("\0", "")
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(GUESSED_SEPARATORS))
    return (dialect and dialect.delimiter) or ","
