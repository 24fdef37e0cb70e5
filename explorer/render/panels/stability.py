"""How often each column wins a node on resampled rows."""

import numpy as np

from explorer.explain.stability import SelectionFrequency
from explorer.render.markup import Markup, table, tag
from explorer.text.conditions import path_text
from explorer.tree.tree import ROOT, Tree

MOST_COLUMNS = 7


def frequency_html(tree: Tree, node: int, wins: SelectionFrequency) -> Markup:
    """How often each column won a node, with the tree's own column marked."""
    own = None if tree.is_leaf[node] else int(tree.splits.feature[node])
    order = [j for j in np.lexsort((-wins.tied, -wins.won)).tolist() if wins.won[j] or wins.tied[j] or j == own]
    shown = [feature for place, feature in enumerate(order) if place < MOST_COLUMNS or feature == own]

    def line(name: str, won: int, tied: int = 0, kind: str = "") -> tuple[str, list[str]]:
        parts = (tag("span", style=f"width:{times / wins.resamples:.0%}") for times in (won, tied))
        return kind, [name, tag("span", *parts, kind="wins"), str(won), str(tied or "")]

    rows = [line(tree.schema.names[j], wins.won[j], wins.tied[j], "winner" * (j == own)) for j in shown]
    if others := int(wins.won.sum() - wins.won[shown].sum()):
        rows.append(line("other columns", others, kind="out"))
    if wins.unsplit:
        rows.append(line("no split", wins.unsplit, kind="out"))
    where = "The root" if node == ROOT else path_text(tree, node, most=3)
    return table([where, "", "wins", "ties"], rows, numeric=(2, 3))


def frequency_text(tree: Tree, node: int, wins: SelectionFrequency) -> str:
    where, times = "the root" if node == ROOT else "the selected node", f"of {wins.resamples} resamples"
    if tree.is_leaf[node]:
        return f"{where.capitalize()} is a leaf; {wins.resamples - wins.unsplit} {times} offer a split there."
    feature = tree.splits.feature[node]
    return f"{tree.schema.names[feature]} wins {where} in {wins.won[feature]} {times}."
