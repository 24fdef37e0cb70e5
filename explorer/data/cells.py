"""Columns of text, and what counts as an empty cell. Work is done once for each distinct value."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.tree.arrays import Bools, Ints

Text: TypeAlias = Any  # a pyarrow array of strings; pyarrow has no type annotations

_ASCII_PADDING = " \t\r\n\0\x1a"
PADDING = _ASCII_PADDING + "\u00a0\u2007\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"
SHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!")
MISSING_IN_TEXT = ("?", "N/A", "NA", "NaN", "null", "<NA>", "\\N", *SHEET_ERRORS)
MISSING_IN_NUMBERS = (*MISSING_IN_TEXT, "None", "NaT", "n.a.", ".", "-", "--", "–", "—")


@dataclass(frozen=True, eq=False)
class Cells:
    """A column as its distinct cells, less their padding (so two of them may be equal)."""

    distinct: Text  # in order of first appearance
    index: Ints  # (n_rows,) each row's place in `distinct`
    is_exact: bool = True  # no cell was padded

    @classmethod
    def of(cls, text: Text) -> "Cells":
        encoded = text.dictionary_encode()
        distinct = tidy(encoded.dictionary)
        return cls(distinct, encoded.indices.to_numpy(), distinct.equals(encoded.dictionary))


def tidy(text: Text) -> Text:
    if len(text) > 1000 and is_ascii(text):  # several times as fast
        return pc.ascii_trim(text, _ASCII_PADDING)
    return pc.utf8_trim(text, PADDING)


def flags(mask: Any) -> Bools:
    return mask.to_numpy(zero_copy_only=False)


def matches(text: Text, pattern: str) -> Bools:
    return flags(pc.match_substring_regex(text, pattern))


def is_marker(text: Text, markers: Collection[str]) -> Bools:
    """Which tidy cells are empty or one of the markers, in any letter case."""
    lowered = pa.array(["", *(marker.strip().lower() for marker in markers)])
    found = pc.binary_length(text).to_numpy() <= pc.max(pc.binary_length(lowered)).as_py()
    found[found] = flags(pc.is_in(pc.utf8_lower(text.filter(found)), lowered))
    return found


def may_hold(text: Text, piece: str) -> bool:
    """A very quick search, which for a piece of several characters may also find it across two cells."""
    return piece.encode() in _memory(text)


def is_ascii(text: Text) -> bool:
    return _memory(text).isascii()


def _memory(text: Text) -> bytes:
    """All the cells, end to end."""
    _, offsets, memory = text.buffers()
    if not len(text) or memory is None:
        return b""
    start, stop = np.frombuffer(offsets, np.int32, len(text) + 1, 4 * text.offset)[[0, -1]]
    return memory[start:stop].to_pybytes()


def spread(n: int, most: int) -> Ints:
    """Up to `most` positions from all over a column."""
    return np.arange(n) if n <= most else np.linspace(0, n - 1, most).astype(np.intp)


def quoted(cell: str, most: int = 40) -> str:
    """A name or a value, for a message."""
    line = " ".join(cell.splitlines())
    return f"'{line if len(line) <= most else line[: most - 1] + '…'}'"
