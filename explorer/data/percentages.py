"""A workbook stores 30% as 0.3, so a column must be read as percentages as a whole or not at all."""

from collections.abc import Collection
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.cells import Cells, Strings, matches, may_hold, quoted
from explorer.data.column_format import FRACTION, PERCENT
from explorer.data.missing_values import is_marker
from explorer.data.numbers import unmistakable
from explorer.text.messages import Message

INNER_SIGN = "%\u2007"  # ends a cell whose number format goes on after the sign, as 0.0%_) does. The space is padding.

_NUMBER = r"^-?\d+(?:[.,]\d+)?(?:e[-+]\d{1,3})?"
_PERCENTAGE = _NUMBER + r"[ \x{a0}\x{202f}]?%$"


def with_plain_signs(text: Strings) -> Strings:
    """Return the cells with every percentage written alike."""
    return pc.replace_substring(text, INNER_SIGN, "%") if may_hold(text, "%") else text


def by_last_sign(text: Strings) -> Strings:
    """Return the cells with fractions for the percentages whose number format does not end in the sign."""
    is_inner = matches(text, _NUMBER + INNER_SIGN + "$")
    fractions = [
        unmistakable(_rescaled(cell, FRACTION)) for cell in with_plain_signs(text.filter(is_inner)).to_pylist()
    ]
    return pc.replace_with_mask(text, is_inner, pa.array(fractions, pa.string()))


def usual_scale(text: Strings) -> str:
    """Return PERCENT if at least half of a column's numbers are shown so, and otherwise FRACTION."""
    n_percentages = np.count_nonzero(matches(text, _PERCENTAGE)) if may_hold(text, "%") else 0
    return PERCENT if n_percentages and n_percentages >= np.count_nonzero(matches(text, _NUMBER + "$")) else FRACTION


def on_scale(name: str, text: Strings, scale: str, markers: Collection[str]) -> tuple[Strings, Message | None]:
    """Return the cells with every number on this scale, and a warning if any had to be rewritten."""
    if scale == FRACTION and not may_hold(text, "%"):
        return text, None
    cells = Cells.of(text)
    is_other = matches(cells.distinct, _NUMBER + "$" if scale == PERCENT else _PERCENTAGE)
    is_other &= ~is_marker(cells.distinct, markers)
    if not is_other.any():
        return text, None
    spelled = cells.distinct.to_pylist()
    old = cells.distinct.filter(is_other)[0].as_py()
    for position in np.flatnonzero(is_other):
        spelled[position] = _rescaled(spelled[position], scale)
    note = (
        Message("In {column}, every number is read as a percentage: {cell} is {value}.")
        if scale == PERCENT
        else Message("In {column}, percentages are read as plain numbers: {cell} is {value}.")
    ).filled(column=quoted(name), cell=quoted(old), value=_rescaled(old, scale))
    if may_hold(text, ","):
        spelled = [unmistakable(cell) if other else cell for cell, other in zip(spelled, is_other, strict=True)]
    return pa.array(spelled, pa.string()).take(cells.index), note


def _rescaled(cell: str, scale: str) -> str:
    number = Decimal(cell.removesuffix("%").strip().replace(",", "."))
    return f"{float(number * 100):.15g}%" if scale == PERCENT else f"{float(number / 100):.15g}"
