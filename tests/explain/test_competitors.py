"""Every column's best split at a node."""

import json
import math

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.explain.competitors import Verdict, competitors, cut_gains
from explorer.tree.dataset import Rows
from explorer.tree.routing import rows_at
from explorer.tree.tree import Origin
from tests.builder.tables import KINDS, random_case, table
from tests.references import tables

TEXTBOOK = json.loads((tables.HERE / "textbook.json").read_text("utf-8"))["tables"]


def at_root(data, criterion, **limits):
    return competitors(data, Settings(criterion, **limits), Rows.whole(len(data)))


def verdicts(data, criterion, **limits):
    return [competitor.verdict for competitor in at_root(data, criterion, **limits)]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", KINDS)
def test_the_winner_is_the_grown_trees_own_split_at_every_node(kind, seed):
    data, settings = random_case(kind, seed)
    tree = grow(data, settings)
    for node in range(len(tree)):
        found = competitors(data, settings, rows_at(tree, data.X, node))
        winners = [competitor for competitor in found if competitor.verdict is Verdict.WINNER]
        if not tree.is_leaf[node]:
            assert [repr(winner.split) for winner in winners] == [repr(tree.split(node))]
            assert winners[0].gain == pytest.approx(tree.gain[node])
        elif tree.origin[node] in (Origin.NO_CANDIDATE, Origin.TOO_LIGHT):
            assert not winners


@pytest.mark.parametrize("name", TEXTBOOK)
def test_every_figure_at_the_root_is_the_textbooks(name):
    data, book = tables.dataset(tables.results()[name]), TEXTBOOK[name]
    assert grow(data, Settings("id3")).impurity[0] == pytest.approx(book["entropy"])
    assert grow(data, Settings("cart")).impurity[0] == pytest.approx(book["gini"])
    for column, ratio, cart in zip(data.schema.names, at_root(data, "gain-ratio"), at_root(data, "cart"), strict=True):
        figures = book["columns"][column]
        assert [ratio.gain, ratio.split_info, ratio.score, book["gini"] - cart.gain] == pytest.approx(
            [figures[key] for key in ("gain", "split_info", "gain_ratio", "gini_best_subset")]
        )


def test_each_column_is_told_why_it_lost():
    data = table(
        "aaabbb", first="pppqqq", twin="uuuvvv", weak="ppqpqq", same="pppppp", sparse="pq????", empty=[np.nan] * 6
    )
    assert [verdict.name for verdict in verdicts(data, "id3")] == [
        *("WINNER", "TIED", "LOWER", "ONE_VALUE", "KNOWN_ROWS_PURE", "ONE_VALUE")
    ]
    assert verdicts(data, "cart", min_leaf=4)[0] is Verdict.TOO_FEW_ROWS


def test_c45_has_its_own_reasons():
    data = table("aaaabbbb", good="ppppqqqq", weak="pppqpqqq", tiny=np.arange(8) * 1e-9, noise=[1, 3, 5, 7, 2, 4, 6, 8])
    assert verdicts(data, "c4.5") == [Verdict.WINNER, Verdict.BELOW_AVERAGE, Verdict.TOO_CLOSE, Verdict.NO_GAIN]


def test_a_many_valued_column_cannot_win_alone():
    many, constant = at_root(table("aabbaabb", many="ppqqrrss", constant=[1] * 8), "c4.5")
    assert (many.verdict, many.many_valued, constant.many_valued) == (Verdict.MANY_VALUED, True, False)


def test_c45_charges_for_the_cuts_it_could_have_made():
    (competitor,) = at_root(table("aaaabbbb", x=range(8)), "c4.5")
    assert (competitor.n_cuts, competitor.split.threshold) == (5, 3)
    assert [competitor.penalty, competitor.gain] == pytest.approx([math.log2(5) / 8, 1 - math.log2(5) / 8])


def test_cut_gains_lists_allowed_cuts_with_missing_values_on_their_better_side():
    data = table("aabba", x=[1, 2, 3, 4, np.nan])
    thresholds, gains = cut_gains(data, Settings("cart"), Rows.whole(5), 0)
    assert thresholds.tolist() == [1.5, 2.5, 3.5]
    assert gains == pytest.approx([0.48 - 0.6 * 4 / 9, 0.48, 0.48 - 0.8 * 3 / 8])
    assert cut_gains(data, Settings("id3", min_leaf=2), Rows.whole(5), 0)[0].tolist() == [2.5]


def test_a_table_without_features_has_no_competitors():
    assert at_root(table("ab"), "cart") == []
