"""Held-out rows, pruning by them, ties and empty branches, from the sidebar and the inspector."""

import numpy as np
import pytest

from explorer.text.screens import EvaluatePanel, ExplorePanel, LearnPanel, Tab
from explorer.tree.address import address
from explorer.ui.settings.held_out import Way
from tests.ui.screen import Screen

ROWS = "4,5,8,9,11,12,13"
ZHOU = {"sample": "watermelon", "criterion": "id3", "validation_rows": ROWS, "prefer": "脐部"}
MARKED = "x,part,colour,y\n" + "".join(
    f"{i % 7},{'train' if i % 4 else 'test'},{'red' if i % 3 else 'blue'},{'ab'[i % 7 > 3]}\n" for i in range(24)
)


def recipe(screen):
    return screen.state.job.recipe


def press(screen, label):
    next(button for button in screen.app.button if button.label == label).click()
    return screen.run()


def test_the_sidebar_has_four_closed_groups():
    assert [group.proto.expanded for group in Screen().app.sidebar.expander] == [False] * 4


def test_zhous_section_can_be_set_up_from_the_first_screen():
    screen = Screen(sample="watermelon").set("criterion", "id3").set("held_out_way", Way.NUMBERS)
    screen.set("validation_rows", "4 5 8 9 11-13")
    assert "色泽 ties with 脐部" in screen.text
    press(screen, "脐部")
    assert "wins as the preferred column" in screen.text
    assert (screen.leaves, screen.app.multiselect(key="prefer").value) == (8, ["脐部"])
    assert screen.set("empty_branches", True).leaves == 11
    assert screen.set("prune", "pre").leaves == 3
    assert screen.set("prune", "reduced-error").leaves == 7
    assert "71.4%" in screen.figures.values()
    assert screen.set("prune_ties", True).leaves == 3
    assert recipe(press(screen, "色泽")).settings.prefer == ()


def test_rows_that_cannot_be_held_out_are_refused_and_the_old_ones_stay():
    screen = Screen(**ZHOU)
    for typed, refusal in (("4, 18", "no row 18"), ("1-17", "none is left"), ("four", "no row number")):
        assert refusal in screen.set("validation_rows", typed).said("warning") + screen.said("error")
        assert recipe(screen).validation_rows == (4, 5, 8, 9, 11, 12, 13)


def test_chosen_rows_come_back_after_another_way_or_all_rows_were_tried():
    screen = Screen(**ZHOU)
    rows = recipe(screen).validation_rows
    assert recipe(screen.set("held_out_way", Way.RANDOM)).held_out == (0.25, 0, (), None)
    assert recipe(screen.set("held_out_way", Way.NUMBERS)).held_out == (0, 0, rows, None)
    assert not recipe(screen.set("textbook", True)).holds_rows_out
    assert recipe(screen.set("textbook", False)).validation_rows == rows


def test_a_pruner_that_needs_held_out_rows_gets_some_and_goes_with_them():
    screen = Screen(sample="watermelon").set("prune", "pre")
    assert (recipe(screen).holdout, screen.said("error")) == (0.25, "")
    screen.set("holdout", 0)
    assert (recipe(screen).pruning.method, screen.said("error")) == ("none", "")


def test_another_criterion_or_target_keeps_the_rows_and_their_pruner():
    screen = Screen(**ZHOU, prune="reduced-error", alpha="0.5").set("criterion", "c4.5").set("target", "触感")
    now = recipe(screen)
    assert (len(now.validation_rows), now.pruning.method, now.pruning.alpha) == (7, "reduced-error", 0)
    assert not screen.said("error")


def test_another_target_drops_what_named_the_old_ones_classes():
    named = {"positive": "是", "class_weight": '[["是",2]]', "error_cost": '[["是","否",3]]', "cv_metric": "auc"}
    screen = Screen(sample="watermelon", **named).set("criterion", "id3")
    assert (recipe(screen).positive, len(recipe(screen).settings.error_cost)) == ("是", 1)
    now = recipe(screen.set("target", "触感"))
    assert (now.positive, now.settings.class_weight, now.settings.error_cost) == (None, (), ())
    assert (now.pruning.cv_metric, screen.said("error")) == (None, "")


def test_a_column_marks_the_held_out_rows_until_it_becomes_the_target():
    screen = Screen().upload("marked.csv", MARKED).set("target", "y").set("held_out_way", Way.COLUMN)
    assert recipe(screen.set("validation_column", "part")).validation_column == ("part", "test")
    assert "part" not in screen.app.multiselect(key="left_out").options
    assert recipe(screen.set("validation_value", "train")).validation_column == ("part", "train")
    assert (recipe(screen.set("target", "part")).validation_column, screen.said("error")) == (None, "")


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("prune", ["none", "reduced-error"])
def test_every_screen_can_be_opened_on_an_empty_leaf(prune):
    screen = Screen(**ZHOU, empty_branches="true", prune=prune)
    tree, tabs = screen.state.looked_at, screen.state.tabs
    screen.state.selected = address(tree, int(np.flatnonzero(tree.is_empty)[0]))
    assert "It is an empty branch" in screen.run().text
    bars = (
        (Tab.EXPLORE, "detail", ExplorePanel),
        (Tab.EVALUATE, "evaluate", EvaluatePanel),
        (Tab.LEARN, "learn", LearnPanel),
    )
    for tab, bar, panels in bars:
        for panel in panels:
            tabs.tab = tab
            setattr(tabs, bar, panel)
            assert (panel, screen.run().said("error"), "nan" in screen.text.split()) == (panel, "", False)
    for tabs.tab in Tab:
        assert not screen.run().said("error")


@pytest.mark.parametrize(
    ("link", "is_shown"),
    [({"prune": "none"}, True), ({"prune": "pre"}, False), ({"prune": "pre", "alpha": "0.5"}, True)],
)
def test_alphas_settings_wait_while_only_the_held_out_rows_prune(link, is_shown):
    keys = {box.key for box in Screen(**ZHOU, **link).app.selectbox}
    assert ("cv_metric" in keys, "cost" in keys) == (is_shown, is_shown)
