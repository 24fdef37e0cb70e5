"""Why a node is the split or the leaf that it is, in a sentence made from its own numbers."""

from collections.abc import Sequence

from explorer.explain.competitors import Competitor, Verdict
from explorer.explain.leaf_reasons import why_a_leaf
from explorer.pipeline.model import Model
from explorer.render.panels.competitors import eligible
from explorer.text.nodes import gain_text
from explorer.text.numbers import rounded
from explorer.text.words import listed
from explorer.tree.tree import Origin

_NOT_THE_SEARCH = {
    Origin.RAISED: "was raised here by C4.5's pruning: it was chosen lower down, on fewer rows",
    Origin.BY_HAND: "was chosen by hand",
}


def node_reason(model: Model, node: int, competitors: Sequence[Competitor]) -> str:
    tree, origin = model.tree, Origin(model.tree.origin[node])
    competing = eligible(competitors)
    if tree.is_leaf[node]:
        why = str(why_a_leaf(tree, node)) if model.grown.is_leaf[node] else _pruned(model, node)
        return f"This is a leaf. {why}" + " The ranking shows what a split would offer." * bool(competing)
    if origin in _NOT_THE_SEARCH:
        name = tree.column(node).name
        return f"The split on {name} {_NOT_THE_SEARCH[origin]}. The ranking shows the best for the rows now here."
    return winner_text(model, competing)


def _pruned(model: Model, node: int) -> str:
    cut_at = float(model.path.alphas[model.path.leaf_from[node]])
    since = f"from alpha {rounded(cut_at)} on" if cut_at else "at any alpha above 0"
    return f"It is pruned at this alpha: {since}, its branches save less than their extra leaves cost."


def winner_text(model: Model, competing: Sequence[Competitor]) -> str:
    """`competing` is ranked, so its first is the winner."""
    if not competing:
        return ""
    schema, algorithm = model.grown.schema, model.algorithm
    measure = str(algorithm.ranked_by.name)
    names = [schema.features[competitor.feature].name for competitor in competing]
    scores = [gain_text(competitor.score, schema) for competitor in competing[:2]]
    if tied := [name for name, competitor in zip(names, competing, strict=True) if competitor.verdict is Verdict.TIED]:
        others = listed(tied, "and", most=3)
        return f"{names[0]} ties with {others} at a {measure} of {scores[0]}, and wins by coming first in the table."
    if len(competing) == 1:
        return f"{names[0]} is the only column left in the running, with a {measure} of {scores[0]}."
    return f"{names[0]} wins with a {measure} of {scores[0]}; next comes {names[1]} with {scores[1]}."
