import copy
import json
import math
import random
from dataclasses import is_dataclass
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import get_args, get_type_hints

import numpy as np
import pandas as pd
import pytest

from explorer.builder.growth.manual import Move
from explorer.builder.settings import Settings
from explorer.data.column_format import ColumnFormat
from explorer.errors import InputError
from explorer.evaluate.row_sums import RowSums
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.persistence.migrations import FORMAT_VERSION
from explorer.pipeline.persistence.saved_tree import load, recipe_from_json, recipe_to_json, save
from explorer.pipeline.persistence.tree_arrays import OPTIONAL_LISTS
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.scoring import answer_columns, score
from explorer.pipeline.source_file import Source
from explorer.render.exports.formats import EXPORTS
from explorer.render.exports.rebuild import command_line, python_snippet
from explorer.tree.dataset import Schema
from explorer.tree.provenance import Provenance
from tests.render.trees import DEEP, deep, fitted, sample

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = Path(__file__).parents[1] / "release" / "v0_1" / "trees"
VERSION_1 = ["v1_blends", "v1_by_hand", "v1_regression"]
ODD_VALUES = [None, True, -2, -1, 0, 1, 2, 3, 7, 0.5, 1e308, -1e308, 10**30, math.nan, "", "Infinity", "\ud800", [], {}]


def document(name="v1_by_hand"):
    return json.loads((FIXTURES / f"{name}.tree.json").read_bytes())


def test_a_saved_tree_opens_with_its_alpha_and_its_whole_path():
    model = sample("penguins", criterion="c4.5", holdout=0.25, seed=4, balance=True).model.at_step(2)
    opened = load(save(model).encode())
    assert (opened.recipe, opened.formats, opened.step) == (model.recipe, model.formats, 2)
    assert (opened.source_name, opened.source_digest) == ("penguins.csv", model.source_digest)
    assert opened.at_step(0).tree.n_leaves == model.grown.n_leaves > opened.tree.n_leaves
    assert save(opened) == save(model)


def test_a_very_deep_tree_opens_again():
    assert load(save(deep().model).encode()).tree.depth == DEEP


def test_infinite_thresholds_are_saved_as_strict_json():
    text = save(fitted("x,y\n-inf,a\n-inf,a\n1,b\n2,b\n,c\n,c\n").model)
    json.loads(text, parse_constant=pytest.fail)
    assert {-math.inf, math.inf} <= set(load(text.encode()).grown.splits.threshold)


@pytest.mark.parametrize("name", [*VERSION_1, "v2_skip_last"])
def test_a_file_of_each_version_still_gives_its_predictions(name):
    model = load((FIXTURES / f"{name}.tree.json").read_bytes())
    scored = score(model, (FIXTURES / "orders_new.csv").read_bytes()).frame
    expected = pd.read_csv(FIXTURES / f"{name}.expected.csv")
    pd.testing.assert_frame_equal(scored[expected.columns], expected, check_dtype=False, rtol=1e-9)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("v2_optimal", "parcels.csv"),
        ("v2_workbook", "sales.xlsx"),
        ("v2_member", "subscribers.csv"),
        ("v2_recounted", "subscribers.csv"),
    ],
)
def test_the_rarer_fields_of_version_2_still_give_their_predictions(name, table):
    scored = score(load((FIXTURES / f"{name}.tree.json").read_bytes()), (FIXTURES / table).read_bytes()).frame
    expected = pd.read_csv(FIXTURES / f"{name}.expected.csv")
    pd.testing.assert_frame_equal(scored[expected.columns], expected, check_dtype=False, rtol=1e-9)


def keys_in(value, path=()):
    """Every key at any depth, as the keys that lead to it."""
    if isinstance(value, list):
        return {path, *(found for item in value for found in keys_in(item, path))}
    items = value.items() if isinstance(value, dict) else ()
    return {path, *(found for key, item in items for found in keys_in(item, (*path, key)))}


def keys_of(kind, path):
    """Every key that a record of this kind can be saved with."""
    if not is_dataclass(kind):
        return {path, *(found for inner in get_args(kind) for found in keys_of(inner, path))}
    return {found for key, inner in get_type_hints(kind).items() for found in keys_of(inner, (*path, key))}


