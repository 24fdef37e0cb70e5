import itertools
import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from explorer.explain.split_distributions import Histogram, SplitDistributions
from explorer.render.exports.lettering import text_width, wrap
from explorer.render.exports.svg import tree_svg
from explorer.render.exports.svg_layout import MOST_BRANCHES, MOST_NODES, centres
from explorer.render.viewer.scene import Place, Scene
from explorer.text.screens import NodeStyle, View
from tests.render.trees import DEEP, as_csv, deep, export, fitted, sample

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = ["<b>x</b>", "a & b", "&amp;", 'say "hi"', "end\\", "\\N x", "a:b", "node", "{a|b}", "纹理"]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def boxes(svg):
    rounded = (rect for rect in ElementTree.fromstring(svg).iter(f"{SVG}rect") if rect.get("rx"))
    return [[float(rect.get(name)) for name in ("x", "y", "width", "height")] for rect in rounded]


def styled(result, style):
    return tree_svg(result.model.tree, style, result.train_test.train.data)


def distributions(result):
    tree = result.model.tree
    binned = SplitDistributions(tree, result.train_test.train.data)
    return {node: binned.of_split(node, rows) for node, rows in binned.rows(np.flatnonzero(tree.asks).tolist())}


def awkward():
    return fitted(as_csv(["<i>", "y"], [(word, word) for word in AWKWARD] * 3), criterion="id3", separator=",")


def test_the_svg_shows_columns_in_boxes_answers_on_edges_and_a_legend():
    shown = texts(export(sample("watermelon", criterion="id3"), "svg"))
    assert {"纹理", "清晰", "稍糊", "模糊", "17 rows", "好瓜:", "是", "否"} <= set(shown)


def test_the_svg_shows_names_as_typed():
    assert {"<i>", *AWKWARD} <= set(texts(export(awkward(), "svg")))


def test_control_characters_leave_the_svg_well_formed():
    result = fitted(as_csv(["x\x01z", "y\x02z"], [(1, "a\x0bb"), (2, "c\uffffd")]), encoding="utf-8")
    assert {"x\\x01z", "a\\x0bb", "c\\uffffd"} <= set(texts(export(result, "svg")))


@pytest.mark.parametrize(("key", "criterion"), [("german_credit", "c4.5"), ("diabetes_progression", "cart")])
@pytest.mark.parametrize("style", NodeStyle)
def test_boxes_lie_within_the_picture_and_never_overlap(key, criterion, style):
    svg = styled(sample(key, criterion=criterion, max_depth=5), style)
    root, drawn = ElementTree.fromstring(svg), boxes(svg)
    assert len(drawn) > 30
    assert all(x > 0 and x + w < int(root.get("width")) and y + h < int(root.get("height")) for x, y, w, h in drawn)
    for (x1, y1, w1, h1), (x2, y2, w2, h2) in itertools.combinations(drawn, 2):
        assert x1 + w1 < x2 or x2 + w2 < x1 or y1 + h1 < y2 or y2 + h2 < y1


def test_a_huge_tree_is_folded_and_says_how_much():
    svg = tree_svg(deep().model.tree)
    leaves_drawn = texts(svg).count("1 row")
    assert len(boxes(svg)) <= MOST_NODES
    assert f"{DEEP + 1 - leaves_drawn:,} leaves not drawn" in texts(svg)


def test_a_very_wide_split_shows_its_heaviest_branches():
    rows = [(f"k{i}", "ab"[i % 2]) for i in [*range(100), 99]]
    shown = texts(export(fitted(as_csv(["key", "y"], rows), criterion="id3", include=["key"]), "svg"))
    assert {"k99", f"{100 - MOST_BRANCHES} leaves not drawn"} <= set(shown)


def test_a_leaf_tucks_in_above_its_siblings_children():
    children = {0: [1, 2], 1: [], 2: [3, 4], 3: [], 4: []}
    assert centres(children, dict.fromkeys(children, 10), spacing=2) == {0: 0, 1: -6, 2: 6, 3: 0, 4: 12}


def test_chinese_is_a_full_em_wide_and_breaks_anywhere():
    assert text_width("纹理", 10) == 20
    assert wrap("一二三四五六七", 10, 30, most_lines=2) == ["一二三", "四五六…"]
    assert wrap("bill_size_mm", 10, 45, most_lines=2) == ["bill_size_", "mm"]


def test_a_list_of_categories_breaks_between_them():
    lines = wrap("new car or used car", 10, 75, most_lines=2, whole=["new car", "used car"])
    assert lines == ["new car or", "used car"]
    assert wrap("none or “1 or more”", 10, 75, most_lines=2, whole=["1 or more"]) == ["none or", "“1 or more”"]


def test_drawing_an_svg_needs_neither_plotly_nor_streamlit():
    code = "import sys, explorer.render.exports.svg; sys.exit(bool({'plotly', 'streamlit'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_names_as_typed():
    drawn = subprocess.run(["dot", "-Tsvg"], input=export(awkward(), "dot").encode(), capture_output=True, check=True)
    shown = texts(drawn.stdout)
    assert "<i>" in shown
    assert [shown.count(word) for word in AWKWARD] == [2] * len(AWKWARD)  # on a branch, and in its leaf


