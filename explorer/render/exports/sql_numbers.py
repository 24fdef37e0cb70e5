"""Numbers in SQL, written so that a value on a threshold takes the branch that it takes in the tree."""

import math
from decimal import Decimal

import numpy as np

EXACT_DIGITS = 15  # a decimal this short becomes the nearest double in a single division
SAFE_ULPS = 0.49  # a decimal nearer than this to a double reads as that double, even if rounded twice
TYPED_LENGTH = 12  # a fraction that is written with more characters is unlikely to be anyone's data


def number(value: float) -> str:
    """Return the shortest spelling that a database reads as this very double."""
    text = repr(value)
    if abs(Decimal(text) - Decimal(value)) > Decimal(SAFE_ULPS * math.ulp(value)):
        return f"{value:.16e}"  # SQLite rounds twice, and can land on the neighbour
    # Without an exponent it is a DECIMAL, and DuckDB loses the last digit in converting a long one.
    return text if "e" in text or sum(map(str.isdigit, text)) <= EXACT_DIGITS else text + "e0"


def in_float32(value: float) -> float:
    """Return what a 32-bit column holds in the place of this value."""
    with np.errstate(over="ignore"):
        return float(np.float32(value))


def float32_twin(value: float) -> tuple[float, float] | None:
    """Return 1.7000000476837158 and 1.7 for a value near them: what a 32-bit column holds, and what that stands for.

    Return None if the first could be a value in its own right.
    """
    held = in_float32(value)
    if held == value or held.is_integer() or len(repr(held)) <= TYPED_LENGTH:
        return None
    return held, float(str(np.float32(held)))


def largest_fraction(percent: float) -> float:
    """Return the largest fraction in a workbook that is read as no more than this percentage."""

    def read(fraction: float) -> float:
        return float(f"{fraction * 100:.15g}")

    fraction = percent / 100
    while read(fraction) > percent:
        fraction = math.nextafter(fraction, -math.inf)
    while read(above := math.nextafter(fraction, math.inf)) <= percent:
        fraction = above
    return fraction
