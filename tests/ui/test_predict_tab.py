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


def typed(screen, key, text):
    screen.app.text_input(key=key).set_value(text)
    return screen.run()


def fields(screen):
    widgets = (*screen.app.selectbox, *screen.app.text_input)
    return {widget.key.split(" ", 2)[2]: widget.value for widget in widgets if widget.key.startswith("case ")}


@pytest.fixture
def screen():
    return predicting(Screen())


def test_it_opens_on_a_held_out_row_with_only_the_columns_asked_and_its_path_lit(screen):
    assert fields(screen) == {"flipper_length_mm": "198", "bill_length_mm": "34.6", "island": "Torgersen"}
    assert "A held-out row, really Adelie: ✓ right" in screen.said("markdown")
    assert "flipper_length_mm is 198, which is ≤ 206.5" in text(screen)
    assert screen.viewer["lit"] == [0, 1, 3]


def test_trying_a_suggestion_gives_its_answer_and_can_be_undone(screen):
    assert "With flipper_length_mm > 206.5 (say 207), it would be Chinstrap" in text(screen)
    assert "Predicted speciesChinstrap" in text(press(screen, "Try it"))
    assert fields(screen)["flipper_length_mm"] == "207"
    assert fields(press(screen, "Undo changes"))["flipper_length_mm"] == "198"


def test_a_row_fills_the_form_missing_values_included(screen):
    assert fields(typed(screen, "case_row", "4")) == {
        "flipper_length_mm": "",
        "bill_length_mm": "",
        "island": "Torgersen",
    }
    assert "flipper_length_mm is missing, so it goes as such rows did in training" in text(screen)


def test_a_typed_case_outlasts_another_criterion_but_not_another_table(screen):
    typed(screen, FLIPPER, "230").set("criterion", "id3")
    assert fields(screen)["flipper_length_mm"] == "230"
    assert None not in fields(screen.set("table", "play_tennis")).values()


def test_a_number_takes_either_decimal_mark_and_a_doubtful_one_changes_nothing(screen):
    assert "bill_length_mm is 39.5," in text(typed(screen, BILL, "39,5"))
    for entry, message in (("1,000", "Write 1000 or 1.000"), ("abc", "'abc' is not a number")):
        assert fields(typed(screen, BILL, entry))["bill_length_mm"] == "39.5"
        assert message in screen.said("warning")
        assert "“bill_length_mm” is not changed" in screen.said("warning")


def test_a_row_is_reached_by_its_number_or_a_step_and_no_other_number_is_taken(screen):
    assert fields(press(typed(screen, "case_row", "1"), "Next row"))["flipper_length_mm"] == "186"
    for entry, message in (("2,5", "not a whole number"), ("0", "least allowed is 1"), ("1,000", "allowed is 344")):
        assert message in typed(screen, "case_row", entry).said("warning")
        assert screen.app.text_input(key="case_row").value == "2"


def test_only_a_value_far_outside_the_training_rows_gets_a_note(screen):
    assert "far outside" not in typed(screen, BILL, "61").said("info")
    note = typed(screen, BILL, "395").said("info")
    assert re.search(r"is 395, far outside .* to (\S+)\. The tree treats it like \1", note)


def test_an_empty_field_is_not_worded_like_the_category_unknown():
    screen = predicting(Screen().upload("bank.csv", "contact,y\n" + "unknown,no\nphone,yes\n" * 3))
    box = screen.app.selectbox(key="case categorical contact")
    assert (box.placeholder, box.options) == ("missing", ["“unknown”", "phone"])
    assert "contact is “unknown”" in text(screen)
    assert "contact is missing" in text(press(screen, "Clear all"))


def test_a_column_that_the_tree_ignores_can_be_brought_in(screen):
    assert fields(screen.set("case_added", ["sex"]))["sex"] == "male"


def test_a_missing_value_follows_every_branch_where_the_criterion_does_so():
    screen = predicting(Screen(sample="play_tennis").set("criterion", "id3"))
    shown = text(press(screen, "Clear all"))
    assert f"yes{9 / 14:.1%}" in shown
    assert "missing, so each branch is followed" in shown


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
    assert set(fields(screen).values()) == {None, ""}
    assert "Predicted speciesAdelie" in text(typed(typed(screen, FLIPPER, "190"), BILL, "35"))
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
    screen = typed(predicting(Screen().upload("dated.csv", DATED).set("target", "state")), "case_row", "5")
    assert fields(screen) == {"day": "2024-05-01"}
