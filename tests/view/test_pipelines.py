"""Behind a pipeline, a tree asks about the user's own columns, and each row still reaches the library's leaf."""

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMRegressor
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import (
    MaxAbsScaler,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    PowerTransformer,
    RobustScaler,
    StandardScaler,
    TargetEncoder,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from xgboost import XGBRegressor

from explorer import InputError, TreeRegressor, explore
from explorer.text.thresholds import bound_of
from explorer.tree.provenance import Departure
from explorer.tree.routing import estimates
from tests.view.rows import CATEGORIES, NUMBERS, customers, numbers, shown_leaves

pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories", "ignore:X does not have valid feature names")


def columns(for_numbers, for_categories, **options):
    return ColumnTransformer([("n", for_numbers, NUMBERS), ("c", for_categories, CATEGORIES)], **options)


def imputed(step, **options):
    return make_pipeline(SimpleImputer(**options), step)


def one_hot(**options):
    return OneHotEncoder(**{"handle_unknown": "ignore"} | options)


def ordinal(**options):
    return OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1, **options)


STEPS = {
    "one-hot": lambda: columns("passthrough", one_hot()),
    "imputed": lambda: columns(imputed(StandardScaler()), imputed(one_hot(), strategy="most_frequent")),
    "dropped": lambda: columns(MinMaxScaler(), one_hot(drop="first")),
    "infrequent": lambda: columns(
        RobustScaler(), one_hot(min_frequency=25, drop="if_binary", handle_unknown="infrequent_if_exist")
    ),
    "ordinal": lambda: columns(imputed(MaxAbsScaler(), add_indicator=True), ordinal(encoded_missing_value=-2)),
    "rare ordinal": lambda: make_pipeline(columns("passthrough", ordinal(min_frequency=25)), StandardScaler()),
    "target": lambda: columns(StandardScaler(with_mean=False), TargetEncoder()),
    "remainder": lambda: make_column_transformer(
        (one_hot(sparse_output=False), make_column_selector(dtype_exclude="number")), remainder="passthrough"
    ).set_output(transform="pandas"),
    "positions": lambda: make_column_transformer((one_hot(), [1, 3]), (StandardScaler(), slice(0, 5, 2))),
    "union": lambda: columns(make_union(StandardScaler(), SimpleImputer(add_indicator=True)), one_hot()),
}
MODELS = {
    "tree": lambda: DecisionTreeRegressor(max_depth=7, random_state=0),
    "xgboost": lambda: XGBRegressor(n_estimators=1, max_depth=7, n_jobs=1),
    "lightgbm": lambda: LGBMRegressor(n_estimators=1, min_child_samples=2, n_jobs=1, verbose=-1),
    "ours": lambda: TreeRegressor(max_depth=6),
}


def library_leaves(pipeline, X):
    model, inputs = pipeline[-1], pipeline[:-1].transform(X)
    return np.ravel(model.predict(inputs, pred_leaf=True) if isinstance(model, LGBMRegressor) else model.apply(inputs))


def new_rows(X):
    """The rows themselves, which lie on XGBoost's thresholds; some halfway between them; and a new category."""
    other = customers(9, missing=0.2)[0]
    other = other.assign(age=other.age + 0.5, region=other.region.mask(other.visits == 1, "abroad"))
    return pd.concat([X, other])


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("steps", STEPS)
def test_rows_reach_the_librarys_leaf_through_the_users_own_columns(steps, model):
    X, _, y = customers(1, missing=0.1)
    pipeline, rows = make_pipeline(STEPS[steps](), MODELS[model]()).fit(X, y), new_rows(X)
    view, expected = explore(pipeline, rows, np.arange(len(rows))), library_leaves(pipeline, rows)
    assert view._model.grown.schema.names == list(X.columns)
    assert np.array_equal(shown_leaves(view), expected)
    assert np.array_equal(view.apply(rows), expected)