def test_the_figures_are_the_textbooks():
    shown = " ".join(texts(styled(sample("loan", criterion="id3"), NodeStyle.FIGURES)))
    assert "samples 15 entropy 0.971 no 6 yes 9" in shown


def test_a_distribution_marks_its_threshold_and_needs_the_rows():
    result = sample("iris", max_depth=1)
    assert texts(styled(result, NodeStyle.DISTRIBUTION)).count("2.45") == 1
    assert tree_svg(result.model.tree, NodeStyle.DISTRIBUTION) == export(result, "svg")


@pytest.mark.parametrize(
    ("key", "keywords"),
    [
        ("german_credit", {"balance": True}),
        ("german_credit", {"criterion": "id3"}),
        ("penguins", {"criterion": "c4.5"}),
        ("penguins", {"target": "body_mass_g"}),
    ],
)
def test_bins_hold_a_nodes_rows_each_on_its_own_side_of_the_split(key, keywords):
    result = sample(key, max_depth=4, **keywords)
    tree = result.model.tree
    for node, found in distributions(result).items():
        if isinstance(found, Histogram):
            cut = found.axis.position(tree.split(node).threshold) * found.axis.n_bins
            assert cut == pytest.approx(round(cut))
            counts, missing, first = found.counts, found.missing, found.counts[: round(cut)].sum()
            assert -1e-9 <= tree.n_rows[tree.children(node)[0]] - first <= missing + 1e-9
        else:
            counts, missing = np.array([group.counts for group in found]), 0
            assert len(found) <= 7
        assert counts.sum() + missing == pytest.approx(tree.n_rows[node])
        if not missing and not tree.schema.is_regression:
            assert counts.sum(axis=0) == pytest.approx(tree.counts[node])


@pytest.mark.parametrize(
    "values",
    [
        ["-1e300", "-1e299", "1e299", "1e300"],
        ["1e-200", "2e-200", "3e-200", "4e-200"],
        ["1000000000.0001", "1000000000.0002", "1000000000.0003", "1000000000.0004"],
        ["2024-01-01", "2024-01-02", "2024-03-01", "2025-01-01"],
        ["2024-01-01 10:00:01", "2024-01-01 10:00:02", "2024-01-01 10:00:03", "2024-01-01 10:00:04"],
        ["1.5", "1.5", "", ""],
        ["0", "0", "1", "1"],
    ],
)
@pytest.mark.parametrize("targets", ["aabb", [1.5, 1.5, 7.25, 7.25]])
def test_odd_columns_have_a_distribution(values, targets):
    task = "classification" if targets == "aabb" else "regression"
    result = fitted(as_csv(["x", "y"], [*zip(values, targets, strict=True)] * 3), task=task, include=["x"])
    svg = styled(result, NodeStyle.DISTRIBUTION)
    assert len(boxes(svg)) == 3
    assert "nan" not in svg
    assert int(ElementTree.fromstring(svg).get("width")) < 800


def test_bins_do_not_tell_the_values_in_them():
    def drawn(*values):
        return styled(
            fitted(as_csv(["x", "y"], zip(values, "aabb", strict=True)), include=["x"]), NodeStyle.DISTRIBUTION
        )

    assert drawn(11.37, 40.5, 59.5, 93.21) == drawn(12.84, 40.5, 59.5, 91.77)


def test_the_viewer_is_sent_only_the_style_in_view_and_a_page_all_that_it_can_hold():
    def sent(result, place, has_rows=True, **budget):
        model, train = result.model, result.train_test.train.data if has_rows else None
        payload = Scene(model.grown, model.algorithm, model.path, train, **budget).payload(place)
        return payload["styles"], list(json.loads(json.dumps(payload, allow_nan=False))["insets"])

    iris, every = sample("iris"), ["plain", "figures", "distribution"]
    diagram = Place(View.DIAGRAM, style=NodeStyle.DISTRIBUTION)
    assert sent(iris, diagram) == (every, ["distribution"])
    assert sent(iris, Place(style=NodeStyle.DISTRIBUTION)) == sent(iris, Place(View.DIAGRAM)) == (every, [])
    assert sent(iris, diagram, has_rows=False) == (every[:2], [])
    assert sent(iris, Place(), budget=20_000) == (every, every[1:])
    assert sent(deep(), Place(), budget=1_500) == (["plain"], [])


def test_what_was_unfolded_is_sent_however_far_it_lies_from_the_selection():
    model = deep().model
    far = int(np.flatnonzero(model.grown.asks)[600])
    payload = Scene(model.grown, model.algorithm, model.path).payload(Place(View.DIAGRAM, folds=[(far, 1)]))
    assert set(model.grown.children(far)) <= {card["id"] for card in payload["nodes"]}
