"""The sum that decides whether a split survives an alpha, written out."""

import numpy as np

from explorer.explain.weakest_link import WeakestLink
from explorer.render.markup import Markup, table, tag
from explorer.text.numbers import rounded


def weakest_link_html(link: WeakestLink, alpha: float) -> Markup:
    number, (as_leaf, as_subtree) = rounded, link.totals(alpha)
    is_cut = alpha > 0 and as_leaf <= as_subtree
    options = [
        ("as one leaf", link.leaf_cost, 1, as_leaf, is_cut),
        ("as a branch", link.subtree_cost, link.n_leaves, as_subtree, not is_cut),
    ]
    rows = [
        ("winner" * wins, [name, number(cost), f"+ {number(alpha)} × {leaves:,}", f"= {number(total)}"])
        for name, cost, leaves, total, wins in options
    ]
    crossing = (
        f"({number(link.leaf_cost)} − {number(link.subtree_cost)}) ÷ ({link.n_leaves:,} − 1) = {number(link.crossing)}"
    )
    sums = table(["", "cost", "alpha × leaves", "total"], rows, numeric=(1, 2, 3))
    return tag("div", sums, tag("p", "The totals cross at alpha = ", tag("b", crossing), ". ", _outlook(link)))


def _outlook(link: WeakestLink) -> str:
    alpha = rounded(link.cut_at) if link.cut_at else "just above 0"
    if np.isclose(link.cut_at, link.crossing, rtol=1e-6, atol=1e-9 * link.leaf_cost):
        return "From there on the leaf is no dearer, and the branch is pruned."
    if link.goes_with_ancestor:
        return f"But a split above it is pruned at alpha {alpha}, and takes it along."
    return f"But weaker splits inside it go first, and what is left holds out until alpha {alpha}."
