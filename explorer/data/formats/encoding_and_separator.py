"""Bytes to text, and the separator: one library call each. A wrong guess is shown and can be overridden."""

import codecs
import re
from bisect import bisect
from itertools import accumulate
from statistics import mode

import chardet
import clevercsv

from explorer.data.cells import quoted
from explorer.data.dates import is_date
from explorer.data.formats.comment_lines import without_preamble
from explorer.data.formats.quoting import is_aligned, masked, with_standard_quotes
from explorer.data.grid import Grid
from explorer.data.numbers import common_unit, is_number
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
FEWEST_LINES = 4  # however long they are
SAMPLE_BYTES = 8_000
HEAD_BYTES = 2**20

_CELL_END = r'[,;|"\t\r\n]'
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


def encoding_note(data: bytes, encoding: str) -> Message | None:
    """Return the warning that a code page was assumed, with a cell of the UTF-8 text by which to judge it."""
    accent = None if encoding.startswith("utf") else re.search(rb"[\x80-\xff]", data)
    if accent is None:
        return None
    before = re.split(_CELL_END, data[max(accent.start() - 15, 0) : accent.start()].decode())[-1]
    after = re.split(_CELL_END, data[accent.start() : accent.start() + 200].decode(errors="ignore"))[0]
    return Message(
        "The file is not Unicode, so its encoding is assumed to be {encoding}, in which line {line} has {cell}. "
        "If that is wrong, choose another encoding.",
        encoding=ENCODINGS.get(encoding, encoding),
        line=f"{len(data[: accent.end()].splitlines()):,}",
        cell=quoted((before + after).strip()),
    )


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


def two_words_note(grid: Grid) -> Message | None:
    """Return a warning if spaces made two columns of words, which may as well be one."""
    if grid.separator != " " or len(grid.columns) != 2 or any(map(is_number, grid.row(len(grid) // 2))):
        return None
    return Message(
        "Each line is read as two columns, parted at the space. If it is one, choose commas as the separator."
    )


def _sniff(data: bytes) -> str:
    lines = _sample(data)
    sample = "\n".join(lines)
    candidates = [separator for separator in GUESSED_SEPARATORS if separator in sample]
    if len(candidates) == 1 and all(candidates[0] in line for line in lines):  # there is nothing to choose between
        separator = candidates[0]
    else:
        if len(sample) > SAMPLE_BYTES:  # clevercsv is slow, and the first character of each cell shows it the pattern
            sample = re.sub(r'(?<=[^,;|"\t\n])[^,;|"\t\n]+', "", sample)
        dialect = clevercsv.Sniffer().sniff(sample, delimiters=candidates or [","])
        separator = (dialect and dialect.delimiter) or ","
    return " " if _is_parted_by_spaces(lines, separator) else separator


def _sample(data: bytes) -> list[str]:
    """The first lines, whole, less comments and what is in quotes: both may hold any separator."""
    head = data[:HEAD_BYTES].lstrip(b"\r\n")
    any_separator = "".join(SEPARATORS)
    lines: list[bytes] = []
    for size in (2 * SAMPLE_BYTES, HEAD_BYTES):  # the second for a header or a preamble of many kilobytes
        whole = head if len(head) <= size else head[: max(head.rfind(end, 0, size) for end in (b"\n", b"\r")) + 1]
        lines = masked(with_standard_quotes(without_preamble(whole), any_separator), any_separator).splitlines()
        if len(lines) > FEWEST_LINES:
            break
    n_fitting = bisect(list(accumulate(map(len, lines))), SAMPLE_BYTES)
    lines = lines[: min(max(n_fitting, FEWEST_LINES), SAMPLE_LINES)] or [head[:SAMPLE_BYTES]]
    return [line.decode(errors="ignore").replace("\0", "") for line in lines]


def _is_parted_by_spaces(lines: list[str], rival: str) -> bool:
    """Whether runs of spaces make a table of these lines, and the `rival` separator does not.

    clevercsv knows no runs, and would take the spaces in any words for separators.
    """
    lines = [line.strip() for line in lines if line.strip() and not line.startswith("#")]
    if is_aligned(lines) and not all(rival in line for line in lines):
        return True
    widths = [len(line.split()) for line in lines]
    width = mode(widths[1:] or [0])
    if width < 2 or widths[1:].count(width) < 0.6 * len(widths[1:]):
        return False
    if width == 2 and _is_one_column(lines):
        return False
    rows = [line for line, its_width in zip(lines, widths, strict=True) if its_width == width]
    if 2 * sum(rival in row for row in rows) <= len(rows):
        return True
    if rival == ",":  # decimal commas, under a header without any
        is_decimal = all(re.fullmatch(r"[^,]*|[-+]?[\d.]+,\d+\S?", cell) for row in rows for cell in row.split())
        return is_decimal and "," not in lines[0] and widths[0] in (width - 1, width)
    # Tabs that only line columns up: they come in runs of any length, or beside numbers that are spaced out.
    is_ragged = len({row.count(rival) for row in rows}) > 1 and len(set(widths[1:])) == 1 and widths[0] >= width - 1
    is_ragged = is_ragged and max(row.count(rival) for row in rows) > lines[0].count(rival) and widths[0] <= width
    return rival == "\t" and (is_ragged or all(re.search(r"[\d.] {2,}[-.\d]", row) for row in rows))


def _is_one_column(lines: list[str]) -> bool:
    """Whether lines of two words each are single values: by their name, or as `70 kg` and a date with its time are."""
    name, *cells = lines
    if '"' in name:
        return False
    if len(name.split()) == 1:
        return all(len(cell.split()) > 1 for cell in cells)
    if any(re.search(r"\t|  ", line) for line in lines):
        return False
    is_phrase = re.fullmatch(r"\w{2,} \w{2,}", name) is not None and name == name.capitalize() != name.lower()
    is_words = not any(is_number(word) for cell in cells for word in cell.split())
    has_one_unit = len({cell.split()[-1] for cell in cells}) == 1 and bool(common_unit(cells))
    return (is_phrase and is_words) or has_one_unit or all(map(is_date, cells))
