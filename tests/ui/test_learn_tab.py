"""The Learn tab under AppTest."""

import html
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from explorer.builder.growth.manual import Move
from explorer.builder.specification import Pruning
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.persistence.saved_tree import save
from explorer.text.screens import LearnPanel, Tab
from explorer.tree.split import Split
from explorer.ui.tabs.learn.side_by_side import ON_SCREEN
from explorer.ui.tabs.learn.tab import PANELS
from explorer.ui.tabs.learn.undo_history import History
from explorer.ui.tabs.learn.watch_growth import Playback, is_guess_pending
from tests.ui.screen import Screen

ORDERS = (Path(__file__).parents[1] / "fixtures" / "orders.csv").read_bytes()
NAMES = ["<b>x</b>", "**x**", "$a$", "%{x}"]
ODD = ",".join([*NAMES, "<i>y</i>"]) + "\n" + "".join(
    f"<u>{n % 3}</u>,{n % 2},_{n % 4}_,{n * 7 % 5}.5,{'*a*' if n % 3 or n % 2 else '<s>b</s>'}\n" for n in range(24)
)  # fmt: skip


class Learn(Screen):
    def __init__(self, panel, sample="loan", **link):
        super().__init__(sample=sample, tab="learn", learn=panel.value, **link)

    def open(self, panel):
        self.state.open(panel)
        return self.run()

    def button(self, label):
        return next(b for b in self.app.button if label in (b.key, re.sub(r"\u2060\\", "", b.label)))

    def press(self, *labels):
        for label in labels:
            assert not self.button(label).disabled
            self.button(label).click()
            self.run()
        return self

    def split_on(self, column):
        return self.set("hand_column", column).press("Split")

    @property
    def text(self):
        markup = " ".join(element.proto.body for element in self.app.main.get("html"))
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())

    @property
    def recipe(self):
        return self.state.job.recipe


def test_the_winner_reaches_the_browser_only_after_the_guess():
    screen = Learn(LearnPanel.WATCH, criterion="id3").set("asking", True).press("Next split")
    assert "owns_house" not in screen.text + json.dumps(screen.viewer)
    assert "0.420" not in screen.text + json.dumps(screen.viewer)
    assert screen.button("Next split").disabled
    screen.press("credit")
    assert "The room chose credit: place 2 of 4, with a gain of 0.363 against 0.420." in screen.text
    assert "owns_house" in json.dumps(screen.viewer)
    assert "has_job" not in json.dumps(screen.press("Next split").viewer)
    assert "Right: has_job" in screen.press("has_job").text


def test_a_guess_that_was_never_in_the_running_is_told_why():
    screen = Learn(LearnPanel.WATCH, criterion="c4.5").set("asking", True).press("Next split", "age")
    assert "The room chose age, which is ruled out: gain below average." in screen.text


def test_presenting_during_a_question_does_not_give_the_answer_away():
    screen = Learn(LearnPanel.WATCH).set("asking", True).press("Next split").set("presenting", True)
    assert "owns_house" not in screen.text + json.dumps(screen.viewer)


def test_the_slider_stops_at_the_first_split_that_is_still_to_be_guessed():
    def slide(step):
        screen.app.slider(key="growth_step").set_value(step)
        return screen.run().app.slider(key="growth_step").value

    screen = Learn(LearnPanel.WATCH, "play_tennis", criterion="id3").set("asking", True)
    assert (slide(3), screen.viewer["leaves"]) == (1, 1)
    assert "The later splits wait for this guess." in screen.text
    screen.press("Show the answer")
    assert (slide(3), screen.viewer["leaves"]) == (2, 3)
    assert (slide(1), slide(0), slide(3), screen.viewer["leaves"]) == (1, 0, 2, 3)
    assert "humidity" not in json.dumps(screen.viewer)


def test_a_late_click_neither_changes_a_guess_nor_answers_a_question_that_is_off_the_screen():
    playback = Playback()
    playback.restart(2, asking=True)
    playback.go(1)
    playback.answer(0)
    assert (playback.is_hidden, playback.is_pending, playback.guesses) == (False, True, {})
    playback.go(2)
    playback.answer(3)
    playback.answer(1)
    assert (playback.is_pending, playback.guesses) == (False, {2: 3})


def test_the_other_panels_wait_for_the_guess_or_for_the_teacher():
    screen = Learn(LearnPanel.WATCH, criterion="id3", split="1", ask="1").press("Previous split")
    for panel in PANELS.keys() - {LearnPanel.WATCH}:
        assert "has not guessed" in screen.open(panel).said("info")
        assert "owns_house" not in screen.text
    assert "Which column" in screen.press("Back to the question").text
    assert "owns_house" in screen.press("age").open(LearnPanel.COMPARE).text
    screen.open(LearnPanel.WATCH).press("Next split").open(LearnPanel.COMPARE)
    assert "owns_house" in screen.press("Stop asking, and show it").text