@pytest.mark.parametrize("steps", STEPS)
def test_without_rows_the_tree_is_the_same(steps):
    X, _, y = customers(2, missing=0.1)
    pipeline = make_pipeline(STEPS[steps](), MODELS["tree"]()).fit(X, y)
    bare, full = explore(pipeline)._model.grown, explore(pipeline, X, y)._model.grown
    assert bare.schema.features == full.schema.features
    for name in ("feature", "threshold", "missing", "entry_code", "entry_branch"):
        np.testing.assert_array_equal(getattr(bare.splits, name), getattr(full.splits, name))


@pytest.mark.parametrize("model", ["tree", "xgboost", "lightgbm"])
def test_a_sparse_matrix_between_the_steps_changes_no_leaf(model):
    """XGBoost takes its empty cells for missing values, even where a number was 0."""
    X, _, y = customers(3)
    pipeline = make_pipeline(columns(MaxAbsScaler(), one_hot(), sparse_threshold=1), MODELS[model]()).fit(X, y)
    view = explore(pipeline, X, y)
    assert {"age", "income", "region", "plan"} <= set(view._model.grown.schema.names)
    assert np.array_equal(shown_leaves(view), library_leaves(pipeline, X))


@pytest.mark.parametrize("scaler", [StandardScaler, MinMaxScaler, MaxAbsScaler, RobustScaler])
def test_float32_rows_are_scaled_as_the_scaler_rounds_them(scaler):
    X, _, y = numbers(4)
    X = X.astype(np.float32)
    pipeline = make_pipeline(scaler(), MODELS["xgboost"]()).fit(X, y)
    view = explore(pipeline, X, y)
    assert view._model.grown.schema.names == NUMBERS
    assert np.array_equal(shown_leaves(view), library_leaves(pipeline, X))


def test_splits_are_worded_in_categories_and_in_the_users_units():
    X = pd.DataFrame({"age": [20, 30, 45, 50] * 3, "colour": np.repeat(["red", "green", "blue"], 4)})
    y = np.where(X.colour == "red", "a", np.where(X.age > 40, "b", "c"))
    steps = make_column_transformer((StandardScaler(), ["age"]), (OneHotEncoder(), ["colour"]))
    view = explore(make_pipeline(steps, DecisionTreeClassifier()).fit(X, y))
    assert "colour is red" in repr(view)
    assert " 37.5 " in repr(view)
    assert Departure.ONE_HOT in view._model.grown.provenance.departures


@pytest.mark.parametrize("scaler", [StandardScaler, MinMaxScaler])
@pytest.mark.parametrize(("model", "digits"), [("tree", 3), ("xgboost", 2), ("lightgbm", 3)])
def test_a_threshold_behind_a_scaler_reads_as_a_short_number_that_parts_the_same_rows(model, digits, scaler):
    X, _, y = numbers(5)
    X = X.assign(income=(X.income - 2000).round(2))
    tree = explore(make_pipeline(scaler(), MODELS[model]()).fit(X, y))._model.grown
    for node in np.flatnonzero(tree.asks):
        column, threshold = tree.column(node), tree.splits.threshold[node]
        (number, is_strict), values = bound_of(column, threshold), X[column.name]
        assert number == round(number, digits)
        assert (values < number if is_strict else values <= number).equals(values <= threshold)


def test_inputs_that_mix_columns_keep_the_steps_names():
    X, _, y = customers(5)
    pipeline = make_pipeline(columns(PCA(2), one_hot()), MODELS["tree"]()).fit(X, y)
    view = explore(pipeline, X, y)
    assert view._model.grown.schema.names == ["region", "plan", "n__pca0", "n__pca1"]
    assert np.array_equal(shown_leaves(view), library_leaves(pipeline, X))


