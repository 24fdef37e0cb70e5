"""Work is not lost: not to another table, a bad file, a reload or an absence."""

import json
import secrets

import pytest

from explorer.text.screens import NodeStyle, Tab
from explorer.ui import kept_work, state, visit
from explorer.ui.tabs.data.cell_editor_panel import apply_edits
from explorer.ui.tabs.data.tab import DataPanel, DataTabState
from explorer.ui.tabs.learn.lesson_in_progress import current_lesson, go, start_of
from tests.ui.screen import Screen
from tests.ui.tables import XOR, id_of

BY_HAND = json.dumps([{"at": [], "action": "split", "column": "has_job", "groups": [["no"], ["yes"]]}])


@pytest.fixture
def browser(monkeypatch):
    """Every screen of the test is a tab of one browser."""
    secret = secrets.token_hex(32)
    monkeypatch.setattr(visit, "_secret", lambda: secret)
    monkeypatch.setattr(kept_work, "_BROWSERS", {})
    return kept_work.work_of(secret)


def reloaded(screen, browser, away=0):
    browser.seen_at -= away
    return Screen(**screen.app.query_params)


def press(screen, label):
    next(button for button in screen.app.button if button.label == label).click()
    return screen.run()


def test_a_sample_keeps_its_settings_through_an_empty_file():
    screen = Screen(sample="titanic").set("max_depth", 2).upload("empty.csv", "")
    assert press(screen, "Go back to it").state.job.recipe.settings.max_depth == 2
    assert screen.set("table", "iris").set("table", "titanic").state.job.recipe.settings.max_depth == 2


def test_a_hand_made_tree_waits_while_another_table_is_looked_at():
    screen = Screen(sample="loan", moves=BY_HAND).set("table", "iris")
    assert (screen.state.pending, screen.state.job.sample) == (None, "iris")
    assert screen.set("table", "loan").viewer["nodes"][0]["question"] == "has_job"


def test_bad_uploads_and_edits_push_no_good_table_off_the_list():
    screen = Screen().upload("xor.csv", XOR).set("max_depth", 1).upload("a.csv", "").upload("b.csv", "")
    screen.set("table", "loan").state.tabs.tab = Tab.DATA
    screen.state.of(DataTabState).data_view = DataPanel.EDIT_CELLS
    for cell in ("old", "middle"):
        apply_edits(screen.run().state, {"edited_rows": {0: {"0": cell}}, "added_rows": [], "deleted_rows": []})
    own = [str(job.name) for job in screen.run().state.tables.values() if not job.sample]
    assert own == ["xor.csv", "loan.csv (edited)"]
    assert screen.set("table", id_of(screen, "xor.csv")).state.job.recipe.settings.max_depth == 1


def test_two_files_of_one_name_are_both_listed():
    screen = Screen().upload("xor.csv", XOR).upload("xor.csv", XOR + "1,1,no\n")
    assert screen.app.selectbox(key="table").options[:2] == ["xor.csv", "xor.csv (earlier 1)"]


def test_a_full_list_says_which_table_left_it(monkeypatch):
    monkeypatch.setattr(state, "MOST_TABLES", 1)
    assert "so a.csv has left it" in Screen().upload("a.csv", XOR).upload("b.csv", XOR).said("warning")


def test_removing_a_bad_file_removes_its_error():
    screen = Screen(sample="loan").upload("empty.csv", "")
    screen.app.sidebar.file_uploader[0].set_value(None)
    assert (screen.run().said("error"), screen.state.job.sample) == ("", "loan")


def test_changing_the_criterion_keeps_the_leaf_cost():
    assert Screen(sample="iris").set("cost", "errors").set("criterion", "id3").state.job.recipe.pruning.cost == "errors"


@pytest.mark.parametrize("away", [0, 30 * 60])
def test_a_reload_brings_back_tables_settings_and_the_test_file(browser, away):
    screen = Screen().upload("first.csv", XOR + "0,0,no\n").upload("xor.csv", XOR).set("max_depth", 1)
    screen.state.tabs.tab = Tab.EVALUATE
    screen.run().app.main.file_uploader[0].set_value(("test.csv", XOR.encode(), "text/csv"))
    job = screen.run().state.job
    again = reloaded(screen, browser, away)
    assert (again.state.job, again.state.job.test.name, again.state.tabs.tab) == (job, "test.csv", Tab.EVALUATE)
    assert again.app.selectbox(key="table").options[:2] == ["xor.csv", "first.csv"]


def test_a_lesson_comes_back_and_still_ends_in_the_visitors_own_table(browser):
    screen = Screen().upload("xor.csv", XOR)
    go(screen.state, start_of("1-entropy.toml"))
    again = reloaded(press(screen.run(), "Next"), browser, away=30 * 60)
    assert current_lesson(again.state).at.index == 1
    assert (press(again, "Leave").state.job.name, current_lesson(again.state)) == ("xor.csv", None)


