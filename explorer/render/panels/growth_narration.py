"""The growth of a tree, told one split at a time in sentences made from its own numbers."""

from collections.abc import Sequence

import numpy as np

from explorer.explain.competitors import Competitor, Verdict
from explorer.pipeline.model import Model
from explorer.render.panels.competitors import COMPETING, VERDICTS, eligible
from explorer.render.panels.node_reason import winner_text
from explorer.text.nodes import gain_text, prediction_text
from explorer.text.numbers import figure
from explorer.text.words import counted, listed
from explorer.tree.tree import ROOT, Origin, Tree

_IMPOSED = {Origin.BY_HAND: "was chosen by hand", Origin.RAISED: "was raised here by C4.5's pruning"}


def opening_text(model: Model) -> str:
    tree = model.tree
    rows = counted(tree.n_rows[ROOT], "training row")
    return f"A tree starts as one leaf that holds its {rows} and answers {prediction_text(tree, ROOT)} for all."


def split_story(model: Model, node: int, competitors: Sequence[Competitor]) -> str:
    tree, competing = model.tree, eligible(competitors)
    if (origin := Origin(tree.origin[node])) in _IMPOSED:
        name = tree.column(node).name
        choice = f"The algorithm's own view: {winner_text(model, competing)}" if competing else ""
        return f"The split on {name} {_IMPOSED[origin]}. {choice}".strip()
    return f"{winner_text(model, competing)} {_outcome(tree, node)}"


def _outcome(tree: Tree, node: int) -> str:
    children = np.array(tree.children(node))
    if tree.schema.is_regression:
        means = [prediction_text(tree, child) for child in children]
        return f"Its branches predict {listed(means, 'and', most=3)}."
    if not (pure := int((tree.origin[children] == Origin.PURE).sum())):
        after = float(np.average(tree.impurity[children], weights=tree.weight[children]))
        return f"No branch is pure yet: on average their impurity is {figure(after)}."
    if pure == len(children):
        return "Every branch is pure, so this part of the tree is done."
    return f"Of its {len(children):,} branches, {pure:,} {'is' if pure == 1 else 'are'} pure already."


def closing_text(model: Model) -> str:
    tree, whole = model.tree, model.grown.n_leaves
    size = f"{counted(tree.n_leaves, 'leaf', 'leaves')}, {tree.depth:,} deep"
    pruned = f" Growth went on to {whole:,} leaves, but alpha prunes the rest." * (whole > tree.n_leaves)
    return f"The tree is complete: {size}.{pruned}"


def guess_text(model: Model, guess: int, competitors: Sequence[Competitor]) -> str:
    """How a guessed column compares with the algorithm's choice."""
    schema, algorithm, competing = model.tree.schema, model.algorithm, eligible(competitors)
    competitor, name = competitors[guess], schema.names[guess]
    if competitor.verdict is Verdict.WINNER:
        return f"Right: {name} is the algorithm's choice too."
    if competitor.verdict is Verdict.TIED:
        return f"As good as right: {name} ties with the winner."
    if competitor.verdict not in COMPETING:
        return f"The room chose {name}, which is ruled out: {VERDICTS[competitor.verdict]}."
    place = 1 + sum(other.score > competitor.score for other in competing)
    measure = str(algorithm.ranked_by.name)
    scores = " against ".join(gain_text(each.score, schema) for each in (competitor, competing[0]))
    return f"The room chose {name}: place {place} of {len(competitors)}, with a {measure} of {scores}."
