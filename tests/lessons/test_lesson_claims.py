"""What each lesson's prose claims is true of its computed figures."""

import re
from dataclasses import astuple
from functools import cache

import numpy as np
import pytest

from explorer.builder.growth.optimal.grow import greedy_start
from explorer.evaluate.metrics import mean_loss
from explorer.explain.competitors import Verdict
from explorer.explain.tree_diff import first_difference
from explorer.lessons.cues import cues_of, fit_steps
from explorer.lessons.lesson import built_in
from explorer.lessons.placeholders import PLACEHOLDER, figure_for
from explorer.tree.provenance import Proof
from explorer.tree.tree import Origin

LESSONS = list(built_in().values())


@cache
def fitted(number):
    """The lesson's fitted steps by step number, and a function from `name@step` to its text or number."""
    steps = fit_steps(LESSONS[number - 1])

    def figure(placeholder):
        text = str(figure_for(placeholder, steps, 0))
        return float(text.rstrip("%")) if re.fullmatch(r"[\d.]+%?", text) else text

    return dict(enumerate(steps, 1)), figure


def columns_used(tree):
    return {tree.schema.names[feature] for feature in tree.splits.feature[tree.present & ~tree.is_leaf]}


def pure_children(step):
    return [step.tree.origin[child] == Origin.PURE for child in step.tree.children(step.node)]


def test_there_are_nine_lessons_and_no_digit_is_typed_in_their_text():
    steps = [step for lesson in LESSONS for step in lesson.steps]
    texts = [step.text for step in steps] + [str(astuple(step.question)) for step in steps if step.question]
    prose = [re.sub(r"ID3|C4\.5|log_2|\^2|\$1 -", "", PLACEHOLDER.sub("", text)) for text in texts]
    assert len(LESSONS) == 9
    assert [text for text in prose if re.search(r"\d", text)] == []


@pytest.mark.parametrize("number", [1, 5])
def test_a_step_that_asks_the_room_does_not_name_the_winner_among_its_figures(number):
    _, figure = fitted(number)
    asking = [(place, cue) for place, cue in enumerate(cues_of(LESSONS[number - 1]), 1) if cue.step.ask]
    assert [f"<b>{figure(f'column@{place}')}</b>" in cue.passage.html for place, cue in asking] == [False]


def test_entropy_lesson_gives_the_textbooks_figures():
    step, figure = fitted(1)
    assert [figure(name) for name in ("entropy@1", "gain@3", "gain:age@3")] == [0.971, 0.420, 0.083]
    assert pure_children(step[3]) == [False, True]
    assert figure("gain@4") == figure("entropy@4") == 0.918
    assert (figure("column@6"), figure("gain@6"), figure("training@6")) == ("outlook", 0.247, 100)
    assert figure("gain:humidity@6") < figure("gain@6")
    assert "temperature" not in columns_used(step[6].tree)


def test_the_row_number_wins_by_gain_loses_the_root_by_ratio_and_comes_back_lower_down():
    step, figure = fitted(2)
    assert "id" in step[1].train_test.prepared.ignored
    assert (figure("column@2"), figure("gain@2")) == ("id", figure("entropy@2"))
    assert pure_children(step[2]) == [True] * 17
    assert figure("column@3") == "texture"
    assert 0 < figure("ratio@3") - figure("ratio:id@3") < 0.03
    assert figure("column@4") == "id"
    assert not step[4].tree.is_leaf[step[4].node]
    assert step[5].competitors[0].verdict is Verdict.TOO_FEW_ROWS
    assert "id" not in columns_used(step[5].tree)


def test_gini_and_entropy_cut_the_irises_alike():
    step, figure = fitted(3)
    assert figure("gain:sepal_length_cm@1") < figure("gain@1")
    assert (figure("column@2"), figure("threshold@2")) == ("petal_length_cm", 2.45)
    assert pure_children(step[2]) == [True, False]
    assert step[2].competitor("petal_width_cm").verdict is Verdict.TIED
    assert pure_children(step[3]) == [False, False]
    assert step[2].tree.split(step[3].node) == step[3].tree.split(step[3].node)
    assert (figure("leaves@2"), figure("training@3")) == (3, 100)
    assert (figure("column@3"), figure("threshold@3")) == (figure("column@4"), figure("threshold@4"))
    assert figure("gain@3") != figure("gain@4")
    assert first_difference(step[5].tree, step[4].tree, step[5].train_test.train.data) is None


def test_the_full_credit_tree_has_memorised_and_the_pruned_one_is_no_worse():
    _, figure = fitted(4)
    assert figure("training@1") == 100
    assert figure("held_out@1") < figure("guessing@1") + 3
    assert figure("training@2") < 90
    assert figure("held_out@2") >= figure("held_out@1")
    assert (figure("leaves@3"), figure("held_out@3")) == (1, figure("guessing@3"))
    assert figure("cross_validated@4") > figure("cross_validated@1")
    assert 1 < figure("leaves@5") < 10
    standard_error = 100 * (0.72 * 0.28 / figure("held_out_rows@5")) ** 0.5
    assert 0 < figure("held_out@5") - figure("held_out@1") < standard_error