def test_a_lesson_does_not_overwrite_a_samples_settings():
    screen = Screen(sample="loan", moves=BY_HAND).set("table", "iris")
    go(screen.state, start_of("1-entropy.toml"))
    assert press(screen.run(), "Leave").set("table", "loan").state.job.recipe.moves


def test_a_link_asks_before_it_replaces_a_hand_made_tree(browser):
    Screen(sample="loan", moves=BY_HAND)
    assert Screen(sample="loan", criterion="id3").state.pending.recipe.settings.criterion == "id3"


def test_after_an_hour_nothing_is_kept(browser):
    again = reloaded(Screen().upload("xor.csv", XOR), browser, away=kept_work.KEPT_FOR)
    assert (list(again.state.tables), "is not here" in again.said("warning")) == (["penguins"], True)


def test_a_file_too_large_to_keep_is_said_so_before_and_after(browser, monkeypatch):
    monkeypatch.setattr(kept_work, "BROWSER_BYTES", 100)
    screen = Screen().upload("small.csv", XOR).upload("large.csv", XOR + "0,0,no\n" * 20)
    assert "are not kept if you are away" in screen.said("warning")
    again = reloaded(screen, browser, away=5 * 60)
    assert "large.csv was too large to keep" in again.said("warning")
    assert again.app.selectbox(key="table").options[0] == "small.csv"


def test_forgetting_reaches_every_tab_of_the_browser(browser):
    screen = Screen().upload("xor.csv", XOR)
    other, address = reloaded(screen, browser), dict(screen.app.query_params)
    for tab in (press(screen, "Forget it all now"), other.run(), Screen(**address)):
        assert (tab.state.job.sample, list(tab.state.tables)) == ("penguins", ["penguins"])
    assert not screen.app.sidebar.file_uploader[0].value


def test_a_link_holds_the_column_the_order_the_style_and_what_is_unfolded():
    screen = Screen(sample="loan", node="0")
    mine = screen.state
    mine.column.keep((0,), "age")
    mine.rule_order, mine.style, mine.folds, mine.is_wide = "rows", NodeStyle.FIGURES, {(): True, (0,): False}, True
    theirs = Screen(**screen.run().app.query_params).state
    fields = ("column", "rule_order", "style", "folds", "is_wide")
    assert [getattr(theirs, name) for name in fields] == [getattr(mine, name) for name in fields]


def test_a_settings_error_leaves_the_last_address_that_worked():
    screen = Screen(sample="diabetes_progression").set("criterion", "id3")
    assert (screen.app.query_params["sample"], screen.app.query_params["criterion"]) == ("diabetes_progression", "cart")


@pytest.mark.parametrize(("typed", "key"), [("ID3", "id3"), ("C4.5", "c4.5"), ("CART (entropy)", "cart-entropy")])
def test_a_link_may_spell_the_criterion_as_the_screen_does(typed, key):
    assert Screen(sample="loan", criterion=typed).state.job.recipe.settings.criterion == key


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"criterion": "j48"}, "criterion cannot be 'j48'. It takes id3,"),
        ({"max_depth": "1.5"}, "max_depth cannot be '1.5'"),
    ],
)
def test_a_links_error_is_in_its_own_words(link, words):
    said = Screen(sample="loan", **link).said("warning")
    assert (words in said, "recipe" in said) == (True, False)


def test_a_link_that_names_only_a_lessons_step_takes_that_steps_settings():
    assert Screen(sample="loan", lesson="1-entropy", step="3").state.job.recipe.settings.criterion == "id3"


def test_a_note_that_needs_no_action_is_folded_and_a_warning_is_not():
    screen = Screen().upload("t.csv", "id,x,y\n" + "".join(f"{i},{i % 7},{'ab'[i % 7 > 2]}\n" for i in range(1, 301)))
    assert ("'id'" in screen.said("info"), "'id'" in screen.said("warning")) == (True, False)
    assert "Possible leakage" in screen.said("warning")


def test_the_task_is_offered_beside_a_numeric_target_only():
    assert not [control for control in Screen(sample="loan").app.sidebar.button_group if control.key == "task"]
    screen = Screen(sample="diabetes_progression")
    screen.app.button_group(key="task").set_value("classification")
    assert screen.run().state.job.recipe.selection.task == "classification"


@pytest.mark.parametrize("away", [0, kept_work.WHOLE_FOR])
def test_a_reload_says_that_the_file_to_score_is_gone(away, browser):
    screen = Screen(sample="loan", tab="predict", predict="score-file")
    screen.app.main.file_uploader[0].set_value(("new.csv", b"has_job,owns_house\nyes,no\n", "text/csv"))
    again = reloaded(screen.run(), browser, away)
    assert again.said("warning") == "The file to score, new.csv, is not kept. Upload it again."
    assert reloaded(again, browser).said("warning") == ""
