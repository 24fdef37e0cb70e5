"""A column inside one node, binned for a chart."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.explain.node_column import NodeColumn
from explorer.tree.arrays import Floats, Ints, heaviest

BINS = 30


@dataclass(frozen=True, eq=False)
class Bins:
    centres: Floats  # (n_bins,)
    width: float
    of_row: Ints  # (n_rows,)


def bins_around(x: Floats, threshold: float) -> Bins:
    """Bins of finite values. The threshold is one of their edges, so no bar lies on both sides of it."""
    values, index = np.unique(x, return_inverse=True)
    if len(values) == 1:
        return Bins(values, 1.0, index)
    width, step = float(values[-1] / BINS - values[0] / BINS), float(np.diff(values / 2).min()) * 2
    if len(values) <= 2 * BINS and step >= width / 3:
        return Bins(values, step, index)
    if 0 < step > width / 20:  # a whole number of the data's own steps, or bars would alternate in height
        width = step * math.ceil(width / step)
    edge = threshold if math.isfinite(threshold) else float(values[0])
    position, index = np.unique(np.ceil(x / width - edge / width), return_inverse=True)
    return Bins(edge + (position - 0.5) * width, width, index)


def heaviest_categories(column: NodeColumn, most: int) -> tuple[Floats, Ints]:
    """The codes to show, in order and with NaN for missing last, and each row's place among them.

    The rows of lighter categories share the place after the last.
    """
    codes, index = np.unique(column.x, return_inverse=True)
    shown = heaviest(np.bincount(index, column.weight), most)
    place = np.full(len(codes), len(shown))
    place[shown] = np.arange(len(shown))
    return codes[shown], place[index]


def peaks(values: Floats, most: int) -> Ints:
    """Positions that thin a long curve to `most` points and keep its highest ones."""
    if len(values) <= most:
        return np.arange(len(values))
    return np.array([part[values[part].argmax()] for part in np.array_split(np.arange(len(values)), most)])
