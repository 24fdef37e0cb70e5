import html
import re
from dataclasses import replace

import pytest

from explorer.pipeline.persistence.saved_tree import save
from explorer.text.screens import PredictPanel, Tab
from tests.render.trees import sample
from tests.ui.screen import Screen

FLIPPER, BILL = "case numeric flipper_length_mm", "case numeric bill_length_mm"
DATED = "day,state\n2024-01-01,old\n2024-02-01,old\n2024-03-01,new\n2024-04-01,new\n2024-05-01,\n"


def predicting(screen):
    screen.state.open(Tab.PREDICT)
    return screen.run()


def text(screen):
    return html.unescape(re.sub("<[^>]*>", "", " ".join(element.proto.body for element in screen.app.get("html"))))


def press(screen, label):
    next(button for button in screen.app.button if button.label == label).click()
    return screen.run()


def fields(screen):
    widgets = (*screen.app.number_input, *screen.app.selectbox, *screen.app.text_input)
    return {widget.key.split(" ", 2)[2]: widget.value for widget in widgets if widget.key.startswith("case ")}


@pytest.fixture
def screen():
    return predicting(Screen())


def test_it_opens_on_a_held_out_row_with_only_the_columns_asked_and_its_path_lit(screen):
    assert fields(screen) == {"flipper_length_mm": 198, "bill_length_mm": 34.6, "island": "Torgersen"}
    assert "A held-out row, really Adelie: ✓ right" in screen.said("markdown")
    assert "flipper_length_mm is 198, which is ≤ 206.5" in text(screen)
    assert screen.viewer["lit"] == [0, 1, 3]


def test_trying_a_suggestion_gives_its_answer_and_can_be_undone(screen):
    assert "With flipper_length_mm > 206.5 (say 207), it would be Chinstrap" in text(screen)
    assert "Predicted speciesChinstrap" in text(press(screen, "Try it"))
    assert fields(screen)["flipper_length_mm"] == 207
    assert fields(press(screen, "Undo changes"))["flipper_length_mm"] == 198


def test_a_row_fills_the_form_missing_values_included(screen):
    assert fields(screen.set("case_row", 4)) == {
        "flipper_length_mm": None,
        "bill_length_mm": None,
        "island": "Torgersen",
    }
    assert "flipper_length_mm is unknown, so it goes as such rows did in training" in text(screen)


def test_a_typed_case_outlasts_another_criterion_but_not_another_table(screen):
    screen.set(FLIPPER, 230.0).set("criterion", "id3")
    assert fields(screen)["flipper_length_mm"] == 230
    assert None not in fields(screen.set("table", "play_tennis")).values()


def test_a_column_that_the_tree_ignores_can_be_brought_in(screen):
    assert fields(screen.set("case_added", ["sex"]))["sex"] == "male"


def test_an_unknown_value_follows_every_branch_where_the_criterion_does_so():
    screen = predicting(Screen(sample="play_tennis").set("criterion", "id3"))
    shown = text(press(screen, "Clear all"))
    assert f"yes{9 / 14:.1%}" in shown
    assert "unknown, so each branch is followed" in shown


def test_a_regression_tree_says_when_nothing_is_lower():
    screen = predicting(Screen(sample="diabetes_progression"))
    assert "it would be higher" in text(screen)
    assert "No change makes it lower" in screen.said("caption")


def test_one_leaf_gives_its_answer_without_a_form(screen):
    screen.set("max_depth", 0)
    assert fields(screen) == {}
    assert "every case gets the same answer" in text(screen)


def test_a_saved_tree_predicts_without_its_table():
    model = replace(sample("penguins").model, source_digest="0" * 64)
    screen = predicting(Screen().upload("tree.json", save(model)))
    assert set(fields(screen).values()) == {None}
    assert "Predicted speciesAdelie" in text(screen.set(FLIPPER, 190.0).set(BILL, 35.0))
    assert "Predicted speciesAdelie" not in text(press(screen, "Try it"))


def test_a_date_is_typed_in_any_usual_spelling_and_a_bad_one_is_refused():
    screen = predicting(Screen().upload("dated.csv", DATED).set("target", "state"))
    screen.app.text_input(key="case date day").set_value("5 March 2024")
    assert fields(screen.run()) == {"day": "2024-03-05"}
    assert "Predicted statenew" in text(screen)
    screen.app.text_input(key="case date day").set_value("soon")
    assert "'soon' is not a date" in screen.run().said("warning")


def test_scoring_a_file_is_the_other_view(screen):
    screen.state.tabs.predict = PredictPanel.SCORE_FILE
    assert "with each row's prediction added" in screen.run().said("caption")
    assert fields(screen) == {}


def test_a_row_without_a_target_can_be_predicted():
    screen = predicting(Screen().upload("dated.csv", DATED).set("target", "state")).set("case_row", 5)
    assert fields(screen) == {"day": "2024-05-01"}
