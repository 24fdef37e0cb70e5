import numpy as np

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.explain.stability import selection_frequency
from tests.builder.tables import table


def test_a_column_that_decides_the_class_wins_every_resample_and_its_copy_ties():
    x = np.arange(40)
    data = table(x >= 20, noise=x % 3, x=x, copy=x)
    frequency = selection_frequency(grow(data, Settings()), 0, data, Settings(), seed=0, resamples=20)
    assert (frequency.won.tolist(), frequency.tied.tolist(), frequency.unsplit) == ([0, 20, 0], [0, 0, 20], 0)


def test_a_pure_leaf_is_never_split_in_a_resample():
    data = table("nnnyyy", x=[1, 2, 3, 7, 8, 9])
    assert selection_frequency(grow(data, Settings()), 1, data, Settings(), seed=0, resamples=10).unsplit == 10


def test_resamples_follow_the_seed():
    rng = np.random.default_rng(0)
    data = table(rng.integers(2, size=60), **{name: rng.normal(size=60) for name in "abcd"})
    tree = grow(data, Settings())
    first, again, other = (selection_frequency(tree, 0, data, Settings(), seed, 20).won.tolist() for seed in (1, 1, 2))
    assert first == again != other
