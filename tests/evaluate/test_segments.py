"""Segments against pandas on the scored rows, and their intervals against published figures."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from explorer.errors import InputError
from explorer.evaluate.rates import Rates, t_quantile, wilson_interval
from explorer.evaluate.row_sums import RowSums, nodes_reached
from explorer.evaluate.segments import HeldOutCheck, verdicts
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.keywords import recipe_from_keywords
from explorer.pipeline.persistence.saved_tree import load, save
from explorer.pipeline.scoring import score
from explorer.pipeline.source_file import Source
from explorer.render.exports.formats import EXPORTS
from explorer.tree.split import FRACTIONAL, STOP


def customers(seed=0, n=600, holes=0.0):
    random = np.random.RandomState(seed)
    frame = pd.DataFrame(
        {
            "tenure": random.randint(0, 40, n).astype(float),
            "plan": random.choice(["basic", "plus", "family", "work"], n),
            "bill": random.normal(60, 20, n).round(2),
            "count": random.randint(1, 6, n),
            "survey": random.uniform(0.2, 3, n).round(3),
        }
    )
    risk = 0.1 + 0.4 * (frame.tenure < 10) + 0.25 * (frame.plan == "basic") + 0.15 * (frame.bill > 75)
    frame["churn"] = np.where(random.uniform(size=n) < risk, "Yes", "No")
    frame["spend"] = (100 * risk + random.uniform(0, 30, n)).round(2)
    for name in ("tenure", "plan", "bill"):
        frame[name] = frame[name].mask(random.uniform(size=n) < holes)
    return frame


def fitted(frame, target="churn", **options):
    unused = [name for name in ("count", "survey", "churn", "spend") if name not in (target, options.get("weight"))]
    recipe = recipe_from_keywords({"target": target, "ignore": [n for n in unused if n in frame], **options})
    return follow_recipe(Source("customers.csv", frame.to_csv(index=False).encode()), recipe)


def table_of(model, train_test):
    return pd.read_csv(io.StringIO(EXPORTS["segments"].write(model, train_test)))


CASES = {
    "cart": {"max_depth": 3},
    "pruned": {"alpha": 2.0},
    "balanced": {"max_depth": 3, "balance": True},
    "class weights": {"max_depth": 3, "class_weight": [("Yes", 7)]},
    "counts": {"max_depth": 3, "weight": "count"},
    "c4.5": {"criterion": "c4.5", "min_leaf": 15},
    "c4.5, pruned, weighted and balanced": {"criterion": "c4.5", "weight": "survey", "balance": True, "alpha": 1.5},
    "regression": {"target": "spend", "max_depth": 3},
    "weighted regression": {"target": "spend", "max_depth": 3, "weight": "survey"},
}


@pytest.mark.parametrize("holes", [0, 0.15])
@pytest.mark.parametrize("case", CASES)
def test_the_figures_equal_pandas_on_the_rows_that_a_saved_tree_scores(case, holes):
    frame, options = customers(holes=holes), CASES[case]
    is_regression = "target" in options
    fit = fitted(frame, holdout=0.3, **options, **({} if is_regression else {"positive": "Yes"}))
    table, saved = table_of(fit.model, fit.train_test), load(save(fit.model).encode())
    frame["segment"] = score(saved, frame.to_csv(index=False).encode(), segment=True).frame["segment"]
    frame["w"] = frame[options["weight"]] if "weight" in options else 1
    frame["wy"] = frame.w * (frame.spend if is_regression else frame.churn == "Yes")
    train, held = (frame.iloc[subset.table_rows] for subset in fit.train_test.subsets)
    sums, held_sums = (rows.groupby("segment")[["w", "wy"]].sum().reindex(table.segment) for rows in (train, held))
    rate, positives = ("mean", "total") if is_regression else ("rate", "positives")
    expected = {
        "rows": sums.w.fillna(0),
        "share": sums.w.fillna(0) / train.w.sum(),
        positives: sums.wy.fillna(0),
        rate: sums.wy / sums.w,
        "lift": sums.wy / sums.w / (train.wy.sum() / train.w.sum()),
        "cumulative_share": sums.w.fillna(0).cumsum() / train.w.sum(),
        f"cumulative_{positives}": sums.wy.fillna(0).cumsum() / train.wy.sum(),
        "holdout_rows": held_sums.w.fillna(0),
        f"holdout_{rate}": held_sums.wy / held_sums.w,
    }
    assert list(table.columns[: len(expected) + 2]) == ["segment", "conditions", *expected]
    for name, figures in expected.items():
        np.testing.assert_allclose(table[name], figures.astype(float), rtol=1e-9, atol=1e-12, err_msg=name)
    assert table.segment.tolist() == list(range(1, fit.model.tree.n_leaves + 1)) and len(table) > 2
    assert table[rate].dropna().round(9).is_monotonic_decreasing
    same = ["segment", "rows", rate, f"{rate}_low", f"{rate}_high"]
    pd.testing.assert_frame_equal(table_of(saved, None)[same], table[same])


def test_a_missing_value_takes_the_heaviest_branch_as_a_plain_walk_does():
    fit = fitted(customers(holes=0.25), criterion="c4.5", min_leaf=4)
    tree, X = fit.model.tree, fit.train_test.train.data.X

    def walk(row):
        node = 0
        while children := tree.children(node):
            branch = tree.split(node).branches(row[[tree.splits.feature[node]]])[0]
            if branch == STOP:
                break
            node = max(children, key=lambda c: round(tree.weight[c], 6)) if branch == FRACTIONAL else children[branch]
        return node

    assert nodes_reached(tree, X).tolist() == [walk(row) for row in X]


@pytest.mark.parametrize("target", ["churn", "spend"])
def test_whole_weights_give_the_segments_and_intervals_of_repeated_rows(target):
    frame = customers(n=200)
    weighted = fitted(frame, target, weight="count", max_depth=2)
    repeated = fitted(frame.loc[frame.index.repeat(frame["count"])], target, max_depth=2)
    table, expected = (table_of(fit.model, fit.train_test) for fit in (weighted, repeated))
    assert table.pop("unweighted_rows").sum() == 200
    pd.testing.assert_frame_equal(table, expected)


def test_survey_weights_give_intervals_that_do_not_depend_on_their_scale():
    frame = customers()
    fits = (fitted(frame.assign(survey=frame.survey * by), weight="survey", max_depth=1) for by in (1, 77.7))
    small, large = (table_of(fit.model, fit.train_test) for fit in fits)
    np.testing.assert_allclose(small.rate_low, large.rate_low)


def test_wilson_intervals_are_those_of_newcombes_examples():
    low, high = wilson_interval(np.array([81 / 263, 15 / 148, 0, 1 / 29]), np.array([263.0, 148, 20, 29]))
    assert low == pytest.approx([0.2553, 0.0624, 0, 0.0061], abs=5e-5)
    assert high == pytest.approx([0.3662, 0.1605, 0.1611, 0.1718], abs=5e-5)


def test_the_interval_of_a_mean_is_students():
    tabled = {1: 12.706, 2: 4.303, 4: 2.776, 5: 2.571, 10: 2.228, 30: 2.042, 1000: 1.962}
    assert t_quantile(np.array(list(tabled), float)) == pytest.approx(list(tabled.values()), abs=1e-3)
    frame = customers(n=11)
    fit = fitted(frame, "spend", task="regression", max_depth=0)
    (high,) = table_of(fit.model, fit.train_test).mean_high
    assert high == pytest.approx(frame.spend.mean() + 2.2281 * frame.spend.sem(), rel=1e-4)


def rates(positives, rows):
    """A node with these counts, under a root whose rate is 25%."""
    weight = np.array([4000.0, rows])
    return Rates(RowSums(weight, weight, weight, np.array([[1000.0], [positives]]), np.zeros(2)), 0)


@pytest.mark.parametrize(
    ("train", "held_out", "verdict"),
    [
        ((70, 100), (31, 50), HeldOutCheck.HOLDS_UP),  # a fall that chance explains
        ((70, 100), (20, 50), HeldOutCheck.FAILS),
        ((70, 100), (49, 50), HeldOutCheck.HOLDS_UP),  # further from the base rate still
        ((2, 100), (10, 50), HeldOutCheck.FAILS),
        ((0, 100), (1, 50), HeldOutCheck.HOLDS_UP),
        ((40, 100), (2, 10), HeldOutCheck.FAILS),  # past the base rate
        ((27, 100), (2, 10), HeldOutCheck.HOLDS_UP),  # it never stood apart
        ((40, 100), (0, 2), HeldOutCheck.TOO_FEW_ROWS),
        ((95, 100), (0, 4), HeldOutCheck.FAILS),  # few, but enough
        ((70, 100), (0, 0), HeldOutCheck.TOO_FEW_ROWS),
    ],
)
def test_whether_a_segment_holds_up(train, held_out, verdict):
    assert verdicts(rates(*train), rates(*held_out))[1] == verdict


def test_without_a_class_of_interest_the_table_is_of_the_rarest_and_says_so():
    fit = fitted(customers(), max_depth=1)
    table = table_of(fit.model, fit.train_test)
    assert set(table["class"]) == {"Yes"} and "holdout_rows" not in table
    assert table.conditions.tolist() == ["tenure ≤ 9", "tenure ≥ 10"]


def test_a_target_with_negative_means_has_no_lift():
    frame = customers()
    fit = fitted(frame.assign(spend=frame.spend - 45), "spend", max_depth=2)
    table = table_of(fit.model, fit.train_test)
    assert table.lift.isna().all() and table["mean"].is_monotonic_decreasing


def test_conditions_that_begin_like_a_formula_stay_text():
    fit = fitted(customers().rename(columns={"tenure": "=1+1"}), max_depth=1)
    assert table_of(fit.model, fit.train_test).conditions[0] == "'=1+1 ≤ 9"


def test_a_category_without_a_branch_is_in_no_segment():
    fit = fitted(customers()[["plan", "churn"]], criterion="id3")
    scored = score(fit.model, b"plan,segment\nbasic,a\nstudent,b\n", segment=True)
    assert scored.frame["segment"].tolist() == [1, pd.NA]
    assert scored.frame["segment (input)"].tolist() == ["a", "b"]
    assert any("1 row is in no segment" in str(warning) for warning in scored.warnings)


def test_damaged_row_sums_are_refused():
    document = json.loads(save(fitted(customers(), weight="count", max_depth=1).model))
    document["row_sums"]["weight"].pop()
    with pytest.raises(InputError, match=r"row_sums\.weight"):
        load(json.dumps(document).encode())
