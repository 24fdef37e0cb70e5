"""Estimators that the release pickled, and the same ones fitted today."""

import pickle
from operator import attrgetter

import numpy as np
import pytest
from sklearn.base import clone

import explorer
from tests.release.records import HELD, TOP, about, assert_holds, each, recorded

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ESTIMATORS = recorded("estimators")


def data(case):
    """X, y and new rows."""
    table, new = (explorer.read_table(TOP / case[name]) for name in ("data", "new"))
    parts = table[case["features"]], table[case["target"]], new[case["features"]]
    if case["as_arrays"]:
        return parts[0].to_numpy(float), np.unique(parts[1], return_inverse=True)[1] * 10, parts[2].to_numpy(float)
    return parts


def unpickled(case):
    return pickle.loads((HELD / case["pickle"]).read_bytes())


def fitted_afresh(case):
    return getattr(explorer, case["class"])(**case["params"]).fit(*data(case)[:2])


def cloned_and_fitted(case):
    return clone(unpickled(case)).fit(*data(case)[:2])


def refitted(case):
    X, y, _ = data(case)
    model = unpickled(case).set_params(max_depth=1).fit(X, y)
    assert model.get_depth() <= 1
    return model.set_params(**case["params"]).fit(X, y)


def pickled_again(case):
    return pickle.loads(pickle.dumps(unpickled(case)))


def plain(value):
    """As the records have it: lists, and None for NaN."""
    array = np.asarray(value)
    return (np.where(np.isnan(array), None, array) if array.dtype.kind == "f" else array).tolist()


def attributes(owner, names):
    return {name: plain(attrgetter(name)(owner)) for name in names}


def behaviour(model, case):
    X, y, new = data(case)
    methods = [name for name in ("predict", "predict_proba", "apply") if hasattr(model, name)]
    names = ["classes_", "alpha_", "n_features_in_", "feature_names_in_"]
    return {
        **{name: plain(getattr(model, name)(new)) for name in methods},
        **{name: plain(getattr(model, name, None)) for name in names},
        "score": model.score(X, y),
        "get_n_leaves": model.get_n_leaves(),
        "get_depth": model.get_depth(),
    }


def schema_of(tree):
    columns = [*tree.schema.features, tree.schema.target]
    return [[column.name, column.kind, list(column.categories), column.has_time] for column in columns]


def path_of(model):
    trees = [model.path_.pruned(model.full_tree_, step) for step in range(len(model.path_.alphas))]
    return attributes(model.path_, ["alphas", "n_leaves"]) | {"leaves": [plain(tree.leaves) for tree in trees]}


@each(ESTIMATORS)
@pytest.mark.parametrize("made", [unpickled, pickled_again, fitted_afresh, cloned_and_fitted, refitted])
def test_an_estimator_has_the_recorded_answers_and_arrays(made, case):
    model = made(case)
    assert type(model) is getattr(explorer, case["class"])
    assert_holds(model.get_params(), case["params"])
    assert_holds(behaviour(model, case), case["behaviour"])
    for name, expected in case["trees"].items():
        assert attributes(getattr(model, name), expected) == about(expected)
        assert schema_of(getattr(model, name)) == case["schema"]
    assert path_of(model) == about(case["path"])


@each(ESTIMATORS)
def test_an_unpickled_estimator_draws_itself(case):
    picture = unpickled(case)._repr_html_()
    assert "<svg" in picture
    assert case["schema"][case["trees"]["tree_"]["splits.feature"][0]][0] in picture


def test_an_estimator_that_was_pickled_unfitted_can_be_fitted():
    case, model = ESTIMATORS["c45"], pickle.loads((HELD / "pickles" / "unfitted.pickle").read_bytes())
    assert model._repr_html_() is None
    assert_holds(behaviour(model.fit(*data(case)[:2]), case), case["behaviour"])


def test_the_defaults_are_the_same():
    defaults = {"criterion": "cart", "max_depth": None, "min_leaf": None, "min_gain": 0}
    defaults |= {"prune": "none", "alpha": 0, "cost": "impurity"}
    assert_holds(explorer.TreeRegressor().get_params(), defaults)
    assert_holds(explorer.TreeClassifier().get_params(), defaults | {"class_weight": None})
