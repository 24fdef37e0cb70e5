import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.evaluate.diagnostics import guessing_warnings, leakage_warnings, repeat_warning
from tests.builder.tables import table

XOR = table("nyyn", a=[0, 0, 1, 1], b=[0, 1, 0, 1])


def test_a_column_that_gives_the_target_away_is_named_even_in_a_file_sorted_by_class():
    rng, y = np.random.default_rng(0), np.repeat([0, 1], 300)
    data = table(y, constant=np.ones(600), helpful=y + rng.normal(size=600), refund=y * rng.uniform(1, 9, 600))
    [warning] = leakage_warnings(data)
    assert str(warning).startswith("Possible leakage: 'refund' alone")
    assert leakage_warnings(data.take(np.arange(0, 600, 10))) == []


def test_repeated_rows_are_counted_with_their_missing_values_and_their_target():
    train = table("nyny", a=[0.0, np.nan, 2, 3], b=[1, 2, 3, 4])
    test = table("nyyy", a=[-0.0, np.nan, 2, 4], b=[1, 2, 3, 3])
    assert str(repeat_warning(train, test)).startswith("2 of the 4 test rows repeat a training row. Rows that")


@pytest.mark.parametrize("n_values", [2, 10, 30, 100])
def test_rows_that_repeat_by_chance_get_no_warning(n_values):
    rng = np.random.default_rng(0)
    data = table(rng.integers(2, size=1500), **{name: rng.integers(n_values, size=1500) for name in "ab"})
    train = data.take(np.arange(1000))
    assert repeat_warning(train, data.take(np.arange(1000, 1500))) is None
    if n_values >= 30:
        assert "Chance explains about" in str(repeat_warning(train, data.take(np.arange(750, 1250))))


def test_a_tree_no_better_than_guessing_says_so():
    assert "50.0% against 50.0%" in str(guessing_warnings(grow(XOR, Settings(max_depth=1)), XOR, None)[0])
    assert guessing_warnings(grow(XOR, Settings()), XOR, None) == []