def test_no_guess_is_owed_once_a_lesson_moves_on_or_there_is_no_split():
    screen = Learn(LearnPanel.LESSONS).press("start_1-entropy.toml")
    owed = [is_guess_pending(screen.press(button).state) for button in ("Next", "Next", "Back", "Leave")]
    assert owed == [True, False, True, False]
    assert not is_guess_pending(Learn(LearnPanel.WATCH, ask="1", max_depth="0").state)


def test_play_can_be_paused_and_stepped_back():
    screen = Learn(LearnPanel.WATCH, "play_tennis", criterion="id3").press("Play", "Pause")
    assert not screen.button("Play").disabled
    assert "outlook wins" in screen.text
    assert "starts as one leaf" in screen.press("Previous split").text


def test_growth_starts_again_when_the_tree_changes():
    screen = Learn(LearnPanel.WATCH).press("Next split", "Next split")
    assert "The tree is complete: 3 leaves, 2 deep." in screen.text
    assert "starts as one leaf" in screen.set("max_depth", 1).text
    assert "no split to watch" in screen.set("max_depth", 0).text


def test_a_hand_made_split_is_not_told_as_the_winner():
    screen = Learn(LearnPanel.BY_HAND, criterion="id3").split_on("age").open(LearnPanel.WATCH).press("Next split")
    assert "The split on age was chosen by hand. The algorithm's own view: owns_house wins" in screen.text


def test_no_column_is_proposed_until_one_is_chosen():
    screen = Learn(LearnPanel.BY_HAND, "play_tennis", criterion="id3")
    assert (screen.app.selectbox(key="hand_column").value, screen.button("Split").disabled) == (None, True)


def test_the_gain_shows_before_a_split_is_made():
    screen = Learn(LearnPanel.BY_HAND, criterion="id3").set("hand_column", "credit")
    assert "gain 0.363 the algorithm's: 0.420" in screen.text
    assert screen.recipe.moves == ()


def test_categories_can_be_grouped_and_an_empty_branch_is_refused():
    screen = Learn(LearnPanel.BY_HAND).set("hand_column", "credit").set("hand_group", [])
    assert "without rows" in screen.said("warning")
    assert screen.press("Split").recipe.moves == ()
    assert "without rows" in screen.said("warning")
    screen.set("hand_group", ["fair", "excellent"]).press("Split")
    assert screen.recipe.moves == (Move((), "split", "credit", groups=(("fair", "excellent"), ("good",))),)


def test_a_threshold_can_be_typed_or_left_to_the_algorithm():
    screen = Learn(LearnPanel.BY_HAND, "iris").set("hand_column", "petal_length_cm").set("hand_threshold", "100")
    assert screen.press("Split").recipe.moves == ()
    screen.press("Its best split", "Split")
    assert screen.recipe.moves[0].threshold == 2.45
    assert "You match CART in accuracy on the 38 held-out rows." in screen.text


def test_a_button_acts_on_the_edit_that_arrives_with_its_click():
    screen = Learn(LearnPanel.BY_HAND, "iris").set("hand_column", "sepal_width_cm")
    screen.app.selectbox(key="hand_column").set_value("petal_length_cm")
    assert screen.press("Its best split").app.text_input(key="hand_threshold").value == "2.45"
    screen.app.text_input(key="hand_threshold").set_value("5,05")
    assert screen.press("Split").recipe.moves == (Move((), "split", "petal_length_cm", 5.05),)
    screen.state.go_to(())
    assert screen.press("Make it a leaf").recipe.moves == (Move((), "leaf"),)

    screen = Learn(LearnPanel.BY_HAND).set("hand_column", "credit")
    screen.app.multiselect(key="hand_group").set_value(["fair", "excellent"])
    assert screen.press("Split").recipe.moves[0].groups == (("fair", "excellent"), ("good",))


def test_with_balanced_classes_the_scores_and_verdicts_go_by_balanced_accuracy():
    # `wide` finds all 4 rare rows and 6 others; `narrow` finds 1 and no others, which plain accuracy prefers.
    table = "narrow,wide,y\n" + "a,a,rare\n" + "b,a,rare\n" * 3 + "b,a,usual\n" * 6 + "b,b,usual\n" * 30
    screen = Learn(LearnPanel.BY_HAND).upload("rare.csv", table)
    screen.state.change(settings=replace(screen.recipe.settings, balance=True, max_depth=1), holdout=0.0)
    screen.run().split_on("narrow")
    assert "balanced accuracy leaves training Yours 2 62.5% CART 2 91.7%" in screen.text
    assert "You trail CART in balanced accuracy on the 40 training rows." in screen.text
    assert "best cross-validated balanced accuracy, 91.7%." in screen.open(LearnPanel.COMPARE).text
    assert "85.0%" not in screen.text


