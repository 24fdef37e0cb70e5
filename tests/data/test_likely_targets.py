"""The target that the app suggests, the rivals that it offers, and the command line's warning."""

import random

import numpy as np
import pytest

from explorer.data.default_target import suggest_target
from explorer.data.likely_targets import likely_targets
from explorer.data.samples import SAMPLES
from tests.data.helpers import prepared, read, table_of, worded, written

N = 30
SHUFFLED = random.Random(0).sample(range(1, N + 1), N)
LABELS = ["yes", "no"] * (N // 2)
GROUPS = ["a", "b", "c"] * (N // 3)


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_the_suggested_target_of_a_sample_is_its_own(sample):
    assert suggest_target(read(sample.read())) == sample.target


@pytest.mark.parametrize(
    ("kinds", "target"),
    [
        ({"PassengerId": "id", "Survived": "two", "Sex": "two", "Fare": "many", "Embarked": "three"}, "Survived"),
        ({"renewed": "two", "visits": "many", "plan": "two"}, "renewed"),
        ({"id": "id", "diagnosis": "two", "radius": "many", "texture": "many"}, "diagnosis"),
        ({"class": "two", "cap": "three", "habitat": "three"}, "class"),
        ({"class": "three", "meal": "two", "survived": "two"}, "survived"),
        ({"garage": "two", "area": "many", "price": "many"}, "price"),
        ({"size": "many", "ripe": "two", "ticket_id": "id"}, "ripe"),
        ({"kind": "three", "length": "many", "sex": "two"}, "kind"),
    ],
)
def test_the_suggested_target_need_not_be_last(kinds, target):
    cells = {"id": SHUFFLED, "two": LABELS, "three": GROUPS, "many": [n / 4 for n in SHUFFLED]}
    assert suggest_target(table_of({name: cells[kind] for name, kind in kinds.items()})) == target


def measured(n_columns, n_rows=200):
    """Three classes, and noisy measurements that each depend on the class alone."""
    rng = np.random.default_rng(0)
    classes = rng.integers(1, 4, n_rows)
    return classes, [(classes + rng.normal(size=n_rows)).round(2) for _ in range(n_columns)]


@pytest.mark.parametrize("n_features", [6, 300])
@pytest.mark.parametrize("is_first", [True, False])
def test_without_names_the_class_is_found_at_either_end(n_features, is_first):
    classes, features = measured(n_features)
    table = read(written(zip(*([classes, *features] if is_first else [*features, classes]), strict=True)))
    assert suggest_target(table) == table.names[0 if is_first else -1]


def test_a_party_stands_out_from_its_votes():
    classes, features = measured(8)
    votes = [np.where(feature > 2, "y", "n") for feature in features]
    table = read(written(zip(np.where(classes > 1, "left", "right"), *votes, strict=True)), header_row=0)
    assert suggest_target(table) == "column 1"


def test_a_telling_name_is_found_in_the_middle_of_a_wide_table():
    classes, features = measured(200)
    columns = [(f"gene {j}", feature) for j, feature in enumerate(features)]
    columns.insert(100, ("diagnosis", np.where(classes > 1, "ill", "well")))
    assert suggest_target(table_of(dict(columns))) == "diagnosis"


def test_rivals_are_offered_only_where_the_guess_is_close():
    assert likely_targets(read(SAMPLES["iris"].read())) == ["species"]
    rng = np.random.default_rng(0)
    table = table_of({"smokes": LABELS, "height": rng.random(N), "pulse": rng.integers(60, 99, N), "diet": GROUPS})
    assert {"smokes", "diet"} <= set(likely_targets(table))


def test_the_default_stays_the_last_column_and_a_warning_names_a_likelier_one():
    table = table_of({"diagnosis": LABELS, "width": [n / 3 for n in SHUFFLED], "gloss": [n / 7 for n in range(N)]})
    found = prepared(table)
    assert found.dataset.schema.target.name == "gloss"
    assert "'diagnosis' looks likelier" in worded(found.warnings)[0]
    assert prepared(table, target="gloss").warnings == ()


@pytest.mark.parametrize(
    "text", ["a,b\n1,1\n", "a,b\n,x\n,x\n", "a,b\ninf,1\n-inf,2\n", "a,b\n2024-01-01,\n2024-01-02,\n"]
)
def test_a_table_with_little_in_it_still_has_a_suggestion(text):
    assert suggest_target(read(text)) in ("a", "b")


def test_the_target_that_a_file_declares_is_the_default_and_has_no_rival():
    table = read("kind\tsize\tlabel\nd\tc\td\nclass\t\t\na\t1\tx\nb\t2\ty\n")
    assert (likely_targets(table), prepared(table).dataset.schema.target.name) == (["kind"], "kind")
