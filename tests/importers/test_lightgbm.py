import lightgbm
import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier, LGBMRegressor

from explorer.errors import InputError
from explorer.importers.files import import_file
from explorer.importers.hints import Hints
from explorer.importers.models import import_model
from tests.importers.agreement import (
    COLOURS,
    N_ROWS,
    answers,
    as_codes,
    assert_answers_alike,
    assert_same,
    frame,
    hard_rows,
    leaves,
    numbers,
    scores,
    target,
)

pytestmark = pytest.mark.filterwarnings("ignore:X does not have valid feature names")
SEEDS = range(2)
SMALL = {"n_estimators": 3, "num_leaves": 12, "min_child_samples": 4, "min_data_per_group": 3, "cat_smooth": 1}
SIZES = ["small", "medium", "large", "huge"]


def make(task, seed=0, **settings):
    kind = LGBMRegressor if task == "regression" else LGBMClassifier
    return kind(**SMALL | {"n_jobs": 1, "verbose": -1, "random_state": seed} | settings)


def assert_agrees(model, X, hints=None):
    imported = import_model(model, hints or Hints())
    rows = hard_rows(imported, X)
    assert_same(leaves(imported, rows), model.predict(rows, pred_leaf=True), 0)
    assert_same(scores(imported, rows), model.predict(rows, raw_score=True))
    assert_answers_alike(imported, model, rows)
    return imported


def with_sizes(seed):
    X, signal = frame(seed)
    codes = np.random.default_rng(seed).integers(-1, len(SIZES), N_ROWS)
    X.insert(2, "size", pd.Categorical.from_codes(codes, SIZES, ordered=True))
    return X, signal + 2 * codes


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("task", ["binary", "multiclass", "regression"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"zero_as_missing": True},
        {"use_missing": False},
        {"boosting_type": "dart", "drop_rate": 0.9, "skip_drop": 0},
        {"boosting_type": "rf", "subsample": 0.6, "subsample_freq": 1},
        {"min_split_gain": 1e9},  # a tree of one leaf
    ],
    ids=str,
)
def test_numbers_are_routed_and_added_up_as_at_home(settings, task, seed):
    X, signal = numbers(seed)
    assert_agrees(make(task, seed, **settings).fit(X, target(signal, task)), X)


@pytest.mark.parametrize(
    ("task", "settings"),
    [
        ("binary", {"sigmoid": 0.4}),
        ("multiclass", {"objective": "multiclassova", "sigmoid": 2}),
        ("regression", {"objective": lambda y, score: (score - y, np.ones(len(y)))}),
        *(("regression", {"objective": name}) for name in ("l1", "quantile", "poisson", "tweedie", "cross_entropy")),
    ],
)
def test_each_objective_has_its_link(task, settings):
    X, signal = numbers(0)
    y = target(signal, task)
    assert_agrees(make(task, **settings).fit(X, y / y.max() if task == "regression" else y), X)


@pytest.mark.parametrize("settings", [{}, {"min_split_gain": 1e9}], ids=str)
@pytest.mark.parametrize("task", ["binary", "multiclass", "regression"])
def test_the_start_is_taken_out_of_the_first_trees(task, settings):
    X, signal = numbers(0)
    y = target(signal + 9 * (task == "regression"), task)
    shares = np.unique(y, return_counts=True)[1] / len(y)
    start = {"binary": [np.log(shares[1] / shares[0])], "multiclass": np.log(shares), "regression": [y.mean()]}[task]
    ensemble = import_model(make(task, **settings).fit(X, y)).ensemble
    assert ensemble.boosting.start == pytest.approx(start, abs=1e-4)
    assert [tree.contribution[0] for tree in ensemble.trees[: len(start)]] == [0] * len(start)


@pytest.mark.parametrize(
    "settings", [{"boost_from_average": False}, {"boosting_type": "rf", "subsample": 0.6, "subsample_freq": 1}], ids=str
)
def test_a_model_without_a_start_is_given_none(settings):
    X, signal = numbers(0)
    model = make("regression", learning_rate=1, **settings).fit(X, signal + 9)
    assert import_model(model).ensemble.boosting.start.tolist() == [0]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("has_rows", [False, True])
