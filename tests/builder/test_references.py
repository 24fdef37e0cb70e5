"""The engine gives the trees that Weka, rpart and scikit-learn gave."""

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.pruning.cost_complexity import pruning_path
from explorer.builder.pruning.error_based import prune_by_errors
from explorer.builder.settings import Settings
from explorer.tree.routing import predict
from tests.references import tables

LIMITS = {"--max-depth": "max_depth", "--min-leaf": "min_leaf"}
RUNS = [
    pytest.param(result, run, id=f"{name}-{run['name']}")
    for name, result in tables.results().items()
    for run in result["runs"]
]


@pytest.mark.parametrize(("result", "run"), RUNS)
def test_the_tree_is_the_classic_programs(result, run):
    data, flags = tables.dataset(result), dict(zip(run["args"][::2], run["args"][1::2], strict=True))
    limits = {name: int(flags[flag]) for flag, name in LIMITS.items() if flag in flags}
    settings = Settings(flags["--criterion"], **limits)
    tree = grow(data, settings)
    if flags.get("--prune") == "error-based":
        tree = prune_by_errors(tree, data, settings)
    path = pruning_path(tree)
    tree = path.pruned(tree, path.step_at(float(flags.get("--alpha", 0))))

    assert tree.n_leaves == run["leaves"]
    np.testing.assert_allclose(predict(tree, data.X), run["predictions"], rtol=1e-9)
    if run.get("root_feature"):
        assert data.schema.names[tree.split(0).feature] == run["root_feature"]
    if "pruning_path" in run:
        assert path.n_leaves.tolist() == [step["leaves"] for step in run["pruning_path"]]
        np.testing.assert_allclose(path.alphas, [step["alpha"] for step in run["pruning_path"]], rtol=1e-7, atol=1e-9)
