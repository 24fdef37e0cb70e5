"""Columns whose values lie too close together for C4.5 to cut."""

import numpy as np

from explorer.learn.algorithms import algorithm_for
from explorer.learn.settings import Settings
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset


def too_close(distinct: Floats, min_gap: float) -> bool:
    """Whether these ascending values differ, but no two neighbours by more than `min_gap`."""
    return len(distinct) > 1 and bool((distinct[:-1] + min_gap >= distinct[1:]).all())


def tiny_value_warnings(data: Dataset, settings: Settings) -> list[str]:
    algorithm = algorithm_for(settings, data.schema)
    if not algorithm.min_gap:
        return []
    gap = np.format_float_positional(algorithm.min_gap)
    return [
        f"{algorithm.title} only cuts between values that are more than {gap} apart, and no neighbouring values of "
        f"{column.name!r} are. Multiply that column by a large number, or choose another criterion."
        for column, values in zip(data.schema.features, data.X.T, strict=True)
        if not column.is_categorical and too_close(np.unique(values[~np.isnan(values)]), algorithm.min_gap)
    ]
