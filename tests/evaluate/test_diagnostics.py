import numpy as np

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.evaluate.diagnostics import guessing_warnings, leakage_warnings
from tests.builder.tables import table

XOR = table("nyyn", a=[0, 0, 1, 1], b=[0, 1, 0, 1])


def test_a_column_that_gives_the_target_away_is_named_even_in_a_file_sorted_by_class():
    rng, y = np.random.default_rng(0), np.repeat([0, 1], 300)
    data = table(y, constant=np.ones(600), helpful=y + rng.normal(size=600), refund=y * rng.uniform(1, 9, 600))
    [warning] = leakage_warnings(data)
    assert str(warning).startswith("Possible leakage: 'refund' alone")
    assert leakage_warnings(data.take(np.arange(0, 600, 10))) == []


def test_a_tree_no_better_than_guessing_says_so():
    assert "50.0% against 50.0%" in str(guessing_warnings(grow(XOR, Settings(max_depth=1)), XOR, None)[0])
    assert guessing_warnings(grow(XOR, Settings()), XOR, None) == []
