"""Array types, and the few array idioms that every layer needs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.interruption import checkpoint

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]

CELLS_AT_ONCE = 1 << 18


def freeze(record: object) -> None:
    """Make a dataclass's arrays read-only: `frozen` protects the fields, not their contents."""
    for value in vars(record).values():
        if isinstance(value, np.ndarray):
            value.setflags(write=False)


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges `start, ..., start + length - 1`, one after another."""
    items = (starts + lengths - lengths.cumsum()).repeat(lengths)
    items += np.arange(len(items))
    return items


def levels_below(roots: Ints, first_child: Ints, n_children: Ints) -> list[Ints]:
    """Return these nodes, then their children, and so on down. Siblings are neighbours, however nodes are numbered."""
    levels = [roots]
    while len(below := spans(first_child[levels[-1]], n_children[levels[-1]])):
        levels.append(below)
    return levels


def row_batches(n_rows: int, width: int) -> Iterator[slice]:
    """Parts of a table such as nodes by classes, small enough that working copies of them cost little memory."""
    step = max(1, CELLS_AT_ONCE // width)
    for start in range(0, n_rows, step):
        checkpoint()
        yield slice(start, min(start + step, n_rows))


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
