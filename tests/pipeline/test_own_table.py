"""A saved tree finds its rows in its own file, whatever the reader would guess today."""

import json
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from explorer.data.table import parse_table
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.own_table import own_recipe, own_rows
from explorer.pipeline.persistence.saved_tree import load, save
from explorer.pipeline.scoring import score
from explorer.pipeline.source_file import Source
from tests.ui.screen import Screen

FIXTURES = Path(__file__).parents[1] / "fixtures"
READ_OTHERWISE = pytest.mark.parametrize("name", ["v1_workbook", "v1_other_guesses"])


def opened(name):
    """A fixture's model, and the bytes of the file that it was grown on."""
    model = load((FIXTURES / f"{name}.tree.json").read_bytes())
    return model, (FIXTURES / model.source_name).read_bytes()


@READ_OTHERWISE
@pytest.mark.parametrize("is_saved_again", [False, True])
def test_a_version_1_tree_scores_its_own_file_as_it_did(name, is_saved_again):
    model, raw = opened(name)
    model = load(save(model).encode()) if is_saved_again else model
    expected = pd.read_csv(FIXTURES / f"{name}.expected.csv", dtype=str)
    assert score(model, raw).frame["prediction"].tolist() == expected["prediction"].tolist()


def test_only_a_version_1_tree_with_decimals_for_classes_is_given_its_task():
    assert opened("v1_other_guesses")[0].recipe.selection.task == "classification"
    assert opened("v1_blends")[0].recipe.selection.task is None
    assert json.loads(save(opened("v1_blends")[0]))["format_version"] == 2


def test_the_recipe_overrides_each_guess_that_has_changed_and_grows_the_same_tree():
    model, raw = opened("v1_other_guesses")
    recipe = own_recipe(model, partial(parse_table, raw))
    assert (recipe.reading.skip_last, recipe.selection.include) == (0, ("Zeitstempel",))
    again = follow_recipe(Source(model.source_name, raw), recipe).model
    assert json.loads(save(again))["tree"] == json.loads(save(model))["tree"]


def test_cells_that_were_missing_to_the_tree_are_missing_among_its_rows():
    model, raw = opened("v1_workbook")
    recipe = own_recipe(model, partial(parse_table, raw))
    assert recipe.reading.kinds == (("month", "categorical"),)
    rows = own_rows(model, parse_table(raw, recipe.reading), recipe).train.data
    assert pd.isna(rows.X[:, 2]).sum() == 6


def test_rows_skipped_at_the_end_stay_skipped():
    model, raw = opened("v2_skip_last")
    assert model.recipe.reading.skip_last == 3
    assert len(score(model, raw).frame) == 45


def test_other_rows_are_not_the_trees_own():
    model, raw = opened("v1_blends")
    half = b"\n".join(raw.splitlines()[:25])
    assert own_recipe(model, partial(parse_table, half), is_same_file=False) is None


@READ_OTHERWISE
@pytest.mark.parametrize("is_table_first", [False, True])
def test_the_app_opens_a_version_1_tree_with_its_rows(name, is_table_first):
    model, raw = opened(name)
    files = [("tree.json", (FIXTURES / f"{name}.tree.json").read_bytes()), (model.source_name, raw)]
    screen = Screen()
    for file in files[:: -1 if is_table_first else 1]:
        screen.upload(*file)
    job = screen.state.job
    assert (job.source.name, job.saved.source_name, screen.said("error")) == (model.source_name,) * 2 + ("",)
    assert screen.leaves == model.tree.n_leaves