def test_every_field_of_todays_format_is_in_a_fixture_of_its_version():
    files = [json.loads(path.read_bytes()) for path in FIXTURES.glob(f"v{FORMAT_VERSION}_*.tree.json")]
    records = {"recipe": Recipe, "schema": Schema, "formats": ColumnFormat, "provenance": Provenance}
    wanted = {key for section, kind in records.items() for key in keys_of(kind, (section,))}
    wanted |= {("tree", name) for name in OPTIONAL_LISTS} | {("row_sums", name) for name in get_type_hints(RowSums)}
    assert wanted - keys_in(files) == set()


def test_a_file_with_all_the_settings_of_version_2_opens_whole():
    model = load((FIXTURES / "v2_all_settings.tree.json").read_bytes())
    scored = score(model, (FIXTURES / "members_new.csv").read_bytes()).frame
    expected = pd.read_csv(FIXTURES / "v2_all_settings.expected.csv")
    pd.testing.assert_frame_equal(scored[expected.columns], expected, check_dtype=False, rtol=1e-9)
    assert model.tree.is_empty.any()
    raw = (FIXTURES / "members.csv").read_bytes()
    assert not score(model, raw).warnings
    grown_again = follow_recipe(Source("members.csv", raw), model.recipe).model
    for name in ("rules", "segments", "svg", "sql"):
        assert EXPORTS[name].write(model, None) == EXPORTS[name].write(grown_again, None)


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (("tree", "row_counts"), None, "'tree.row_counts'"),
        (("tree", "row_counts", 0), 999, "'tree.row_counts'"),
        (("tree", "origin", 1), 10, "'tree.weight'"),
        (("row_sums", "totals", 0), 999, "'row_sums.totals'"),
        (("recipe", "settings", "error_cost", 0, 2), -3, "cannot cost"),
        (("recipe", "settings", "error_cost", 0, 0), "gone", "class 'gone'"),
        (("recipe", "settings", "class_weight", 0, 0), "gone", "class 'gone'"),
        (("recipe", "positive"), "gone", "class 'gone'"),
        (("recipe", "pruning", "cv_metric"), "luck", "'luck'"),
        (("schema", "target", "relabelled_from"), ["left"], "one label for each"),
        (("schema", "target", "renamed_from"), "plan", "a column twice"),
        (("schema", "features", 3, "is_ordered"), True, "categories for numbers"),
    ],
)
def test_damage_to_the_new_settings_is_named(keys, value, cause):
    damaged = document("v2_all_settings")
    reduce(getitem, keys[:-1], damaged)[keys[-1]] = value
    with pytest.raises(InputError, match=f"damaged: .*{cause}"):
        load(json.dumps(damaged).encode())


