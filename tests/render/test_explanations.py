import json
import math
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import pytest

from explorer.builder.algorithms import ALGORITHMS, algorithm_for
from explorer.builder.criteria.criterion import Criterion, joined_terms
from explorer.builder.fit import fit_tree
from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.builder.specification import Specification
from explorer.explain.arithmetic import one_against_rest, work_out
from explorer.explain.competitors import Verdict, competitors, cut_gains
from explorer.explain.feature_distribution import bins_around
from explorer.explain.node_column import NodeColumn
from explorer.pipeline.file_to_tree import follow_recipe, validate
from explorer.pipeline.keywords import recipe_from_keywords
from explorer.pipeline.source_file import Source
from explorer.render.charts.figures import hover_template, named, shortened, slot
from explorer.render.charts.gain_chart import gain_chart
from explorer.render.charts.pruning_charts import PruningAxis, score_curves
from explorer.render.charts.split_charts import numeric_chart
from explorer.render.panels.arithmetic import ArithmeticWriter, lines_html
from explorer.render.panels.column_picture import categories_html, numbers_html
from explorer.render.panels.competitors import ranked, ranking_html, shortlist_html
from explorer.render.panels.node_reason import node_reason
from explorer.render.viewer.alpha_slider import AlphaSlider
from explorer.text.glossary import Term
from explorer.text.messages import Message
from explorer.text.nodes import class_count_text
from explorer.tree.dataset import Rows
from explorer.tree.impurity import shares
from explorer.tree.routing import rows_at
from explorer.tree.tree import Origin
from explorer.ui.job import sample_source
from tests.builder.tables import KINDS, random_case, table

REFERENCES = Path(__file__).parents[1] / "references"
TEXTBOOK = json.loads((REFERENCES / "textbook.json").read_text(encoding="utf-8"))["tables"]


def fitted(source, **keywords):
    return follow_recipe(source, recipe_from_keywords(keywords))


def checked(figure):
    """Plotly's own validation, once the theme's colour names are replaced as in the browser."""
    text = json.dumps(figure, default=lambda array: array.tolist())
    return go.Figure(json.loads(re.sub(r'color": "(ink|soft|line|paper)"', 'color": "black"', text)))


def textbook_root(name, criterion):
    result = fitted(Source(name, (REFERENCES / "data" / TEXTBOOK[name]["file"]).read_bytes()), criterion=criterion)
    data, rows = result.train_test.train.data, Rows.whole(TEXTBOOK[name]["rows"])
    for competitor in competitors(data, result.model.recipe.settings, rows):
        column = NodeColumn.of(result.model.tree, data, rows, competitor.feature)
        yield result.model, competitor, column, TEXTBOOK[name]["columns"][data.schema.names[competitor.feature]]


def by_subject(model, competitor, column):
    arithmetic = work_out(column, competitor.split, model.algorithm.criterion)
    return {line.subject: line for line in ArithmeticWriter(model.tree).lines(arithmetic, competitor.split, competitor)}


def reason(result, node):
    data, model = result.train_test.train.data, result.model
    return node_reason(model, node, competitors(data, model.recipe.settings, rows_at(model.grown, data.X, node)))


@pytest.mark.parametrize("name", TEXTBOOK)
@pytest.mark.parametrize("criterion", ["gain-ratio", "c4.5"])
def test_the_ranking_and_the_arithmetic_show_the_textbooks_information_figures(name, criterion):
    for model, competitor, column, book in textbook_root(name, criterion):
        figures = [f"{book[key]:.3f}" for key in ("gain", "split_info", "gain_ratio")]
        lines = by_subject(model, competitor, column)
        assert (
            re.findall(r'"number">([\d.]+)<', ranking_html([competitor], model.tree.schema, model.algorithm)) == figures
        )
        assert [lines[subject].result for subject in ("gain", "split information", "gain ratio")] == figures
        assert lines["this node"].result == f"{TEXTBOOK[name]['entropy']:.3f}"
        assert lines["conditional entropy"].result == f"{TEXTBOOK[name]['entropy'] - book['gain']:.3f}"


@pytest.mark.parametrize("name", TEXTBOOK)
def test_the_arithmetic_shows_the_textbooks_gini_figures(name):
    for model, competitor, column, book in textbook_root(name, "cart"):
        categories = model.tree.schema.features[competitor.feature].categories
        alone = {
            categories[code]: s.impurity_after
            for code, s in one_against_rest(column, competitor.feature, model.algorithm.criterion).items()
        }
        assert alone == pytest.approx(book["gini_one_against_rest"])
        assert by_subject(model, competitor, column)["weighted Gini"].result == f"{book['gini_best_subset']:.3f}"
        assert competitor.gain == pytest.approx(TEXTBOOK[name]["gini"] - book["gini_best_subset"])


