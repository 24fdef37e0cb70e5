from functools import partial

import pytest

from explorer.data.samples import SAMPLES
from explorer.data.table import parse_table
from explorer.errors import InputError
from explorer.pipeline.keywords import recipe_from_keywords
from explorer.pipeline.link_parameters import recipe_in, recipe_parameters

PENGUINS, LOAN = (partial(parse_table, SAMPLES[key].read()) for key in ("penguins", "loan"))


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"criterion": "c4.5", "prune": "error-based", "alpha": 2.5, "holdout": 0.3, "seed": 7, "cost": "errors"},
        {"ignore": ["island", "a&b=c"], "max_depth": 0, "min_gain": 0.01, "balance": True, "categorical": ["sex"]},
        {"missing": [], "separator": ",", "header_row": 1, "merge_spellings": False, "task": "classification"},
        {"moves": [{"at": [], "action": "split", "column": "island", "groups": [["Dream"], ["Biscoe", "Torgersen"]]}]},
    ],
)
def test_a_link_gives_back_its_recipe(keywords):
    recipe = recipe_from_keywords({"target": "sex"} | keywords)
    assert recipe_in(recipe_parameters(recipe), PENGUINS, "species") == recipe


def test_what_a_link_leaves_unsaid_is_as_the_app_starts():
    def started(**parameters):
        recipe = recipe_in(parameters, PENGUINS, "species")
        return recipe.selection.target, recipe.holdout, recipe.pruning.method

    assert started() == ("species", 0.25, "cv")
    assert started(criterion=["c4.5"]) == ("species", 0.25, "error-based")
    assert started(alpha=["3"]) == ("species", 0.25, "none")


def test_a_link_may_name_a_column_that_only_its_reading_options_give():
    recipe = recipe_from_keywords({"header_row": 0, "target": "column 5"})
    assert recipe_in(recipe_parameters(recipe), LOAN, "approved") == recipe


def test_a_target_is_suggested_if_the_links_reading_options_lose_the_samples_own():
    recipe = recipe_in({"header_row": ["0"]}, LOAN, "approved")
    assert (recipe.reading.header_row, recipe.selection.target) == (0, "column 5")


@pytest.mark.parametrize(
    "pair", ["alpha=x", "alpha=NaN", "alpha=-1", "criterion=chaid", "max_depth=1.5", "moves=[[[", "target=no"]
)
def test_a_damaged_parameter_is_refused(pair):
    name, value = pair.split("=")
    with pytest.raises(InputError):
        recipe_in({name: [value]}, PENGUINS, "species")
