"""The cells of a column as arrays of text: trimming, searching and quoting them."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pyarrow.compute as pc

from explorer.text.lists import in_quotes
from explorer.text.messages import Message
from explorer.tree.arrays import Bools, Ints

Strings: TypeAlias = Any  # a pyarrow array of strings; pyarrow has no type annotations

_ASCII_PADDING = " \t\r\n\0\x1a"
PADDING = _ASCII_PADDING + "\u00a0\u2007\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"


@dataclass(frozen=True, eq=False)
class Cells:
    """A column as its distinct cells, less their padding (so two of them may be equal)."""

    distinct: Strings  # in order of first appearance
    index: Ints  # (n_rows,) each row's place in `distinct`
    is_exact: bool = True  # no cell was padded

    @classmethod
    def of(cls, text: Strings) -> "Cells":
        encoded = text.dictionary_encode()
        distinct = tidy(encoded.dictionary)
        return cls(distinct, encoded.indices.to_numpy(), distinct.equals(encoded.dictionary))


def tidy(text: Strings) -> Strings:
    if len(text) > 1000 and is_ascii(text):  # several times as fast
        return pc.ascii_trim(text, _ASCII_PADDING)
    return pc.utf8_trim(text, PADDING)


def flags(mask: Any) -> Bools:
    return mask.to_numpy(zero_copy_only=False)


def matches(text: Strings, pattern: str) -> Bools:
    return flags(pc.match_substring_regex(text, pattern))


def may_hold(text: Strings, piece: str) -> bool:
    """A very quick search, which for a piece of several characters may also find it across two cells."""
    return piece.encode() in _memory(text)


def is_ascii(text: Strings) -> bool:
    return _memory(text).isascii()


def _memory(text: Strings) -> bytes:
    """All the cells, end to end."""
    _, offsets, memory = text.buffers()
    if not len(text) or memory is None:
        return b""
    start, stop = np.frombuffer(offsets, np.int32, len(text) + 1, 4 * text.offset)[[0, -1]]
    return memory[start:stop].to_pybytes()


def evenly_spaced(n: int, most: int) -> Ints:
    """Up to `most` positions from all over a column."""
    return np.arange(n) if n <= most else np.linspace(0, n - 1, most).astype(np.intp)


def quoted(cell: str, most: int = 40) -> Message:
    """Return a name or a value in quotes, on one short line, for a place in a message."""
    return in_quotes(shortened(cell, most))


def shortened(cell: str, most: int) -> str:
    line = " ".join(cell.splitlines())
    return line if len(line) <= most else line[: most - 1] + "…"
