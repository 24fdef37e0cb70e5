import html
import math
import re

import numpy as np

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.evaluate.confusion_matrix import Confusion
from explorer.evaluate.feature_importance import importance
from explorer.evaluate.metrics import Metrics
from explorer.explain.counterfactual import Counterfactual
from explorer.explain.counterfactual_options import Change
from explorer.explain.decision_path import DecisionPath
from explorer.explain.decision_regions import regions
from explorer.pipeline.single_case import Case
from explorer.pipeline.train_test_split import Role, Subset
from explorer.render.charts.decision_region_chart import points_text, region_figure
from explorer.render.charts.importance_chart import importance_figures
from explorer.render.charts.score_charts import CLASSES_DRAWN, POINTS_DRAWN, confusion_figure
from explorer.render.panels.counterfactual import counterfactual_html
from explorer.render.panels.decision_path import reason_html, verdict_html
from explorer.render.panels.metrics import classes_html
from explorer.tree.condition import Condition
from explorer.tree.dataset import UNSEEN
from tests.builder.tables import table


def words(markup):
    return " ".join(html.unescape(re.sub("</?(p|li|span|h3|td)\\b[^>]*>", " ", re.sub("</?b>", "", markup))).split())


def reason(data, case, **settings):
    return words(reason_html(DecisionPath.of(grow(data, Settings(**settings)), np.array(case, float))))


def test_a_column_asked_twice_is_one_line_of_the_reason():
    assert "x is 3, which is > 2.5 and ≤ 4.5" in reason(table("aabbaa", x=[1, 2, 3, 4, 5, 6]), [3])


def test_the_reason_says_which_way_cart_sends_a_value_that_it_never_saw():
    for case in (math.nan, UNSEEN):
        assert "so it goes the way that most rows went: p" in reason(table("aab", x="ppq"), [case])
    assert "so it goes the way of missing values: q or missing" in reason(table("aabb", x="ppq?"), [UNSEEN])


def test_the_reason_says_when_a_category_has_no_branch():
    said = reason(table("aab", x="ppq"), [UNSEEN], criterion="id3")
    assert "no branch for x being a new category, so the case stops. Of the 3 training rows here, 2 are “a”." in said


def test_the_reason_gives_each_fractional_instance_its_share():
    said = reason(table("aaab", x="pppq"), [math.nan], criterion="id3")
    assert "75%: x is p, giving a (100%) 25%: x is q, giving b (100%)" in said


def test_a_number_is_not_said_to_be_or_missing():
    assert "x is 3, which is > 2.5 </ul>" in reason(table("aabbb", x=[1, 2, 3, 4, None]), [3])


def test_a_counterfactual_names_each_change_in_one_sentence():
    data = table([0, 10], "regression", x=[1, 2], kind="pq", z=[1, 2])
    path = DecisionPath.of(grow(data, Settings()), data.X[0])
    changes = (
        Change(0, 2, Condition(0, above=1.5)),
        Change(1, 1, Condition(1, categories=(0, 1))),
        Change(2, 5, Condition(2)),
    )
    found = Counterfactual(case=data.X[1], changes=changes, estimate=np.array([10.0]))
    assert words(counterfactual_html(path, found)) == (
        "With x > 1.5 (say 2) and kind = q (or p) and z known (say 5), it would be higher: 10."
    )


def test_permutation_importance_names_the_score_that_is_lost():
    data = table("aabb", x=[1, 2, 3, 4])
    layout = importance_figures(importance(grow(data, Settings()), data), data.schema)[1]["layout"]
    assert layout["title"]["text"] == "<b>Permutation importance</b><br>points of accuracy lost"


def test_a_new_category_of_a_row_keeps_its_label_in_the_case():
    schema = table("ab", x="pq").schema
    case = Case.of(schema, np.array([UNSEEN], float), {"x": "r"})
    assert (case.value(schema.features[0]), case.encoded(schema).tolist()) == ("r", [UNSEEN])


def test_hundreds_of_classes_are_cut_short_and_that_is_said():
    data = table([f"k{i}" for i in range(400)], x=range(400), z=range(400))
    tree = grow(data, Settings(max_depth=0))
    metrics = Metrics.of(tree, data)
    assert "397 others" in verdict_html(DecisionPath.of(tree, data.X[0]))
    assert "The 300 commonest of 400 classes" in classes_html(metrics)
    drawn = confusion_figure(Confusion.of(metrics), (399, 0))
    assert drawn["layout"]["yaxis"]["ticktext"][CLASSES_DRAWN - 1 :] == ["k399"]
    points = region_figure(tree, regions(tree, data.X, (0, 1)), data)["data"][2:]
    assert (sum(len(trace["x"]) for trace in points), points[-1]["name"]) == (400, "other classes")


def test_long_class_names_that_differ_only_at_the_end_stay_apart_in_the_matrix():
    data = table([f"a long name of class {i}" for i in (1, 2)], x=[1, 2])
    layout = confusion_figure(Confusion.of(Metrics.of(grow(data, Settings()), data)), (0, 0))["layout"]
    assert layout["xaxis"]["ticktext"] == ["a long …lass 1", "a long …lass 2"]


def test_among_many_classes_those_without_a_chance_are_not_named():
    data = table("abcde", x=range(5))
    assert words(verdict_html(DecisionPath.of(grow(data, Settings()), data.X[2]))).count("4 others") == 1


def test_the_points_of_a_large_table_are_sampled_and_that_is_said():
    data = table(np.arange(5000) > 2000, x=range(5000), z=[None, *range(4999)])
    tree = grow(data, Settings())
    _, borders, *points = region_figure(tree, regions(tree, data.X, (0, 1)), data)["data"]
    assert borders["x"] == [2000.5, 2000.5, None]
    assert sum(len(trace["x"]) for trace in points) == POINTS_DRAWN
    said = points_text(tree, Subset(Role.TRAINING, data, None, None), (0, 1))
    assert "a random 2,000 of the 5,000 training rows, as they really are. 1 row lacks a value here." in said