def test_a_date_is_cut_after_a_chosen_day_or_by_whether_it_is_missing():
    screen = Learn(LearnPanel.BY_HAND).upload("orders.csv", ORDERS).set("hand_column", "placed")
    day = screen.app.date_input[0].value.replace(day=15)
    screen.app.date_input[0].set_value(day)
    assert f"≤ {day}" in screen.run().text
    screen.set("hand_missing", True).press("Split")
    assert screen.recipe.moves[0].split(screen.state.looked_at.schema) == Split(0, float("inf"))


def test_the_scoreboard_admits_when_the_algorithm_has_no_tree_of_that_size():
    screen = Learn(LearnPanel.BY_HAND, "play_tennis", criterion="id3").split_on("windy")
    assert "Yours 2 64.3% ID3 1 64.3% ID3 3 71.4% Optimal 2 71.4%" in screen.text
    assert "ID3 has no tree of your size. You trail its 3 leaves" in screen.text


def test_starting_over_brings_back_the_algorithms_pruning_and_can_be_undone():
    screen = Learn(LearnPanel.BY_HAND, "penguins", holdout="0.25", alpha="3").split_on("sex").press("Let CART finish")
    moves = screen.recipe.moves
    assert (len(moves), screen.recipe.pruning) == (2, Pruning())
    assert (screen.press("Start over").recipe.moves, screen.recipe.pruning) == ((), Pruning(alpha=3))
    assert screen.press("Undo").recipe.moves == moves
    assert screen.press("Undo").recipe.moves == moves[:1]
    assert screen.press("Redo").recipe.moves == moves


def test_a_change_of_settings_asks_before_discarding_a_hand_made_tree():
    screen = Learn(LearnPanel.BY_HAND).split_on("age").set("criterion", "id3").press("Keep my tree")
    assert (len(screen.recipe.moves), screen.recipe.settings.criterion) == (1, "cart")
    screen.set("criterion", "id3").press("Discard it")
    assert (screen.recipe.moves, screen.recipe.settings.criterion) == ((), "id3")


def test_a_saved_tree_of_the_same_settings_asks_too_and_its_moves_can_be_undone():
    screen = Learn(LearnPanel.BY_HAND).split_on("age").split_on("has_job")
    saved = save(follow_recipe(screen.state.job.source, screen.recipe).model)
    screen = Learn(LearnPanel.BY_HAND).split_on("credit").upload("tree.json", saved)
    assert [move.column for move in screen.recipe.moves] == ["credit"]
    assert [move.column for move in screen.press("Discard it").recipe.moves] == ["age", "has_job"]
    del screen.state.panels[History]
    assert [move.column for move in screen.run().press("Undo").recipe.moves] == ["age"]


def test_moves_are_made_on_the_whole_tree_while_c45_prunes_the_one_on_screen():
    screen = Learn(LearnPanel.BY_HAND, criterion="c4.5").split_on("age").set("prune", "error-based")
    assert (screen.state.looked_at.n_leaves, screen.viewer["leaves"]) == (1, 3)
    screen.state.go_to((1,))
    assert screen.run().split_on("credit").recipe.moves[-1].at == (1,)
    assert screen.recipe.pruning == Pruning()


def test_the_comparison_has_a_row_for_each_algorithm_and_the_pair_says_where_they_differ():
    screen = Learn(LearnPanel.COMPARE, "play_tennis", criterion="id3")
    assert "ID3 outlook 3 branches 5 2 100%" in screen.text
    assert screen.text.count("±") == 7
    assert "They differ at the root." in screen.open(LearnPanel.SIDE_BY_SIDE).text
    assert "never differ" in screen.set("right_tree", "gain-ratio").text


def test_stability_waits_to_be_asked():
    screen = Learn(LearnPanel.STABILITY, "xor_decoy")
    assert "resamples" not in screen.text
    assert "outside wins the root in 100 of 100 resamples." in screen.press("Resample 100 times").text


@pytest.mark.parametrize("table", ["x,y\n1,a\n", "x,y\n1,a\n2,a\n", "x,y\np,a\np,b\n", "x,y\n1,2.5\ninf,3.5\n,1.5\n"])
def test_every_panel_copes_with_a_table_that_gives_hardly_a_tree(table):
    screen = Learn(LearnPanel.LESSONS).upload("tiny.csv", table)
    assert screen.state.last_good is screen.state.job
    for panel in PANELS:
        assert screen.open(panel).text or screen.said("error")