def test_greed_takes_the_decoy_and_the_two_switches_beat_it():
    step, figure = fitted(5)
    assert (figure("gain:upstairs_switch@2"), figure("gain:downstairs_switch@2")) == (0, 0)
    assert figure("column@2") == "outside"
    assert (figure("leaves@2"), figure("training@2")) == (8, 100)
    assert (figure("leaves@3"), figure("depth@3"), figure("training@3")) == (4, 2, 74)
    assert (figure("leaves@5"), figure("depth@5"), figure("training@5")) == (4, 2, 100)
    assert columns_used(step[5].tree) == {"upstairs_switch", "downstairs_switch"}


def test_the_search_finds_the_two_switches_and_on_real_rows_leads_only_in_training():
    step, figure = fitted(5)
    assert (figure("column@6"), figure("gain@6"), figure("training@6")) == ("upstairs_switch", 0, 100)
    assert step[6].tree.provenance.proof is Proof.PROVED
    train, held_out = (subset.data for subset in step[7].train_test.subsets)
    trees = step[7].tree, greedy_start(train, step[7].model.recipe.settings)
    assert 0 < mean_loss(trees[1], train) - mean_loss(trees[0], train) < 0.05
    assert mean_loss(trees[0], held_out) >= mean_loss(trees[1], held_out)


def test_the_full_regression_tree_is_no_better_than_the_mean_and_the_pruned_one_is():
    step, figure = fitted(6)
    y = step[1].train_test.train.data.y
    assert [figure("prediction@1"), figure("squared_error@1")] == pytest.approx([y.mean(), y.var()], rel=1e-3)
    assert figure("gain:bmi@2") < figure("gain@2")
    assert step[3].tree.is_leaf[step[3].node]
    assert figure("held_out@4") >= figure("guessing@4")
    assert figure("held_out@5") == pytest.approx(figure("training@5"), rel=0.05)
    assert figure("held_out@5") < 0.85 * figure("held_out@4")


def test_the_validation_lesson_makes_zhous_decisions_in_his_order():
    step, figure = fitted(7)
    names = ("judged_column", "before", "after", "verdict")
    assert [tuple(figure(f"{name}@{number}") for name in names) for number in (2, 3, 4, 6, 7, 8)] == [
        ("navel", 42.9, 71.4, "make the split"),
        ("color", 71.4, 57.1, "leave it a leaf"),
        ("root", 71.4, 71.4, "leave it a leaf"),
        ("texture", 42.9, 57.1, "prune it"),
        ("color", 57.1, 57.1, "keep the split"),
        ("color", 57.1, 71.4, "prune it"),
    ]
    assert [(figure(f"leaves@{n}"), figure(f"held_out@{n}")) for n in (1, 4, 9)] == [(11, 42.9), (3, 71.4), (7, 71.4)]
    assert (figure("column@1"), step[1].competitor("color").verdict) == ("navel", Verdict.TIED)
    assert step[6].verdicts.tree.n_rows[step[6].verdict.node] == 2
    assert step[8].verdicts.is_cut[3:].tolist() == [False, False]


def test_the_missing_values_lesson_gives_zhous_sums():
    step, figure = fitted(8)
    names = ("known_rows", "known_share", "known_impurity", "known_gain", "gain")
    assert [figure(f"{name}:色泽@2") for name in names] == [14, round(14 / 17, 3), 0.985, 0.306, 0.252]
    assert (figure("column@4"), figure("gain@4"), figure("gain:脐部@4")) == ("纹理", 0.424, 0.289)
    assert figure("branch_shares@4") == "7/15, 5/15 and 3/15"
    assert (figure("rows@5"), figure("rows@6"), figure("share@6")) == (7.93, 5.67, 0.333)  # 7 + 2 × 7/15, 5 + 2 × 5/15
    assert np.isnan(step[1].train_test.train.data.X).any(axis=1).sum() == 13


def test_the_forest_lesson_goes_from_an_unstable_tree_to_a_forest_that_is_a_little_better():
    step, figure = fitted(9)
    assert figure("wins@1") < figure("resamples@1") / 2
    assert figure("left_out@2") / figure("training_rows@2") == pytest.approx(1 / np.e, abs=0.04)
    assert 50 < figure("votes@3") < 80
    assert figure("out_of_bag_error@4") < min(figure("member_error@4"), figure("cross_validated_error@1")) - 5
    assert np.ptp(step[4].forest.out_of_bag.losses[50:]) < 0.03
    assert figure("first_count@5") > 90 > 25 > figure("first_count@6")
    standard_error = 100 * (0.25 * 0.75 / figure("training_rows@7")) ** 0.5
    assert abs(figure("out_of_bag_error@7") - figure("out_of_bag_error@4")) < standard_error
    assert 0 < figure("cross_validated_error@7") - figure("out_of_bag_error@7") < 5
