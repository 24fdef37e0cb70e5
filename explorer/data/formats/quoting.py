"""Quoted cells: other ways to write them turned into the standard one, and quotes that were lost."""

import re

import numpy as np

from explorer.data.cells import matches, may_hold
from explorer.data.grid import HEAD_ROWS, Grid
from explorer.errors import InputError
from explorer.interruption import checkpoint
from explorer.text.messages import Message

JUDGED_BYTES = 2**18
MOST_COUNTED = 1000  # by a regular expression in pyarrow

INSIDE_QUOTES = rb'(?:[^"]++|"")*+'  # of a cell in double quotes
_IN_SINGLE_QUOTES = rb"(?:[^'\\\r\n]++|\\.|''|\b'\b)*+"
_PADDING = rb" {0,40}+"  # with no bound, a long run of spaces would be searched again from each of them
_ESCAPES = {b"n": b"\n", b"r": b"\r", b"t": b"\t"}


def with_standard_quotes(data: bytes, separators: str) -> bytes:
    """Return the text with Weka's 'it\\'s' and R's "a \\"b\\"" quoted as in any other CSV file."""
    start, end = cell_edges(separators)
    if b"'" in data and _has_single_quotes(data, start, end):
        return re.sub(
            start + b"(" + _PADDING + b")'(" + _IN_SINGLE_QUOTES + rb")'(?= *" + end + rb")", _double_quoted, data
        )
    if b"\\" in data and b'\\"' in data:
        escaped = start + rb'"(?:[^"\\]++|\\"?)*+"' + end
        if _is_well_quoted(data, escaped, start) and not _is_well_quoted(
            data, start + b'"' + INSIDE_QUOTES + b'"' + end, start
        ):
            return data.replace(b'\\"', b'""')
    return data


def without_padding(data: bytes, separator: str) -> bytes:
    """Return the text without the spaces that would hide an opening quote or count as many separators."""
    quoted, (start, _) = b'("' + INSIDE_QUOTES + b'")', cell_edges(separator)
    if separator == " ":
        if is_aligned(data[:JUDGED_BYTES].decode(errors="ignore").splitlines()[:HEAD_ROWS]):
            data = re.sub(rb"(?<!\S)\S++(?: \S++)++", rb'"\g<0>"', data)
        if not any(piece in data for piece in (b"\t", b"  ", b" \n", b" \r", b"\n ", b"\r ")) and data == data.strip(
            b" "
        ):
            return data
        data = re.sub(start + quoted + rb"|(?<![^\r\n])[ \t]+|(?<![ \t])[ \t]++(?![^\r\n])", rb"\1", data)
        return re.sub(start + quoted + rb"|[ \t]{2,}|\t", lambda found: found[1] or b" ", data)
    if b'"' in data and separator.encode() + b' "' in re.sub(rb"  +", b" ", data[:JUDGED_BYTES]):
        return re.sub(start + rb" *" + quoted, rb"\1", data)
    return data


def is_aligned(lines: list[str]) -> bool:
    """Whether wider gaps part these lines into equally many cells, and single spaces lie inside some of those."""
    lines = [line.strip() for line in lines if line.strip()]
    widths = {len(re.split(r"[ \t]{2,}|\t", line)) for line in lines}
    is_ragged = len({len(line.split()) for line in lines}) > 1
    return len(widths) == 1 and min(widths) > 1 and is_ragged and not any('"' in line for line in lines)


def masked(text: bytes, separators: str) -> bytes:
    """Return the text with a letter in each pair of quotes, so that all its separators and line ends are real."""
    start, _ = cell_edges(separators)
    return re.sub(start + b'"' + INSIDE_QUOTES + b'"', b'"q"', text) if b'"' in text else text


def lost_quote(data: bytes, separator: str) -> InputError | None:
    """Return the refusal of the first quote that nothing closes, or that only another cell's opening quote does."""
    if _quotes_pair_up(data, separator):
        return None
    start, end = cell_edges(separator)
    sound = rb'(?:[^"]++|' + start + b'"' + INSIDE_QUOTES + b'"(?= *' + end + b")|(?!" + start + b')")*+'
    suspects = re.compile(sound + b'(?:(")(' + INSIDE_QUOTES + b')("?)|\\Z)')
    for found in suspects.finditer(data):
        opening, inside, closing = found.groups()
        # "Weird Al" Yankovic is merely untidy: it neither runs over a line end nor stops where a cell starts.
        if opening and (not closing or inside.endswith(separator.encode()) or re.search(rb"[\r\n]", inside)):
            return _not_closed(data, found.start(1))
    return None


