"""Lines of a text file that are comments. `#,name`, `% fat` and `#N/A` start rows, so the mark alone proves nothing."""

import csv
import re
from dataclasses import dataclass
from functools import cached_property
from statistics import mode

from explorer.data.formats.quoting import INSIDE_QUOTES, cell_edges
from explorer.data.header import JUDGED_ROWS, Likeness, Row, likeness
from explorer.data.numbers import is_number
from explorer.data.skipped_lines import Skipped, skipped_lines_note
from explorer.interruption import checkpoint
from explorer.text.lists import sentences
from explorer.text.messages import Message, Note, Text

JUDGED_BYTES = 2**16

_PREAMBLE = re.compile(rb"\s*+(?:(#|%|//)[^\r\n]*+\s*+)++")
_SPACED_MARK = re.compile(r"(?:#+|%+|//)[ \t]|##")
_MAY_BE_DATA = Message("If line {line} is data, put quotes around its first cell.")


@dataclass(frozen=True)
class _Unmarked:
    """The first lines without a comment mark, which show what the table is like."""

    lines: list[Row]

    @cached_property
    def width(self) -> int:
        return mode(map(len, self.lines)) if self.lines else 0

    @cached_property
    def rows(self) -> list[Row]:
        return [line for line in self.lines if len(line) == self.width]

    @cached_property
    def first(self) -> Likeness:
        """Of the first line to the others. R's header is one cell short."""
        line = self.lines[0]
        return likeness(["", *line] if len(line) == self.width - 1 else self.rows[0], self.rows[1:])

    def has_comment_above(self, cells: Row, is_spaced: bool, is_last: bool) -> bool:
        if len(cells) != self.width or not any(cells[1:]) or self.first.is_surely_names:
            return True
        return is_spaced and (self.first.is_names or not is_last)

    def has_comment_within(self, cells: Row, is_spaced: bool) -> bool:
        has_numbers = any(map(is_number, cells))
        if len(cells) != self.width:
            return is_spaced or not has_numbers
        is_row_taken_out = likeness([cells[0].lstrip("#%/ ")], self.rows).alike > 0
        return is_row_taken_out or (is_spaced and not has_numbers and not likeness(cells, self.rows).alike)


def without_preamble(data: bytes) -> bytes:
    """Return the text from its first line without a comment mark, or all of it if hardly any is left."""
    found = _PREAMBLE.match(data)
    return data[found.end() :] if found and len(data[found.end() :].splitlines()) > 1 else data


def without_comments(data: bytes, separator: str, header_line: int | None) -> tuple[bytes, Text | None]:
    """Return the text with its comments emptied (so that lines keep their numbers), and a note that names them."""
    preamble = _PREAMBLE.match(data)
    mark, body_start = (preamble[1], preamble.end()) if preamble else (b"#", 0)
    if not preamble and not _starts_a_line(mark, data):
        return data, None
    head = data[body_start : data.find(b"\n", body_start + JUDGED_BYTES) + 1 or None].splitlines()[:JUDGED_ROWS]
    table = _Unmarked([_cells(line, separator) for line in head if line.strip() and not line.startswith(mark)])
    if table.width < 2 or 2 * sum(line.startswith(mark) for line in head) > len(head):
        return data, None
    preamble_end = len(data[:body_start].rstrip())
    line, counted, skipped, like_rows = 1, 0, [], []

    def emptied(found: re.Match[bytes]) -> bytes:
        nonlocal line, counted
        if found[1] is None:  # a quoted cell, whose lines may start with anything
            return found[0]
        checkpoint()
        line, counted = line + _count_line_ends(data[counted : found.start()]), found.start()
        text, cells = found[1].decode().strip(), _cells(found[1], separator)
        is_spaced, is_above = _SPACED_MARK.match(text) is not None, found.start() < body_start
        is_last = is_above and found.end() >= preamble_end
        if is_last and separator == " " and is_spaced and len(cells) == table.width + 1 and not table.first.is_names:
            return found[1].split(maxsplit=1)[1]  # the header, as numpy's savetxt writes it
        is_comment = (
            table.has_comment_above(cells, is_spaced, is_last)
            if is_above
            else table.has_comment_within(cells, is_spaced)
        )
        if line == header_line or not is_comment:
            return found[0]
        skipped.append((line, text))
        if not is_above and not is_spaced and len(cells) == table.width:
            like_rows.append(_MAY_BE_DATA.filled(line=f"{line:,}"))
        return b" "  # with nothing between them, a CR and an LF would be one line end

    start, _ = cell_edges(separator)
    marked, quoted = rb"(?<![^\r\n]) *(" + re.escape(mark) + rb"[^\r\n]*)", start + b'"' + INSIDE_QUOTES + b'"'
    end = len(data) if _starts_a_line(mark, data[body_start:]) else body_start
    cleared = re.sub(marked + b"|" + quoted, emptied, data[:end]) + data[end:]
    if not skipped:
        return cleared, None
    note = skipped_lines_note(*skipped[0], len(skipped), Skipped.COMMENT)
    return cleared, sentences(note, like_rows[0]) if like_rows else Note(note)


def _starts_a_line(mark: bytes, text: bytes) -> bool:
    return mark in text and re.search(re.escape(mark) + rb"(?<=[\r\n]" + re.escape(mark) + b")", text) is not None


def _cells(line: bytes, separator: str) -> Row:
    text = line.decode(errors="ignore")[: csv.field_size_limit()]
    text = " ".join(text.split()) if separator == " " else text
    return [
        cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=separator != " "), [])
    ]


def _count_line_ends(text: bytes) -> int:
    return text.count(b"\n") + text.count(b"\r") - text.count(b"\r\n")
