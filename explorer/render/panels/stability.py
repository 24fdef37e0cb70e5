"""How often each column wins a node on resampled rows."""

import numpy as np

from explorer.explain.stability import SelectionFrequency
from explorer.render.markup import Markup, table, tag
from explorer.text.conditions import path_text
from explorer.text.messages import Message, PluralMessage, tr
from explorer.tree.tree import ROOT, Tree

MOST_COLUMNS = 7


def frequency_html(tree: Tree, node: int, frequency: SelectionFrequency) -> Markup:
    """Return a table of how often each column won a node, with the tree's own column marked."""
    own, won, tied = None if tree.is_leaf[node] else int(tree.splits.feature[node]), frequency.won, frequency.tied
    order = [j for j in np.lexsort((-tied, -won)).tolist() if won[j] or tied[j] or j == own]
    shown = [feature for place, feature in enumerate(order) if place < MOST_COLUMNS or feature == own]

    def line(name: str, n_won: int, n_tied: int = 0, kind: str = "") -> tuple[str, list[str]]:
        bars = (tag("span", style=f"width:{times / frequency.resamples:.0%}") for times in (n_won, n_tied))
        return kind, [name, tag("span", *bars, kind="selection-frequency"), str(n_won), str(n_tied or "")]

    rows = [line(tree.schema.names[j], won[j], tied[j], "winner" if j == own else "") for j in shown]
    if others := int(won.sum() - won[shown].sum()):
        rows.append(line(tr("other columns"), others, kind="out"))
    if frequency.unsplit:
        rows.append(line(tr("no split"), frequency.unsplit, kind="out"))
    where = tr("The root") if node == ROOT else path_text(tree, node, most=3)
    # Translators: nouns, over the numbers of resamples in which a column won, and in which it tied.
    return table([where, "", tr("wins"), tr("ties")], rows, numeric=(2, 3))


def frequency_text(tree: Tree, node: int, frequency: SelectionFrequency) -> str:
    """Say how often the tree's own column won the root or the selected node, or how often a leaf was split."""
    if tree.is_leaf[node]:
        if node == ROOT:
            sentence = Message("The root is a leaf; there is a split for it in {times} of {resamples}.")
        else:
            sentence = Message("The selected node is a leaf; there is a split for it in {times} of {resamples}.")
        sentence = sentence.filled(times=frequency.resamples - frequency.unsplit)
    else:
        if node == ROOT:
            sentence = Message("{column} wins the root in {times} of {resamples}.")
        else:
            sentence = Message("{column} wins the selected node in {times} of {resamples}.")
        sentence = sentence.filled(column=tree.column(node).name, times=frequency.won[tree.splits.feature[node]])
    return str(sentence.filled(resamples=PluralMessage("{n} resample", "{n} resamples", frequency.resamples)))
