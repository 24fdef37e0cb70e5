import numpy as np

from explorer.builder.growth.greedy import grow
from tests.builder.tables import random_case


def trials(kind, n=8):
    """A tree and rows that it never saw, whose classes and categories it may not know."""
    for seed in range(n):
        data, settings = random_case(kind, seed, most_rows=120)
        train = data.take(np.arange(0, len(data), 2)).renumbered()
        yield grow(train, settings), train, data.take(np.arange(1, len(data), 2)).recoded(train.schema)