def lost_single_quote_note(typed: bytes, standard: bytes, separator: str) -> Message | None:
    """Return a warning if a text in single quotes still has one at a cell's edge once its quotes are `standard`."""
    start, end = cell_edges(separator)
    if b"'" not in standard or not _has_single_quotes(typed, start, end):
        return None
    for found in re.finditer(start + _PADDING + b'(?:"' + INSIDE_QUOTES + b"\"|('))|(')" + end, standard):
        checkpoint()
        if found.lastindex:
            return Message(
                "Line {line} has a quote (') without its pair, which is read as a part of the cell. "
                "Add the other quote or delete this one.",
                line=f"{len(standard[: found.end()].splitlines()):,}",
            )
    return None


def swallowed_rows_note(grid: Grid, broken: list[int]) -> Message | None:
    """Return a warning if a cell of the columns with line breaks, `broken`, holds rows between two stray quotes."""
    width = int(np.median(grid.widths[:HEAD_ROWS]))
    if not grid.separator or not 2 < width <= MOST_COUNTED:
        return None
    mark = rf"\x{ord(grid.separator):02x}"
    cell, rows = rf"[^{mark}\r\n]*", []
    for position in broken:
        whole_row = rf"\n{cell}(?:{mark}{cell}){{{width - 1}}}\r?\n"
        tight = rf"{mark}(?:[^ {mark}\r\n]{cell})?"  # prose has a space after its commas
        two_halves = (
            rf"^{cell}(?:{tight}){{{max(width - 1 - position, 0)}}}\r?\n{cell}(?:{tight}){{{min(position, width)}}}$"
        )
        rows += np.flatnonzero(matches(grid.columns[position], f"{whole_row}|{two_halves}"))[:1].tolist()
    if not rows:
        return None
    return Message(
        'Line {line} has a quoted cell that seems to hold other rows. Look for a stray quote (").',
        line=f"{grid.line(min(rows)):,}",
    )


def columns_with_line_breaks(grid: Grid, data: bytes) -> list[int]:
    """Return the positions of the columns in which a quoted cell of this text runs over a line end."""
    line_end = "\n" if b"\n" in data else "\r"
    return [j for j, column in enumerate(grid.columns) if may_hold(column, line_end)] if b'"' in data else []


def cell_edges(separators: str) -> tuple[bytes, bytes]:
    """Patterns for where a cell starts and where it ends."""
    marks = re.escape(separators.replace(" ", " \t").encode())
    return rb"(?<![^\r\n" + marks + b"])", rb"(?![^\r\n" + marks + b"])"


def _quotes_pair_up(data: bytes, separator: str) -> bool:
    """Whether quotes open and close cells in turn, as in any file that a program wrote. It is quick to tell."""
    codes = np.frombuffer(data, np.uint8)
    quotes = np.flatnonzero(codes == ord('"'))
    is_edge = np.isin(np.arange(256), list(f'{separator}"\r\n'.encode()))
    before, after = codes.take(quotes[::2] - 1, mode="clip"), codes.take(quotes[1::2] + 1, mode="clip")
    return len(before) == len(after) and bool(is_edge[before].all() and is_edge[after].all())


def _has_single_quotes(data: bytes, start: bytes, end: bytes) -> bool:
    """Whether cells open with an apostrophe and close with one, as '90s and 't Hooft do not, and none opens with "."""
    first = data.rfind(b"\n", 0, data.find(b"'")) + 1
    lines = data[first : data.find(b"\n", first + JUDGED_BYTES) + 1 or None]
    if b'"' in data and re.search(start + _PADDING + b'"', re.sub(rb"\\.", b"", data[:JUDGED_BYTES] + lines)):
        return False
    closings = re.findall(start + _PADDING + b"'(?:" + _IN_SINGLE_QUOTES + rb"(') *" + end + b")?", lines)
    return 3 * closings.count(b"") < len(closings)


def _double_quoted(found: re.Match[bytes]) -> bytes:
    cell = found[2]
    if b"\\" in cell or b"'" in cell:
        cell = re.sub(rb"""\\([\\'"%nrt])|'(')""", lambda escape: escape[2] or _ESCAPES.get(escape[1], escape[1]), cell)
    return found[1] + b'"' + cell.replace(b'"', b'""') + b'"'


def _is_well_quoted(data: bytes, cell: bytes, start: bytes) -> bool:
    return re.fullmatch(rb'(?:[^"]++|' + cell + b"|(?!" + start + b')")*+', data) is not None


def _not_closed(data: bytes, position: int) -> InputError:
    line = len(data[: position + 1].splitlines())
    return InputError(
        Message('Line {line} opens a quote (") that is not closed. Close it or delete it.', line=f"{line:,}")
    )