@pytest.mark.parametrize(
    ("path", "provenance"),
    [
        (FIXTURES / "v1_blends.tree.json", Provenance("id3", "greedy", "none")),
        (FIXTURES / "v1_by_hand.tree.json", Provenance("cart", "manual", "none")),
        (FIXTURES / "v1_regression.tree.json", Provenance("cart", "greedy", "none")),
        (RELEASED / "error_based.tree.json", Provenance("c4.5", "greedy", "error-based")),
        (RELEASED / "cross_validated.tree.json", Provenance("cart", "greedy", "none")),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_version_1_tree_knows_where_it_came_from(path, provenance):
    model = load(path.read_bytes())
    assert model.grown.provenance == model.tree.provenance == provenance


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "not JSON"),
        (b"\x89PNG\xff", "not JSON"),
        (b'{"format": "tree-explorer", "format_ver', "cut short"),
        (b"[" * 200_000, "not JSON"),
        (b"9" * 5000, "not JSON"),
        (b"[1]", "not a saved tree"),
        (b'{"rows": 17}', "not a saved tree"),
        (b'{"format": "tree-explorer", "format_version": true}', "not a saved tree"),
        (b'{"format": "tree-explorer", "format_version": 3}', "later Tree Explorer"),
        (b'{"format": "tree-explorer", "format_version": 1}', "damaged"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_file_that_is_no_saved_tree_is_told_apart(raw, cause):
    with pytest.raises(InputError, match=cause):
        load(raw)


@pytest.mark.parametrize(
    ("section", "key", "place", "value"),
    [
        ("tree", "parent", 1, 1),
        ("tree", "parent", 0, 2),
        ("tree", "feature", 0, 99),
        ("tree", "missing", 0, 2),
        ("tree", "entry_code", 0, 99),
        ("tree", "threshold", 0, 1.5),
        ("tree", "weight", 1, 0),
        ("tree", "weight", 1, 1000),
        ("tree", "value", 0, "3"),
        ("tree", "impurity", 0, 1e308),
        ("tree", "is_leaf", -1, False),
        ("pruning_path", "alphas", 1, -1),
        ("pruning_path", "leaf_from", -1, 1),
        ("pruning_path", "n_leaves", 0, 2),
    ],
)
def test_damage_is_named(section, key, place, value):
    damaged = document()
    damaged[section][key][place] = value
    with pytest.raises(InputError, match=f"damaged: '{section}.{key}'"):
        load(json.dumps(damaged).encode())


def mutate(saved, rng):
    """Change, drop or repeat one value, found by a random walk from the top."""
    holder, key = saved, rng.choice([*saved, "tree", "tree", "tree", "schema"])
    while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.95:
        holder = holder[key]
        key = rng.choice(list(holder)) if isinstance(holder, dict) else rng.randrange(len(holder))
    action = rng.random()
    if action < 0.1:
        del holder[key]
    elif action < 0.2 and isinstance(holder, list):
        holder.append(holder[key])
    elif action < 0.5 and isinstance(holder, list):
        holder[key] = rng.choice(holder)
    else:
        holder[key] = rng.choice(ODD_VALUES)


@pytest.mark.parametrize("name", [*VERSION_1, "v2_all_settings"])
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.slow
def test_a_mutated_file_is_refused_or_wholly_usable(name):
    rng, original, opened = random.Random(name), document(name), 0
    for _ in range(250):
        saved = copy.deepcopy(original)
        mutate(saved, rng)
        try:
            model = load(json.dumps(saved).encode())
        except InputError:
            continue
        opened += 1
        X = np.array([[rng.choice([np.nan, -1, 0, 1, 2]) for _ in model.grown.schema.features] for _ in range(30)])
        for pruned in (model, model.at_step(rng.randrange(len(model.path)))):
            assert not answer_columns(pruned.tree, X).isna().to_numpy().any()
        written = [form.write(model, None) for form in EXPORTS.values() if not form.needs_rows]
        assert all(text.encode() for text in [*written, command_line(model), python_snippet(model)])
    assert 10 < opened < 150


def test_absent_keys_of_a_recipe_take_their_defaults():
    assert recipe_from_json({}) == Recipe()
    assert recipe_from_json({"settings": {"max_depth": 2}}) == Recipe(settings=Settings(max_depth=2))


def test_a_recipe_survives_strict_json():
    recipe = Recipe(moves=(Move((), "split", "x", -math.inf), Move((1,), "split", "c", groups=(("a",), ("b", "c")))))
    assert recipe_from_json(json.loads(json.dumps(recipe_to_json(recipe), allow_nan=False))) == recipe


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ([], "'recipe' must be an object"),
        ({"sead": 1}, "no field 'sead'"),
        ({"seed": True}, "'recipe.seed' must be a whole number"),
        ({"holdout": "a quarter"}, "'recipe.holdout' must be a number"),
        ({"settings": {"criterion": "c5"}}, "one of 'id3'"),
        ({"pruning": {"alpha": 10**400}}, "Alpha"),
        ({"selection": {"ignore": "id"}}, "must be a list"),
        ({"reading": {"kinds": [["x"]]}}, "a list of 2"),
    ],
)
def test_a_faulty_recipe_is_refused_by_field(saved, cause):
    with pytest.raises(InputError, match=cause):
        recipe_from_json(saved)