def test_the_formulas_hold_the_nodes_own_numbers():
    model, competitor, column, _ = next(
        entry for entry in textbook_root("loan", "id3") if entry[1].verdict is Verdict.WINNER
    )
    lines = by_subject(model, competitor, column)
    assert lines["this node"].formula == "− 6/15 log₂ 6/15 − 9/15 log₂ 9/15"
    assert lines["conditional entropy"].formula == "9/15 × 0.918 + 6/15 × 0.000"
    assert (lines["gain"].formula, lines["gain"].result) == ("0.971 − 0.551", "0.420")


def lines_at_root(data, settings):
    tree, rows = fit_tree(data, Specification(settings)).grown, Rows.whole(len(data))
    [competitor], column = competitors(data, settings, rows), NodeColumn.of(tree, data, rows, 0)
    arithmetic = work_out(column, competitor.split, algorithm_for(settings.criterion, data.schema).criterion)
    return {line.subject: line for line in ArithmeticWriter(tree).lines(arithmetic, competitor.split, competitor)}


def test_a_new_criterion_is_written_in_its_own_formula(monkeypatch):
    error = Criterion(
        Term(Message("error rate"), Message("The share outside the commonest class.")),
        lambda weights: 1 - shares(weights).max(axis=-1),
        lambda fractions: f"1 − ({joined_terms(fractions, '∨')})",
    )
    monkeypatch.setitem(ALGORITHMS, "error", replace(ALGORITHMS["cart-entropy"], key="error", criterion=error))
    lines = lines_at_root(table("aaab", x=[1, 2, 3, 4]), Settings("error"))
    assert (lines["this node"].formula, lines["this node"].result) == ("1 − (3/4 ∨ 1/4)", "0.250")
    assert lines["weighted error rate"].formula == "3/4 × 0.000 + 1/4 × 0.000"


def test_weights_are_not_called_rows():
    data = table("aaab", x="pppq")
    lines = lines_at_root(data, Settings(balance=True))
    assert lines["this node"].detail == "by weight, 2 a and 2 b"
    assert lines["weighted Gini"].detail == "each branch by its share of the weight"
    for balance in (True, False):
        tree = grow(data, Settings(balance=balance))
        picture = categories_html(NodeColumn.of(tree, data, Rows.whole(4), 0), tree.split(0), tree)
        assert ("by weight" in picture) == balance
    numbers = replace(table([1, 3], "regression", x=[1, 2]), weight=np.array([3.0, 1.0]))
    assert lines_at_root(numbers, Settings())["this node"].detail == "weight 4, mean 1.5"


def test_in_a_hover_template_only_the_slots_are_plotlys():
    line = Message("<{name}> 100% {value}", name="%{x}", value=slot("y:.1%"))
    assert hover_template(line) == "&lt;&#37;{x}&gt; 100&#37; %{y:.1%}<extra></extra>"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(5))
def test_at_every_node_the_top_competitor_is_the_split_and_the_arithmetic_gives_their_figures(kind, seed):
    data, settings = random_case(kind, seed)
    tree, algorithm = grow(data, settings), algorithm_for(settings.criterion, data.schema)
    for node in np.flatnonzero(~tree.is_leaf):
        rows = rows_at(tree, data.X, node)
        order = ranked(competitors(data, settings, rows))
        assert repr(order[0].split) == repr(tree.split(node))
        for competitor in (competitor for competitor in order if competitor.split):
            arithmetic = work_out(
                NodeColumn.of(tree, data, rows, competitor.feature), competitor.split, algorithm.criterion
            )
            assert arithmetic.gain - competitor.penalty == pytest.approx(competitor.gain, abs=1e-9)
            assert not algorithm.ranking.by_gain_ratio or arithmetic.split_info == pytest.approx(
                competitor.split_info, abs=1e-5
            )


