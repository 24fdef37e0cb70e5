"""Learn's Forest panels under AppTest: of a forest grown here, and of an imported ensemble."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from explorer.builder.forest import ForestSettings, grow_forest
from explorer.lessons.cues import fit_steps
from explorer.lessons.lesson import built_in
from explorer.lessons.placeholders import figure_for
from explorer.lessons.served import SERVED
from explorer.pipeline.file_to_tree import follow_recipe, validate
from explorer.text.screens import LearnPanel
from explorer.ui.tabs.learn.forest import growing
from explorer.ui.tabs.learn.forest.choices import ForestState
from explorer.ui.tabs.learn.forest.panels import OF_ANY_ENSEMBLE, OF_OWN_FOREST
from tests.evaluate.votes import out_of_bag
from tests.render.fitted_elsewhere import INDEX, KINDS, Case, cases, fitted
from tests.render.test_ensemble_panels import words
from tests.ui.screen import Screen
from tests.ui.test_learn_tab import ODD, Learn


def drawn(screen, name):
    [component] = (each for each in screen.app.get("bidi_component") if each.proto.component_name == name)
    return json.loads(component.proto.json)


def panel(screen):
    return words(drawn(screen, "tree_buttons")["markup"])


def traces(screen):
    return json.loads(drawn(screen, "tree_chart")["figure"])["data"]


def said(screen):
    return words(Screen.text.fget(screen))


@pytest.mark.parametrize(("sample", "error"), [("iris", lambda loss: loss), ("diabetes_progression", np.sqrt)])
def test_the_curve_is_the_out_of_bag_error_and_the_trees_line_is_cross_validated(sample, error):
    screen = Learn(LearnPanel.FOREST, sample, trees="12", bagging="1", max_depth="2", prune="none")
    fit = follow_recipe(screen.state.job.source, screen.recipe)
    forest = grow_forest(fit.train_test.train.data, screen.recipe.settings, ForestSettings(12, bagging=True))
    together, alone, _, single = (trace["y"] for trace in traces(screen))
    assert together == pytest.approx(error(out_of_bag(forest).losses))
    assert alone == pytest.approx(error(out_of_bag(forest).member_losses))
    assert single[0] == pytest.approx(error(validate(fit.model, fit.train_test).losses[0]))


def test_a_hand_made_tree_is_scored_on_held_out_rows_or_not_at_all():
    by_hand = Learn(LearnPanel.BY_HAND, "iris", trees="5", holdout="0.25").split_on("petal_width_cm")
    assert re.search(
        r"Your tree of 2 leaves has [\d.]+% on the \d+ held-out rows", said(by_hand.open(LearnPanel.FOREST))
    )
    assert "Your tree" not in said(Learn(LearnPanel.BY_HAND).split_on("age").open(LearnPanel.FOREST))


def test_a_table_of_counts_is_not_called_a_fair_test():
    lines = [f"{a},{b},{y},{3 + 5 * (a == y)}" for a in "pq" for b in "uvw" for y in "pq"]
    screen = Learn(LearnPanel.FOREST, trees="5").upload("counts.csv", "\n".join(["a,b,y,n", *lines]))
    screen.state.change(selection=replace(screen.recipe.selection, target="y", task=None, weight="n"))
    assert "these errors are too high" in screen.run().said("warning")
    assert "fair test" not in screen.said("caption")


def test_a_link_holds_the_forest_and_its_open_tree():
    screen = Learn(LearnPanel.FOREST_TREE, "iris", trees="9", member="8").press("Next tree")
    assert screen.button("Next tree").disabled
    assert [screen.app.query_params[name] for name in ("trees", "member")] in (["9", "9"], [["9"], ["9"]])
    assert screen.set("forest_trees", "4").app.text_input(key="forest_tree_number").value == "4"
    assert "most allowed is 1000" in screen.set("forest_trees", "5000").said("warning")
    assert Learn(LearnPanel.FOREST_TREE, trees="0", member="x").state.of(ForestState).n_trees == 1


def test_a_members_sample_is_listed_with_the_times_that_each_row_was_drawn():
    screen = Learn(LearnPanel.FOREST_TREE, trees="3", member="2")
    assert "This split was offered" in said(screen)
    screen.state.of(ForestState).shows_sample = True
    times = screen.run().app.dataframe[0].value["times drawn"]
    assert times.tolist() == np.bincount(ForestSettings().rows_of(1, 15), minlength=15).tolist()
    assert f"which left {(times == 0).sum()} out of bag" in said(screen)


def test_only_a_training_row_as_it_is_has_an_out_of_bag_answer():
    screen = Learn(LearnPanel.FOREST_CASE, "iris", trees="20")
    assert "A held-out row" in said(screen)
    assert "out-of-bag" not in panel(screen)
    assert "out-of-bag answer: setosa" in panel(screen.set("case_row", "1"))
    assert "out-of-bag" not in panel(screen.set("case numeric petal_width_cm", "2"))


def test_one_tree_has_few_shades_and_many_trees_have_many():
    def shades():
        return len(np.unique(np.round(traces(screen)[0]["z"], 6)))

    screen = Learn(LearnPanel.FOREST_REGIONS, "iris", trees="20")
    assert shades() > 10
    assert "hard edges" in said(screen.press("Play"))
    assert shades() <= 5  # one for each class, and for a leaf whose rows are alike but for their class
    assert "fewer" in Learn(LearnPanel.FOREST_REGIONS, trees="3").said("info")


def test_a_costly_forest_waits_to_be_asked_for(monkeypatch):
    monkeypatch.setattr(growing, "is_costly", lambda *_: True)
    screen = Learn(LearnPanel.FOREST, trees="6")
    assert "With 6 trees" not in said(screen)
    assert "With 6 trees" in said(screen.press("Grow 6 trees"))


def test_names_that_look_like_markup_are_shown_literally():
    screen = Learn(LearnPanel.FOREST_TREE, trees="5").upload("odd.csv", ODD)
    assert "<b>x</b>" in screen.text
    assert "<b>x</b>" in panel(screen.open(LearnPanel.FOREST_COLUMNS))
    assert "<s>b</s>" in panel(screen.open(LearnPanel.FOREST_CASE))


def test_the_lessons_figures_are_those_on_its_screens():
    steps = fit_steps(built_in()["9-forest.toml"])

    def figure(name):
        return str(figure_for(name, steps, 0))

    def step(number):
        return Screen(lesson="9-forest", step=str(number))

    assert f"which left {figure('left_out@2')} out of bag" in said(step(2))
    assert f"answers {figure('forest_answer@3')}, for which {figure('votes@3')} of 100" in panel(step(3))
    assert f"{figure('first_column@5')} is the first split of {figure('first_count@5')} of" in panel(step(5))
    errors = [figure(f"{name}_error@7") for name in ("out_of_bag", "member", "cross_validated")]
    assert "error is {}. One alone has {} on average.".format(*errors) in (last := said(step(7)))
    assert f"has {errors[2]}, cross-validated" in last


def imported(monkeypatch, case, learn):
    monkeypatch.setattr(SERVED, "opened", {"model": case.view()._explored})
    return Learn(learn, table="model")


@cases(KINDS[1:], ("all", "few", "none"))
def test_an_imported_ensemble_has_the_same_panels_but_grows_nothing(monkeypatch, case):
    screen = imported(monkeypatch, case, LearnPanel.FOREST)
    assert screen.state.tabs.learn is LearnPanel.FOREST_TREE
    assert screen.press("Next tree").state.job.given.index == INDEX + 1
    for name in OF_ANY_ENSEMBLE:
        assert not screen.open(name).said("error")
        assert "forest_trees" not in [field.key for field in screen.app.text_input]
    assert np.ptp(traces(screen)[0]["z"]) > 0
    assert "of 5 trees" in panel(screen.open(LearnPanel.FOREST_COLUMNS))


@pytest.mark.parametrize("kind", KINDS[1:])
def test_without_rows_a_typed_case_gets_the_models_own_answer(monkeypatch, kind):
    screen = imported(monkeypatch, Case(kind, "numbers", "none"), LearnPanel.FOREST_CASE)
    model, X, _ = fitted(kind, "numbers")
    row = X.dropna()[:1]
    for field in screen.app.text_input:
        if (name := field.key.removeprefix("case numeric ")) in row:
            screen.set(field.key, repr(float(row[name].iloc[0])))
    if "plan" in row:
        screen.set("case categorical plan", row.plan.iloc[0])
    assert float(re.search(r"answers (\d+\.?\d+)", panel(screen))[1]) == pytest.approx(model.predict(row)[0], 1e-3)


@pytest.mark.parametrize("link", [{"weight": "sepal_width_cm"}, {"balance": "true", "criterion": "c4.5"}])
def test_weights_and_other_algorithms_leave_every_panel_working(link):
    screen = Learn(LearnPanel.FOREST, "iris", trees="5", **link)
    assert "settings do not work" not in screen.said("warning")
    assert [screen.open(name).said("error") for name in OF_OWN_FOREST] == [""] * 5
