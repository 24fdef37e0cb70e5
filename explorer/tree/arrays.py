"""Array types, and the few array idioms that every layer needs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]


def freeze(record: object) -> None:
    """Make a dataclass's arrays read-only: `frozen` protects the fields, not their contents."""
    for value in vars(record).values():
        if isinstance(value, np.ndarray):
            value.flags.writeable = False


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges `start, ..., start + length - 1`, one after another."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def heaviest(weights: Floats | Ints, most: int) -> Ints:
    """The positions of the `most` largest weights, in order of position. A tie goes to the earlier."""
    return np.sort(np.argsort(-weights, kind="stable")[:most])


def cells_of(table: Floats, rows: Ints, columns: Ints) -> Floats:
    """`table[rows, columns]`, about twice as fast."""
    if table.flags.c_contiguous:
        return table.take(rows * table.shape[1] + columns)
    if table.flags.f_contiguous:
        return table.T.take(columns * table.shape[0] + rows)
    return table[rows, columns]
