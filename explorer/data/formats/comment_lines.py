"""Lines of a text file that are comments. `#,name`, `% fat` and `#N/A` start rows, so the mark alone proves nothing."""

import csv
import re
from statistics import mode

from explorer.data.formats.quoting import INSIDE_QUOTES, cell_edges
from explorer.data.header import JUDGED_ROWS, Row, likeness
from explorer.data.numbers import is_number
from explorer.data.skipped_lines import Skipped, skipped_lines_note
from explorer.text.messages import Note, Text

JUDGED_BYTES = 2**16

_PREAMBLE = re.compile(rb"\s*+(?:(#|%|//)[^\r\n]*+\s*+)*+")
_SPACED_MARK = re.compile(rb"(?:#+|%+|//)[ \t]|##")


def without_preamble(data: bytes) -> bytes:
    """Return the text from its first line without a comment mark, or all of it if hardly any is left."""
    rest = data[_preamble_end(data) :]
    return rest if len(rest.splitlines()) > 1 else data


def without_comments(data: bytes, separator: str, header_line: int | None) -> tuple[bytes, Text | None]:
    """Return the text with its comments emptied (so that lines keep their numbers), and a note that names them."""
    preamble = _PREAMBLE.match(data)
    assert preamble is not None
    mark, body_start = preamble[1] or b"#", preamble.end()
    if not preamble[1] and (mark not in data or not (b"\n#" in data or b"\r#" in data)):
        return data, None
    head = data[body_start : data.find(b"\n", body_start + JUDGED_BYTES) + 1 or None]
    lines = [line for line in head.splitlines()[:JUDGED_ROWS] if line.strip()]
    rows = [_cells(line, separator) for line in lines if not line.startswith(mark)]
    width = mode(map(len, rows)) if rows else 0
    if width < 2:
        return data, None
    rows = [row for row in rows if len(row) == width]
    first = likeness(rows[0], rows[1:])
    line, counted, skipped = 1, 0, []

    def emptied(found: re.Match[bytes]) -> bytes:
        nonlocal line, counted
        text = found[1]
        if text is None:  # a quoted cell, whose lines may start with anything
            return found[0]
        line, counted = line + _line_ends(data[counted : found.start()]), found.start()
        cells, is_spaced = _cells(text, separator), _SPACED_MARK.match(text) is not None
        is_above = found.start() < body_start
        is_last_above = is_above and not data[found.end() : body_start].strip()
        if is_last_above and separator == " " and is_spaced and len(cells) == width + 1 and not first.is_names:
            return text.split(maxsplit=1)[1]  # the header, as numpy's savetxt writes it
        if line == header_line:
            return text
        if len(cells) != width or (separator == " " and len(cells[0]) == len(mark)):
            is_comment = is_above or is_spaced or not any(map(is_number, cells))
        elif is_above:
            has_header = first.is_surely_names or (first.is_names and is_spaced)
            is_comment = has_header or (is_spaced and not is_last_above) or not any(cells[1:])
        else:
            is_comment = is_spaced and not any(map(is_number, cells)) and not likeness(cells, rows).alike
        if is_comment:
            skipped.append((line, text))
        return b" " if is_comment else text  # with nothing between them, a CR and an LF would be one line end

    start, _ = cell_edges(separator)
    data = re.sub(
        rb"(?<![^\r\n])(" + re.escape(mark) + rb'[^\r\n]*)|"(?<=' + start + b'")' + INSIDE_QUOTES + b'"', emptied, data
    )
    if not skipped:
        return data, None
    line, text = skipped[0]
    return data, Note(skipped_lines_note(line, text.decode().strip(), len(skipped), Skipped.COMMENT))


def _preamble_end(data: bytes) -> int:
    found = _PREAMBLE.match(data)
    return found.end() if found and found[1] else 0


def _cells(line: bytes, separator: str) -> Row:
    text = line.decode(errors="ignore")[: csv.field_size_limit()]
    text = " ".join(text.split()) if separator == " " else text
    return [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=separator != " "))]


def _line_ends(text: bytes) -> int:
    return text.count(b"\n") + text.count(b"\r") - text.count(b"\r\n")
