"""What the inspector says of an imported tree's nodes."""

import json
import re

import numpy as np
import pytest

from explorer.explain.competitors import competitors
from explorer.render.exports.page_panels import NodePanels
from explorer.render.panels.node_reason import node_reason
from explorer.render.panels.node_splits import NodeSplits
from explorer.render.viewer.scene import Place, Scene
from explorer.text.numbers import figure
from explorer.text.screens import NodeStyle, View
from explorer.tree.routing import rows_at
from tests.render.fitted_elsewhere import INDEX, Case, cases, fitted


def reasons(case):
    explored = case.view()._explored
    model, data = explored.model, explored.train_test.train.data
    return [
        node_reason(model, node, competitors(data, model.recipe.settings, rows_at(model.tree, data.X, node)))
        for node in np.flatnonzero(model.tree.asks)
    ]


def scene_of(case, **place):
    explored = case.view()._explored
    return Scene.of(explored.model, explored.train_test).payload(Place(**place))


@cases(("tree",), rows=("all",))
def test_on_its_own_rows_scikit_learns_tree_makes_our_best_splits(case):
    assert all("is also the best by our search" in reason for reason in reasons(case))


@pytest.mark.parametrize(("kind", "why"), [("forest", "only some of the columns"), ("xgboost", "earlier trees left")])
def test_a_lesser_split_is_called_so_with_both_gains_and_a_reason(kind, why):
    lesser = [reason for reason in reasons(Case(kind, "classes", "all")) if "is not the best" in reason]
    assert any(why in reason for reason in lesser)
    for reason in lesser:
        made, best = map(float, re.search(r"of (\d[\d.e-]*), against (\d[\d.e-]*)", reason).groups())
        assert made <= best


def test_the_sums_are_of_the_split_that_the_model_made():
    case = Case("lightgbm", "classes", "all")
    _, X, y = fitted(case.kind, case.task)
    root = case.model.booster_.dump_model()["tree_info"][INDEX]["tree_structure"]
    values = X.iloc[:, root["split_feature"]]
    if root["decision_type"] == "==":
        goes_left = values.cat.codes.isin(map(int, root["threshold"].split("||")))
    else:
        goes_left = (values <= root["threshold"]) | (values.isna() & root["default_left"])

    def gini(labels):
        return 2 * labels.mean() * (1 - labels.mean())

    gain = gini(y) - sum(len(part) * gini(part) for _, part in y.groupby(goes_left)) / len(y)
    explored = case.view()._explored
    panel = NodePanels(explored.model, explored.train_test.train.data, [0], with_rows=True).payload["nodes"][0]
    sums = next(column["sums"] for column in panel["columns"] if column["feature"] == panel["first"])
    assert f"= {figure(gain)}" in sums
    assert f"of {figure(gain)}" in panel["asSplit"]["reason"]


@cases(rows=("few",))
@pytest.mark.parametrize("style", NodeStyle)
def test_nodes_that_no_given_row_reaches_are_drawn(case, style):
    scene = scene_of(case, view=View.DIAGRAM, style=style)
    json.dumps(scene, allow_nan=False)
    assert len(scene["nodes"]) == len(case.view()._explored.model.grown)
    assert any(card.get("isEmpty") for card in scene["nodes"])


def test_without_rows_a_card_has_xgboosts_own_cover_and_gain():
    case = Case("xgboost", "classes", "none")
    stored = case.model.get_booster().trees_to_dataframe().query(f"Tree == {INDEX}").iloc[0]
    root = scene_of(case)["nodes"][0]
    figures = {name: float(value) for name, value, _ in (*root["figures"], *root["gains"])}
    assert set(figures) == {"cover", "contribution", "gain"}
    assert (figures["cover"], figures["gain"]) == pytest.approx((stored.Cover, stored.Gain), rel=1e-3)


def test_the_note_on_the_models_split_never_lies_over_a_bar_shorter_than_itself():
    explored = Case("forest", "classes", "all").view()._explored
    model, data = explored.model, explored.train_test.train.data
    searched = (NodeSplits.search(model, data, node) for node in np.flatnonzero(model.tree.asks))
    rankings = "".join(splits.ranking_html(splits.chosen(None)) for splits in searched if splits.choices)
    noted = re.findall(r'class="length( short)?"><span style="width:(\d+)%"></span><small>the model', rankings)
    assert {bool(is_beside) for is_beside, width in noted if int(width) < 50} == {True}
    assert {bool(is_beside) for is_beside, width in noted if int(width) > 60} == {False}
