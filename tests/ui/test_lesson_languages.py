"""Lessons and samples that have a version in another language."""

import pytest

from explorer.builder.growth.manual import Move
from tests.ui.screen import Screen

ZHOU = {"criterion": "id3", "validation_rows": "4,5,8,9,11,12,13", "prune": "reduced-error"}


def switched(screen, language):
    screen.state.language = language
    return screen.run()


def place(screen):
    return [screen.app.query_params[name] for name in ("lesson", "step", "sample")]


def test_the_loan_line_opens_in_the_visitors_language_and_both_versions_can_be_chosen():
    chinese = Screen(sample="iris", language="zh").set("table", "loan")
    assert (chinese.state.job.sample, chinese.app.selectbox(key="table").value) == ("loan_zh", "loan")
    assert chinese.set("table_version", "loan").state.job.sample == "loan"
    assert Screen(sample="iris").set("table", "loan").state.job.sample == "loan"


@pytest.mark.parametrize(("version", "navel"), [("watermelon_en", "navel"), ("watermelon_numeric", "脐部")])
def test_another_version_keeps_the_held_out_rows_the_pruning_and_the_preferred_column(version, navel):
    job = Screen(sample="watermelon", prefer="脐部", **ZHOU).set("table_version", version).state.last_good
    assert (job.sample, job.recipe.validation_rows) == (version, (4, 5, 8, 9, 11, 12, 13))
    assert (job.recipe.pruning.method, job.recipe.settings.prefer) == ("reduced-error", (navel,))


def test_a_switch_of_language_stays_at_the_step_and_takes_that_languages_table():
    screen, other = (Screen(lesson="7-validation", step="3") for _ in range(2))
    assert place(switched(screen, "zh")) == ["7-validation", "3", "watermelon"]
    assert "最优划分属性是“<b>色泽</b>”" in screen.text
    assert "the best split is on <b>color</b>" in other.run().text
    assert place(switched(screen, "en")) == ["7-validation", "3", "watermelon_en"]
    assert screen.text == other.text


def test_a_link_that_was_copied_in_one_language_opens_its_step_in_the_other():
    link = Screen(lesson="7-validation", step="3").app.query_params
    screen = Screen(**link | {"language": "zh"})
    assert place(screen) == ["7-validation", "3", "watermelon"]
    assert "最优划分属性是“<b>色泽</b>”" in screen.text
    assert screen.set("table_version", "watermelon_en").state.job.sample == "watermelon_en"


@pytest.mark.parametrize(("step", "sample"), [("4", "loan"), ("5", "play_tennis")])
def test_a_switch_of_language_discards_no_tree_that_was_made_by_hand(step, sample):
    screen, moves = Screen(lesson="1-entropy", step=step), (Move((), "finish"),)
    screen.state.change(moves=moves)
    assert place(switched(screen.run(), "zh")) == ["1-entropy", step, sample]
    assert screen.state.job.recipe.moves == moves


def test_a_link_to_a_lesson_alone_can_open_it_in_present():
    state = Screen(lesson="7-validation", present="1", language="zh").state
    assert (state.presenting, state.job.sample) == (True, "watermelon")