def test_a_node_says_why_it_is_what_it_is():
    melon = fitted(sample_source("watermelon_en"), criterion="id3")
    assert reason(melon, 0) == "texture wins with a gain of 0.381; next comes navel with 0.289."
    assert reason(melon, 1).startswith("root ties with navel and surface at a gain of 0.458")
    assert "pure" in reason(melon, 3)
    assert "maximum depth" in reason(fitted(sample_source("loan"), max_depth=0), 0)
    assert "from alpha 3.6 on" in reason(fitted(sample_source("loan"), alpha=100.0), 0)  # 15 × 0.48 ÷ (3 − 1)


def test_a_split_that_pruning_raised_says_so():
    result = fitted(
        Source("diabetes", (REFERENCES / "data/diabetes-missing.csv").read_bytes()),
        prune="error-based",
        criterion="id3",
    )
    raised = np.flatnonzero(result.model.tree.origin == Origin.RAISED)[0]
    assert "was raised here by pruning" in reason(result, raised)


def test_a_column_that_id3_has_used_is_marked_so():
    tennis = fitted(sample_source("play_tennis"), criterion="id3")
    data, model = tennis.train_test.train.data, tennis.model
    found = competitors(data, model.recipe.settings, rows_at(model.tree, data.X, 1))
    assert re.search("outlook.*used already", ranking_html(found, data.schema, model.algorithm, used={0}))


def test_markup_in_names_stays_text():
    result = fitted(Source("t", b"<b>x</b>,y\n<i>,<u>\n<s>,1/2\n"), criterion="id3", header_row=1)
    data, model = result.train_test.train.data, result.model
    [competitor] = competitors(data, model.recipe.settings, Rows.whole(2))
    lines = by_subject(model, competitor, NodeColumn.of(model.tree, data, Rows.whole(2), 0))
    page = ranking_html([competitor], data.schema, model.algorithm) + lines_html(list(lines.values()))
    page += shortlist_html([competitor], data.schema, model.algorithm, 0, 9)
    page += categories_html(NodeColumn.of(model.tree, data, Rows.whole(2), 0), competitor.split, model.tree)
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert "&lt;u&gt;" in page
    assert not re.search("<[us]>|<i>[^/]", page)


def test_counts_do_not_run_into_classes_that_are_numbers():
    result = fitted(Source("t", b"x,y\n" + b"p,1\n" * 8 + b"q,0\n" * 9))
    detail = lines_at_root(result.train_test.train.data, Settings())["this node"].detail
    assert detail == f"{class_count_text(8, '1')} and {class_count_text(9, '0')}"
    assert "8 1" not in detail


def test_the_shortlist_folds_all_but_five_columns_away_unless_one_of_those_is_chosen():
    result = fitted(sample_source("german_credit"), max_depth=1)
    data, model = result.train_test.train.data, result.model
    found = competitors(data, model.recipe.settings, Rows.whole(len(data)))
    first, *_, last = (competitor.feature for competitor in ranked(found))
    shown, folded = shortlist_html(found, data.schema, model.algorithm, first, 300).split("<details>")
    assert (shown.count("<button"), folded.count("<button"), "15 more columns" in folded) == (5, 15, True)
    assert "<details open" in shortlist_html(found, data.schema, model.algorithm, last, 300)


def test_the_picture_of_categories_puts_each_on_its_side_of_the_split():
    data = table("abab", x="pqrs")
    tree = grow(data, Settings())
    picture = categories_html(NodeColumn.of(tree, data, Rows.whole(4), 0), tree.split(0), tree)
    sides = [re.findall('"name" title="(.)"', side) for side in picture.split("the split")]
    assert sorted(sides) == [["p", "r"], ["q", "s"]]


@pytest.mark.parametrize("x", [np.arange(100.0), np.linspace(-1, 1, 99) * 1e300, np.array([0.3, 0.1 + 0.2])])
def test_no_bar_lies_on_both_sides_of_the_threshold(x):
    middle = len(x) // 2
    bins = bins_around(x, x[middle - 1] / 2 + x[middle] / 2)
    assert bins.of_row[middle - 1] < bins.of_row[middle]
    assert math.isfinite(bins.width)