def test_names_that_look_like_markup_are_shown_literally():
    screen = Learn(LearnPanel.WATCH).upload("odd.csv", ODD).set("asking", True).press("Next split", "**x**")
    assert all(name in screen.text for name in [*NAMES, "<s>b</s>"])
    assert "<u>0</u>" in screen.open(LearnPanel.BY_HAND).set("hand_column", NAMES[0]).text
    assert "<b>x</b>" in screen.open(LearnPanel.COMPARE).text
    assert "<b>x</b>" in screen.open(LearnPanel.SIDE_BY_SIDE).text
    assert "<b>x</b>" in screen.open(LearnPanel.STABILITY).press("Resample 100 times").text


def test_a_lesson_gives_back_the_upload_and_the_hand_made_tree():
    screen = Learn(LearnPanel.BY_HAND).upload("orders.csv", ORDERS).split_on("region")
    before = screen.state.job
    screen.open(LearnPanel.LESSONS).press("start_1-entropy.toml", "Next")
    assert (screen.state.job.source.sample, screen.state.pending) == ("loan", None)
    assert screen.press("Leave").state.job == before
    assert screen.open(LearnPanel.BY_HAND).press("Undo").recipe.moves == ()


def test_a_lesson_asks_before_it_discards_what_was_made_during_it():
    screen = Learn(LearnPanel.LESSONS).press("start_3-thresholds.toml").split_on("petal_length_cm").press("Next")
    assert "Going on discards the tree that you made by hand" in screen.text
    assert len(screen.press("Stay").recipe.moves) == 1
    assert "2 of 6" in screen.press("Next", "Discard it and go on").text
    assert "orders.csv" in screen.upload("orders.csv", ORDERS).press("Leave").app.selectbox(key="table").options


def test_a_teachers_lesson_opens_by_upload_and_a_damaged_one_is_explained():
    screen = Learn(LearnPanel.LESSONS)
    for text in ("{nothing}", "**{rows}** rows"):
        lesson = f'title = "<b>x</b>"\n[[step]]\ntitle = "S"\ntext = "{text}"\n'
        screen.app.main.file_uploader[0].set_value(("mine.toml", lesson.encode(), "text/plain"))
        screen.run().press("start_lesson.toml")
        assert ("In step 1: {nothing} cannot be filled in" in screen.said("error")) == (text == "{nothing}")
    assert "S · <b>x</b>, 1 of 1 ** 15 ** rows" in screen.text


def test_a_teachers_lesson_stays_listed_during_and_after_other_lessons():
    def upload(title):
        lesson = f'title = "{title}"\n[[step]]\ntitle = "S"\ntext = "T"\n'
        screen.app.main.file_uploader[0].set_value(("mine.toml", lesson.encode(), "text/plain"))
        return screen.run()

    screen = Learn(LearnPanel.LESSONS)
    upload("Opened before").press("start_1-entropy.toml", "Next")
    assert "Opened before" in screen.open(LearnPanel.LESSONS).text
    assert "Opened during" in upload("Opened during").press("Leave").text


def test_a_lesson_starts_with_fresh_panels_and_gives_back_the_visitors_own():
    screen = Learn(LearnPanel.SIDE_BY_SIDE).set("left_tree", "c4.5").open(LearnPanel.LESSONS)
    screen.press("start_1-entropy.toml").open(LearnPanel.SIDE_BY_SIDE)
    assert screen.app.selectbox(key="left_tree").value == ON_SCREEN
    assert screen.set("left_tree", "id3").press("Leave").state.tabs.learn is LearnPanel.LESSONS
    assert screen.open(LearnPanel.SIDE_BY_SIDE).app.selectbox(key="left_tree").value == "c4.5"


def test_a_drafted_split_and_a_case_to_predict_outlast_each_other():
    screen = Learn(LearnPanel.BY_HAND, criterion="id3").set("hand_column", "credit")
    assert "owns_house is yes" in screen.open(Tab.PREDICT).set("case categorical owns_house", "yes").text
    assert "gain 0.363" in screen.open(LearnPanel.BY_HAND).text
    assert "owns_house is yes" in screen.open(Tab.PREDICT).text


def test_learn_opens_on_the_lessons_but_a_link_that_names_no_panel_on_watch():
    screen = Screen(sample="loan")
    screen.state.open(Tab.LEARN)
    assert screen.run().app.query_params["learn"] == "lessons"
    assert Screen(sample="loan", tab="Learn").app.query_params["learn"] == "watch"


def test_a_search_finishes_a_hand_made_tree_in_one_move_that_can_be_undone():
    screen = Learn(LearnPanel.BY_HAND, sample="xor_decoy", criterion="optimal").press("Let the search finish")
    assert ([move.action for move in screen.recipe.moves], screen.state.looked_at.n_leaves) == (["finish"], 4)
    assert screen.press("Undo").recipe.moves == ()
