import html
import json
import re
from dataclasses import replace

import numpy as np
import pytest

from explorer.builder.growth.manual import Move
from explorer.data.samples import SAMPLES
from explorer.pipeline.persistence.saved_tree import save
from explorer.text.screens import EvaluatePanel, Tab
from explorer.ui.tabs.evaluate import decision_regions_panel, importance_panel
from explorer.ui.tabs.evaluate.decision_regions_panel import OtherColumns
from tests.render.trees import as_csv, sample
from tests.ui.screen import Screen

PENGUINS = SAMPLES["penguins"].read().decode().splitlines()


def look(screen, view):
    screen.state.tabs.tab, screen.state.tabs.evaluate = Tab.EVALUATE, view
    return screen.run()


def text(screen):
    return " ".join(
        html.unescape(re.sub("<[^>]*>", " ", " ".join(e.proto.body for e in screen.app.get("html")))).split()
    )


def figure(screen):
    return json.loads(screen.viewer["figure"])


def give_test_file(screen, lines):
    screen.app.file_uploader(key="test_upload").set_value(("later.csv", "\n".join(lines).encode(), "text/csv"))
    return screen.run()


def press(screen, label):
    next(button for button in screen.app.button if button.label == label).click()
    return screen.run()


def test_the_scores_are_the_explore_tabs_and_each_names_its_rows():
    screen = Screen()
    figures = screen.figures
    shown = text(look(screen, EvaluatePanel.SCORES))
    assert re.search(rf"Held-out {figures['on 86 held-out rows']} accuracy \S+ balanced accuracy 86 held-out", shown)
    assert f"Training {figures['accuracy on 258 training rows']} accuracy" in shown
    assert f"Always guessing {38 / 86:.1%} accuracy 33.3% balanced accuracy “Adelie” for 86 held-out rows" in shown
    assert "258 training rows, in 10 folds" in shown


def test_without_held_out_rows_it_says_so_and_judges_the_training_rows():
    screen = look(Screen(sample="play_tennis"), EvaluatePanel.SCORES)
    assert "No rows are held out" in text(screen)
    assert "on the 14 training rows" in screen.said("markdown")


def test_a_hand_made_tree_is_not_cross_validated():
    screen = Screen(sample="play_tennis")
    screen.state.change(moves=(Move((), "leaf"),))
    assert "A hand-made tree cannot be cross-validated" in text(look(screen, EvaluatePanel.SCORES))
    assert "one leaf" in look(screen, EvaluatePanel.IMPORTANCE).said("info")


def test_a_costly_tree_is_cross_validated_only_after_a_click(monkeypatch):
    monkeypatch.setattr("explorer.pipeline.cost.QUICK", 1000)
    screen = look(Screen().upload("mine.csv", "\n".join(PENGUINS)), EvaluatePanel.SCORES)
    assert "waits for a click" in text(screen)
    assert "in 10 folds" in text(press(screen, "Cross-validate"))


def test_with_balanced_classes_importance_goes_by_balanced_accuracy():
    screen = look(Screen(sample="german_credit"), EvaluatePanel.SCORES).set("balance", True)
    assert screen.state.job.recipe.settings.balance
    charts = look(screen, EvaluatePanel.IMPORTANCE).app.get("bidi_component")
    assert any("balanced accuracy lost" in chart.proto.json for chart in charts)


def test_a_cell_lists_its_rows_and_leads_to_its_leaf():
    screen = look(Screen(), EvaluatePanel.CONFUSION_MATRIX)
    rows = screen.set("cell_listed", (1, 1)).app.dataframe[0].value
    assert screen.app.selectbox(key="cell_listed").proto.raw_value.startswith("Gentoo, r")
    assert str(len(rows)) == figure(screen)["data"][0]["text"][1][1] != "0"
    assert set(rows["species"]) == set(rows["predicted"]) == {"Gentoo"}
    press(screen, "Show in Explore")
    assert (screen.state.tabs.tab, screen.state.selected[0]) == (Tab.EXPLORE, 1)


def test_the_positive_class_starts_as_the_rarest_and_can_be_changed():
    screen = look(Screen(sample="titanic"), EvaluatePanel.ROC_CURVE)
    rare, common = screen.app.selectbox(key="positive").value, "no"
    own = figure(screen)["data"][1]
    other = figure(screen.set("positive", common))["data"][1]
    assert rare == "yes"
    assert (other["x"][0], other["y"][0]) == pytest.approx((1 - own["y"][0], 1 - own["x"][0]))