@pytest.mark.parametrize("kind", KINDS)
def test_a_columns_chart_is_a_valid_figure_that_accounts_for_the_nodes_rows(kind):
    data, settings = random_case(kind, seed=1)
    settings, rows = replace(settings, balance=False), Rows.whole(len(data))
    tree = fit_tree(data, Specification(Settings(settings.criterion, max_depth=0))).grown
    for competitor in (competitor for competitor in competitors(data, settings, rows) if competitor.split):
        column = NodeColumn.of(tree, data, rows, competitor.feature)
        if competitor.split.groups:
            sizes = re.findall(
                r"<small>(?:\S+ \()?([\d +]+)(?: rows?\))?</small>", categories_html(column, competitor.split, tree)
            )
            assert sum(int(size) for bar in sizes for size in bar.split("+")) == len(data)
        else:
            cuts = cut_gains(data, settings, rows, competitor.feature)
            *traces, curve = checked(numeric_chart(column, competitor.split, cuts, tree)).data
            assert "nan" not in numbers_html(column, competitor.split, cuts, tree)
            drawn = len(traces[0].x) if kind == "regression" else sum(sum(trace.y) for trace in traces)
            assert (drawn, list(curve.y)) == (np.isfinite(column.x).sum(), list(cuts[1]))


def test_dates_are_charted_as_text_which_no_time_zone_shifts():
    rows = "".join(f"2024-03-0{day},{'early' if day < 3 else 'late'}\n" for day in (1, 2, 3, 4) * 2)
    result = fitted(Source("days.csv", f"day,when\n{rows}".encode()), target="when")
    tree, data = result.model.tree, result.train_test.train.data
    whole, split = Rows.whole(len(data)), tree.split(0)
    cuts = cut_gains(data, Settings(), whole, 0)
    large = checked(numeric_chart(NodeColumn.of(tree, data, whole, 0), split, cuts, tree))
    assert list(large.data[0].x) == [f"2024-03-0{day}T00:00:00.000" for day in (1, 2, 3, 4)]
    assert large.data[0].width == pytest.approx(0.92 * 86_400_000)
    for chart in (large, checked(gain_chart(data.schema.features[0], cuts, split.threshold))):
        assert list(chart.data[-1].x) == [f"2024-03-0{day}T12:00:00.000" for day in (1, 2, 3)]
        assert chart.layout.shapes[0].x0 == "2024-03-02T12:00:00.000"


@pytest.mark.parametrize("axis", PruningAxis)
def test_the_score_curves_mark_the_best_and_the_one_standard_error_trees(axis):
    result = fitted(sample_source("diabetes_progression"), holdout=0.25, min_leaf=5)
    model, validation = result.model, validate(result.model, result.train_test)
    figure = checked(score_curves(model, AlphaSlider(model, result.train_test).losses, validation, axis))
    curves = {trace.name: trace for trace in figure.data}
    assert list(curves["held-out"].customdata) == list(range(len(model.path)))
    assert curves["training"].y[-1] == pytest.approx(result.train_test.train.data.y.std())
    assert list(curves["cross-validated ± 1 s.e."].y) == list(np.sqrt(validation.losses))
    sizes = model.path.n_leaves[[validation.best_step, validation.chosen_step]]
    assert [note.text for note in figure.layout.annotations[:2]] == [
        f"least error: {sizes[0]} leaves",
        f"best, within 1 s.e.: {sizes[1]} leaves",
    ]
    # The path fills the axis from left to right, however long those labels are.
    (left, right), x = figure.layout.xaxis.range, np.log10(curves["training"].x)
    assert (x[[0, -1]] - left) / (right - left) == pytest.approx([0.05, 0.95], abs=0.01)


def test_a_charts_names_are_cut_by_their_width():
    assert [shortened(name, 8) for name in ("abcdefgh", "abcdefghi")] == ["abcdefgh", "abcdefg…"]
    assert [shortened(name, 8) for name in ("信贷情况", "有自己的房子")] == ["信贷情况", "有自己…"]
    assert named(["abcdefghijk", "有自己的房子", "信贷情况"], 10)["ticktext"] == ["abcde…hijk", "有自…房子", "信贷情况"]


@pytest.mark.parametrize(("cell", "note"), [("", "(1 missing)"), ("inf", "(1 missing or infinite not drawn)")])
def test_a_columns_picture_says_which_rows_it_leaves_out(cell, note):
    rows = "".join(f"{x},{y}\n" for x, y in zip([1.5, 2.5, 4.5, 7.5, cell], "aabbb", strict=True))
    result = fitted(Source("t.csv", f"x,y\n{rows}".encode()), target="y")
    tree, data, whole = result.model.tree, result.train_test.train.data, Rows.whole(5)
    column, cuts = NodeColumn.of(tree, data, whole, 0), cut_gains(data, Settings(), whole, 0)
    assert f"The classes along <b>x</b> {note}</p>" in numbers_html(column, tree.split(0), cuts, tree)
