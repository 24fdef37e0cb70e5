import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.explain.decision_path import DecisionPath
from explorer.tree.routing import estimates
from tests.builder.tables import KINDS, table
from tests.evaluate.trials import trials


@pytest.mark.parametrize("kind", KINDS)
def test_a_decision_path_ends_in_the_trees_own_estimate(kind):
    for tree, _, test in trials(kind, 4):
        for case, expected in zip(test.X[:10], estimates(tree, test.X[:10]), strict=True):
            decision_path = DecisionPath.of(tree, case)
            np.testing.assert_allclose(decision_path.estimate, expected, atol=1e-12)
            assert all(decision_path.last_whole in tree.path(int(end)) for end in decision_path.ends)


def test_the_columns_asked_of_a_case_come_before_others_nearer_the_root():
    data = table([0, 1, 10, 11], "regression", first=[0, 0, 1, 1], left=[0, 1, 0, 0], right=[0, 0, 0, 1])
    tree = grow(data, Settings())
    assert [DecisionPath.of(tree, case).leading_features(2) for case in data.X[[0, 3]]] == [[0, 1], [0, 2]]