def test_a_second_file_takes_the_place_of_the_held_out_rows_until_it_is_removed():
    screen = give_test_file(
        look(Screen(), EvaluatePanel.SCORES), [*PENGUINS[:4], PENGUINS[1].replace("Adelie", "Emperor")]
    )
    assert "Test 75.0% accuracy 50.0% balanced accuracy 4 test rows" in text(screen)
    assert "(a new class) 1 – 0.0%" in text(screen)
    assert "'Emperor'" in screen.said("warning")
    for view in EvaluatePanel:
        labels = " ".join(box.label for box in look(screen, view).app.selectbox)
        assert "4 test rows" in labels + " ".join(map(screen.said, ("markdown", "caption", "info"))) + text(screen)
    assert "344 training rows" in text(look(press(screen, "Train on them too"), EvaluatePanel.SCORES))
    assert "test rows" not in text(press(screen, "Remove the test file"))


def test_a_test_file_that_does_not_fit_is_refused_with_the_reason():
    screen = give_test_file(look(Screen(), EvaluatePanel.SCORES), ["island,wings", "Dream,2", "Biscoe,2"])
    assert "later.csv cannot be the test file. The file lacks the columns" in screen.said("warning")
    assert screen.state.job.test is None


def test_a_refused_test_file_gets_the_controls_that_its_refusal_advises():
    screen = look(Screen().upload("mine.csv", "size,day,kind\n1,2,x\n3,4,y\n1,4,y\n"), EvaluatePanel.SCORES)
    give_test_file(screen, ["a,b", "1,2", "3,4", "5,6", "size,day,kind", "5,6,x", "7,8"])
    assert "choose another separator or header line" in screen.said("warning")
    assert {"test_encoding", "test_separator"} <= {box.key for box in screen.app.selectbox}
    assert "1 test row" in text(screen.set("test_header_row", 5))
    assert "cannot be the test file" not in screen.said("warning")


def test_a_test_file_that_repeats_training_rows_says_how_many():
    screen = give_test_file(look(Screen(), EvaluatePanel.SCORES), PENGUINS)
    assert "258 of the 344 test rows repeat a training row. This is the table" in screen.said("warning")


@pytest.mark.parametrize(("n_rows", "is_warned"), [(500, False), (None, True)])
def test_rows_that_honestly_repeat_are_warned_of_only_if_they_are_the_whole_table(n_rows, is_warned):
    screen = look(Screen(sample="titanic"), EvaluatePanel.SCORES)
    give_test_file(screen, SAMPLES["titanic"].read().decode().splitlines()[:n_rows])
    assert ("repeat a training row" in screen.said("warning")) == is_warned


def test_a_test_file_that_stops_fitting_can_still_be_removed():
    screen = Screen().set("left_out", ["sex"])
    give_test_file(look(screen, EvaluatePanel.SCORES), [PENGUINS[0].replace("sex", "other"), *PENGUINS[1:9]])
    assert "lacks the column 'sex'" in screen.set("left_out", []).said("error")
    assert not press(screen, "Remove the test file").app.error


def test_regions_say_how_the_other_columns_are_treated():
    screen = look(Screen(), EvaluatePanel.REGIONS)
    assert "asks about island, each branch counts by its share" in screen.said("markdown")
    assert "slice where island is Biscoe" in screen.set("others", OtherColumns.TYPICAL).said("markdown")
    assert "slice where island is Torgersen" in screen.set("others", OtherColumns.AS_CASE).said("markdown")
    assert "this table has none" in look(Screen(sample="play_tennis"), EvaluatePanel.REGIONS).said("info")


def test_hidden_views_compute_nothing(monkeypatch):
    monkeypatch.setattr(importance_panel, "importance", None)
    monkeypatch.setattr(decision_regions_panel, "plottable_features", None)
    assert "Held-out" in text(look(Screen(), EvaluatePanel.SCORES))


def test_a_saved_tree_without_its_table_asks_for_it():
    model = replace(sample("iris").model, source_digest="0" * 64)
    assert "needs the rows" in look(Screen().upload("tree.json", save(model)), EvaluatePanel.SCORES).said("info")


@pytest.mark.parametrize(("target", "criterion"), [("kind", "c4.5"), ("kind", "cart"), ("amount", "cart")])
def test_every_view_copes_with_many_classes_dates_and_missing_values(target, criterion):
    rng = np.random.default_rng(0)
    days = np.arange("2024-01", "2024-05", dtype="datetime64[D]")
    rows = [
        (days[i // 2], rng.choice(["", i % 7]), rng.choice(["", "a", "b"]), i / 3, f"k{i // 6}") for i in range(240)
    ]
    screen = Screen().upload("odd.csv", as_csv(["day", "n", "letter", "amount", "kind"], rows))
    screen.set("target", target).set("criterion", criterion).set("textbook", True)
    for view in EvaluatePanel:
        assert not look(screen, view).app.error
    assert figure(screen.set("across", "day"))["layout"]["xaxis"]["type"] == "date"
