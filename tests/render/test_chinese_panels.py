"""Chinese wording in the panels that a word-for-word catalogue would get wrong."""

import re

import pytest

from explorer.pipeline.segments import segments_of
from explorer.render.panels.node_reason import node_reason
from explorer.render.panels.node_splits import NodeSplits
from explorer.render.panels.segments import segments_html
from explorer.text.language import in_language
from explorer.tree.tree import ROOT
from tests.render.trees import fitted, sample

TWINS = "色泽,脐部,好瓜\n" + "青绿,凹陷,是\n浅白,平坦,否\n" * 2  # either column gains the whole bit


@pytest.mark.parametrize(
    ("prefer", "expected"),
    [
        ([], "色泽 与 脐部 并列，增益均为 1.000；它在数据表中更靠前，因而胜出。"),
        (["脐部"], "脐部 与 色泽 并列，增益均为 1.000；它是优先属性，因而胜出。"),
    ],
)
def test_tied_columns_are_named_alike(prefer, expected):
    result = fitted(TWINS, criterion="id3", prefer=prefer)
    found = NodeSplits.search(result.model, result.train_test.train.data, ROOT).competitors
    with in_language("zh"):
        assert node_reason(result.model, ROOT, found) == expected


@pytest.mark.parametrize(
    ("language", "expected"), [("en", ["held-out rows", "held out"]), ("zh", ["留出样本数", "留出集结果"])]
)
def test_the_held_out_headings_of_segments_tell_a_count_from_a_rate(language, expected):
    result = sample("penguins", holdout=0.25, max_depth=1)
    with in_language(language):
        html = segments_html(segments_of(result.model, result.train_test))
    assert re.findall(r"<th\b[^>]*>(.*?)</th>", html)[-2:] == expected
