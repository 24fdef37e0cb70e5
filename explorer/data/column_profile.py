"""What a column holds, and what a file looks like, in a form to be shown."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.data.categories import MISSING_CODE, Categories
from explorer.data.cells import evenly_spaced, quoted, shortened, tidy
from explorer.data.columns import TableColumn
from explorer.data.formats.encoding_and_separator import to_utf8
from explorer.data.formats.file_formats import recognise
from explorer.errors import InputError
from explorer.text.conditions import value_text
from explorer.text.lists import all_of, comma_separated
from explorer.text.messages import Message, PluralMessage, Text
from explorer.text.numbers import percent, rounded
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Column

BARS = 14
LONGEST_LINE = 300


@dataclass(frozen=True)
class Profile:
    bars: tuple[int, ...]  # rows in each bin, or in each of the commonest categories
    values: Text  # the range, or the commonest categories
    missing: Message  # how many values are missing, and how they were written


def profile(column: TableColumn, label_of: Callable[[str], str] = str) -> Profile:
    """Return a column's histogram, with its values and its missing values in words."""
    if isinstance(column.values, Categories):
        bars, values = _of_categories(column.values, label_of)
        is_missing = column.values.codes == MISSING_CODE
    else:
        is_missing = np.isnan(column.values)
        bars, values = _of_numbers(Column(column.name, column.kind), column.values[~is_missing])
    rows = np.flatnonzero(is_missing)
    written = tidy(column.text.take(rows[evenly_spaced(len(rows), 2_000)])).unique().to_pylist()
    return Profile(bars, values, _missing_text(column.n_missing, written))


def first_lines(raw: bytes, encoding: str | None, most: int = 40) -> list[str]:
    """Return the first lines of a text file, even one that is not a table, or none if it is not text."""
    with contextlib.suppress(InputError):
        file_format, raw, _ = recognise(raw)
        if "encoding" in file_format.layout_options:
            lines = to_utf8(raw, encoding)[0][: 2**20].splitlines()[:most]
            return [line.decode(errors="replace")[:LONGEST_LINE] for line in lines]
    return []


def _missing_text(n: int, written: list[str]) -> Message:
    if not n:
        return Message("no missing values")
    if not any(written):
        return PluralMessage("{n} missing value", "{n} missing values", n)
    markers = all_of([quoted(cell, 16) if cell else Message("empty") for cell in written], most=2)
    return PluralMessage("{n} missing value ({markers})", "{n} missing values ({markers})", n, markers=markers)


def _of_categories(found: Categories, label_of: Callable[[str], str]) -> tuple[tuple[int, ...], Text]:
    counts = np.bincount(found.codes + 1, minlength=len(found.labels) + 1)[1:]
    commonest = np.argsort(-counts, kind="stable")[:BARS]
    shares = [shortened(label_of(found.labels[code].as_py()), 22) for code in commonest[:3]]
    if 100 * counts.max(initial=0) >= counts.sum():  # below that, they are only examples
        shares = [
            f"{label} {percent(counts[code] / counts.sum())}" for label, code in zip(shares, commonest[:3], strict=True)
        ]
    listed = [*shares, "…"] if len(counts) > 3 else shares
    return tuple(counts[commonest].tolist()), comma_separated(listed) if listed else ""


def _of_numbers(column: Column, known: Floats) -> tuple[tuple[int, ...], Text]:
    if not len(known):
        return (), ""
    low, high = float(known.min()), float(known.max())
    ends = [value_text(column, end) for end in ([low] if low == high else [low, high])]
    if column.kind == "numeric" and max(map(len, ends)) > 12:
        ends = [rounded(float(end), high - low) for end in ends]
    # Translators: the range of a column's values, as in "1 to 3".
    values = ends[0] if low == high else Message("{lowest} to {highest}", lowest=ends[0], highest=ends[1])
    finite = known[np.isfinite(known)] / 2  # halved, so that the range cannot overflow
    span = np.ptp(finite) if len(finite) else 0
    if span == 0:
        return (len(known),), values
    n_bins = int(2 * span) + 1 if span < BARS / 2 and not (finite % 0.5).any() else BARS  # a bar for each whole number
    bins = np.minimum(((finite - finite.min()) / span * n_bins).astype(np.intp), n_bins - 1)
    return tuple(np.bincount(bins, minlength=n_bins).tolist()), values
