"""The sum that decides whether a split survives an alpha, written out."""

import numpy as np

from explorer.analysis.fate import Fate
from explorer.render.panels.markup import Markup, table, tag
from explorer.tree import words


def fate_html(fate: Fate, alpha: float) -> Markup:
    number, (as_leaf, as_subtree) = words.rounded, fate.totals(alpha)
    is_cut = alpha > 0 and as_leaf <= as_subtree
    options = [
        ("as one leaf", fate.leaf_cost, 1, as_leaf, is_cut),
        ("as a branch", fate.subtree_cost, fate.n_leaves, as_subtree, not is_cut),
    ]
    rows = [
        ("winner" * wins, [name, number(cost), f"+ {number(alpha)} × {leaves:,}", f"= {number(total)}"])
        for name, cost, leaves, total, wins in options
    ]
    crossing = (
        f"({number(fate.leaf_cost)} − {number(fate.subtree_cost)}) ÷ ({fate.n_leaves:,} − 1) = {number(fate.crossing)}"
    )
    sums = table(["", "cost", "alpha × leaves", "total"], rows, numeric=(1, 2, 3))
    return tag("div", sums, tag("p", "The totals cross at alpha = ", tag("b", crossing), ". ", _outlook(fate)))


def _outlook(fate: Fate) -> str:
    alpha = words.rounded(fate.cut_at) if fate.cut_at else "just above 0"
    if np.isclose(fate.cut_at, fate.crossing, rtol=1e-6, atol=1e-9 * fate.leaf_cost):
        return "From there on the leaf is no dearer, and the branch is pruned."
    if fate.goes_with_ancestor:
        return f"But a split above it is pruned at alpha {alpha}, and takes it along."
    return f"But weaker splits inside it go first, and what is left holds out until alpha {alpha}."
