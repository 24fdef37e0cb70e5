import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.pruning.cost_complexity import pruning_path
from explorer.evaluate.cv_metrics import plain_metric
from explorer.evaluate.metrics import mean_loss
from explorer.tree.dataset import Dataset
from tests.builder.tables import KINDS, random_case


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_the_loss_curve_equals_predicting_with_each_pruned_tree(kind, seed):
    data, settings = random_case(kind, seed)
    tree = grow(data, settings)
    path = pruning_path(tree)
    unseen = Dataset(data.schema, np.random.default_rng(seed).permuted(data.X, axis=0), data.y)
    for rows in (data, unseen):
        one_by_one = [mean_loss(path.pruned(tree, step), rows) for step in range(len(path))]
        assert plain_metric(data.schema).curve(tree, path, rows) == pytest.approx(one_by_one, abs=1e-12)
