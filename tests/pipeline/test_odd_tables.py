"""Tables at the edges, which the panels must still make sense of."""

import math

import numpy as np
import pytest

from explorer.data.table import parse_table
from explorer.errors import InputError
from explorer.evaluate.metrics import r_squared
from explorer.explain.counterfactual import counterfactuals
from explorer.explain.decision_regions import plottable_features
from explorer.explain.feature_statistics import feature_statistics
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.source_file import Source
from explorer.pipeline.train_test_split import split_train_test


def fitted(text):
    return follow_recipe(Source("t.csv", text.encode()), Recipe())


def test_a_test_file_with_none_of_the_classes_is_refused():
    train_test = fitted("x,y\n1.5,low\n9.5,high\n").train_test
    with pytest.raises(InputError, match="which are 'low' and 'high'"):
        train_test.tested_on(parse_table(b"x,y\n1.5,low.\n9.5,high.\n"))


def test_a_target_of_dates_is_said_to_be_classes():
    warnings = fitted("x,y\n1.5,2024-01-31\n9.5,2024-02-29\n").warnings
    assert "each date counts as a class" in " ".join(map(str, warnings))


def test_r_squared_is_unknown_where_the_variance_underflows():
    assert math.isnan(r_squared(0.0, np.array([1e-200, 2e-200])))


@pytest.mark.filterwarnings("error")
def test_a_case_at_infinity_is_offered_a_finite_change():
    result = fitted("x,y\n-inf,low\n-inf,low\n1.5,low\n8.5,high\n")
    tree, train = result.model.tree, result.train_test.train.data
    [counterfactual] = counterfactuals(tree, train.X[0], lambda feature: feature_statistics(tree, train, feature)).found
    assert 5 < counterfactual.changes[0].value < math.inf
    assert plottable_features(tree, train) == [0]


@pytest.mark.parametrize("holdout", [0, 0.25])
def test_declared_categories_keep_their_order_whichever_rows_are_used(holdout):
    header = "@relation r\n@attribute size {small,medium,large}\n@attribute sold {no,yes}\n@data\n"
    raw = (header + "medium,?\n" + "large,yes\nsmall,no\n" * 6).encode()
    schema = split_train_test(parse_table(raw), Recipe(holdout=holdout)).train.data.schema
    assert (schema.features[0].categories, schema.classes) == (("small", "large"), ("no", "yes"))