def test_a_transformed_column_cannot_be_taken_for_the_users_own():
    X, _, y = numbers(5)
    view = explore(make_pipeline(PowerTransformer(), MODELS["tree"]()).fit(X, y))
    assert view._model.grown.schema.names == [f"{name} (transformed)" for name in NUMBERS]


def test_a_transformed_column_is_named_after_the_column_and_not_the_step():
    X, _, y = numbers(5)
    steps = make_column_transformer((PowerTransformer(), ["age"]), (PowerTransformer(standardize=False), ["age"]))
    names = explore(make_pipeline(steps, MODELS["tree"]()).fit(X, y), X, y)._model.grown.schema.names
    assert names == ["age (transformed)", "powertransformer-2__age"]


def test_texts_become_the_counts_of_their_words():
    texts, y = ["good film", "bad film", "good book", "bad book"], [1, 0, 1, 0]
    view = explore(make_pipeline(CountVectorizer(), DecisionTreeClassifier()).fit(texts, y), texts, y)
    assert view._model.grown.schema.names == ["bad", "book", "film", "good"]
    assert view.predict(["a good day"]).tolist() == [1]
    view.node = 1
    assert len(view.rows) == 2


def test_nested_searches_and_selectors_are_unwrapped():
    X, _, y = customers(6)
    forest = GridSearchCV(RandomForestRegressor(3, random_state=0), {"max_depth": [2, 5]}, cv=2)
    pipeline = make_pipeline(STEPS["one-hot"](), make_pipeline(SelectKBest(f_regression, k=4), forest))
    search = GridSearchCV(pipeline, {}, cv=2).fit(X, y)
    view = explore(search, X, y, tree=2)
    trees, data = view._model.member.ensemble.trees, view._train_test.prepared.dataset
    assert set(data.schema.names) < set(X.columns)
    np.testing.assert_allclose(np.mean([estimates(tree, data.X)[:, 0] for tree in trees], axis=0), search.predict(X))


def test_ordinal_codes_that_a_booster_takes_for_categories_get_their_names_back():
    X, _, y = customers(7, missing=0.1)
    booster = HistGradientBoostingRegressor(max_iter=1, min_samples_leaf=3, categorical_features=[3, 4])
    pipeline = make_pipeline(columns("passthrough", OrdinalEncoder()), booster).fit(X, y)
    view = explore(pipeline, X, y)
    tree, data = view._model.grown, view._train_test.train.data
    assert tree.schema.features[1].categories == ("east", "isles", "north", "south", "west")
    np.testing.assert_allclose(estimates(tree.as_answering, data.X)[:, 0] + y.mean(), pipeline.predict(X), atol=1e-6)


def test_a_search_that_was_not_refitted_is_refused():
    X, y, _ = numbers()
    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1]}, refit=False, cv=2).fit(X, y)
    with pytest.raises(InputError, match="GridSearchCV holds no fitted model"):
        explore(search)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("options", [{}, {"drop_first": True}, {"dummy_na": True}, {"dtype": int}], ids=str)
def test_pandas_dummies_are_worded_as_their_categories(options, model):
    raw, _, y = customers(8, missing=0.1)
    X = pd.get_dummies(raw.rename(columns={"region": "home_region"}), **options)
    pipeline = make_pipeline("passthrough", MODELS[model]()).fit(X, y)
    view = explore(pipeline[-1], X, y)
    region = view._model.grown.schema.features[3]
    assert region.name == "home_region"
    assert {"north", "south", "west"} <= set(region.categories)
    assert np.array_equal(shown_leaves(view), library_leaves(pipeline, X))


def test_flags_that_can_hold_together_stay_apart():
    X = pd.DataFrame({"has_pool": [True, True, False, False], "has_garage": [True, False, True, False]})
    y = ["high", "high", "low", "low"]
    view = explore(DecisionTreeClassifier().fit(X, y), X, y)
    assert view._model.grown.schema.names == ["has_pool", "has_garage"]
    assert "has_pool is True" in repr(view)
