import itertools
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from explorer.render.exports.lettering import text_width, wrap
from explorer.render.exports.svg import tree_svg
from explorer.render.exports.svg_layout import MOST_BRANCHES, MOST_NODES, centres
from tests.render.trees import DEEP, as_csv, deep, export, fitted, sample

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = ["<b>x</b>", "a & b", "&amp;", 'say "hi"', "end\\", "\\N x", "a:b", "node", "{a|b}", "纹理"]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def boxes(svg):
    rounded = (rect for rect in ElementTree.fromstring(svg).iter(f"{SVG}rect") if rect.get("rx"))
    return [[float(rect.get(name)) for name in ("x", "y", "width", "height")] for rect in rounded]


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
def test_boxes_lie_within_the_picture_and_never_overlap(key, criterion):
    svg = export(sample(key, criterion=criterion, max_depth=5), "svg")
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