@pytest.mark.parametrize("settings", [{}, {"zero_as_missing": True}, {"use_missing": False}], ids=str)
def test_categories_named_ordered_and_new(settings, has_rows, seed):
    X, signal = with_sizes(seed)
    X = X.drop(columns="c")  # whole numbers from 0 up could pass for codes
    model = make("regression", seed, n_estimators=5, **settings).fit(X, signal)
    rows = X.assign(
        colour=X["colour"].cat.rename_categories({"red": "new"}).cat.reorder_categories(["new", *COLOURS[:0:-1]])
    )
    rows["size"] = rows["size"].cat.rename_categories({"large": "new"})
    imported = assert_agrees(model, rows, Hints.of(X) if has_rows else Hints())
    colour, size = imported.ensemble.schema.features[1:3]
    assert (colour.categories, size.categories) == (tuple(COLOURS), tuple(SIZES))
    assert size.is_ordered != ("zero_as_missing" in settings)
    assert {1, 2} <= {feature for tree in imported.ensemble.trees for feature in tree.asked_features()}
    assert_same(leaves(imported, as_codes(X)), model.predict(X, pred_leaf=True), 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_codes_that_are_large_new_negative_or_fractional(seed):
    table, signal = frame(seed)
    X = as_codes(table)
    X[:, 4] *= 9
    model = make("regression", seed).fit(X, signal, categorical_feature=[1, 4])
    X[::2, 1] = X[::2, 4] = np.resize([99, -1, -0.5, 2.7, 1e9, 9.5], N_ROWS // 2)
    assert_agrees(model, X)


def test_lists_of_categories_that_could_belong_to_either_column_wait_for_the_rows():
    X = pd.DataFrame({"n": [0, 1] * 30, "size": pd.Categorical(SIZES[:3] * 20, SIZES, ordered=True)})
    model = make("regression").fit(X, np.arange(60) % 6)
    assert "show as their codes" in str(import_model(model).notes[0])
    assert assert_agrees(model, X, Hints.of(X)).ensemble.schema.features[1].categories == tuple(SIZES)


def test_rounds_that_disagree_on_whether_zero_is_missing_are_refused():
    X, signal = numbers(0)
    model = make("regression", zero_as_missing=True).fit(X, signal, init_model=make("regression").fit(X, signal))
    with pytest.raises(InputError, match="in only some of its trees"):
        import_model(model)


def test_the_rows_restore_the_spaces_in_names():
    X, signal = frame(0)
    model = make("binary").fit(X, np.where(signal > 0, "yes", "no"))
    assert import_model(model).ensemble.schema.classes == ("no", "yes")
    assert import_model(model, Hints.of(X.iloc[:, ::-1])).ensemble.schema.names == list(X.columns)


def test_a_booster_and_its_file_stop_at_the_best_iteration(tmp_path):
    X, signal = numbers(0)
    booster = lightgbm.train(
        {"objective": "binary", "learning_rate": 1, "verbose": -1, "num_threads": 1, "min_data_in_leaf": 4},
        lightgbm.Dataset(X[:120], signal[:120] > 0),
        valid_sets=[lightgbm.Dataset(X[120:], signal[120:] > 0)],
        callbacks=[lightgbm.early_stopping(3, verbose=False)],
        keep_training_booster=True,
    )
    booster.save_model(tmp_path / "model.txt")
    content = (tmp_path / "model.txt").read_bytes()
    for imported in (import_model(booster), import_file(content), import_file(content.replace(b"\n", b"\r\n"))):
        assert len(imported.ensemble) == booster.best_iteration < booster.num_trees()
        assert_same(answers(imported, X)[:, 1:], booster.predict(X))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"linear_tree": True}, "LGBMRegressor was fitted with linear_tree=True"),
        ({"reg_sqrt": True}, "reg_sqrt=True"),
        ({"objective": "cross_entropy_lambda"}, "objective='cross_entropy_lambda'"),
        (None, "LGBMRegressor has not been fitted"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(settings, cause):
    X, signal = numbers(0)
    with pytest.raises(InputError, match=cause):
        import_model(make("regression", **settings).fit(X, 1.0 * (signal > 0)) if settings else LGBMRegressor())
