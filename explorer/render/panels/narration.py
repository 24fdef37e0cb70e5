"""The growth of a tree, told one split at a time in sentences made from its own numbers."""

from collections.abc import Sequence

import numpy as np

from explorer.learn.rivals import Rival, Verdict
from explorer.model.model import Model
from explorer.render.panels.ranking import COMPETING, VERDICTS, gain_name, ranked, score_text
from explorer.render.panels.reasons import contest_text
from explorer.render.viewer.cards import figure
from explorer.tree import words
from explorer.tree.tree import ROOT, Origin, Tree

MOST_CLASSES = 4

_IMPOSED = {Origin.BY_HAND: "was chosen by hand", Origin.RAISED: "was raised here by C4.5's pruning"}


def mix_text(tree: Tree, node: int) -> str:
    """`9 yes and 6 no`, or `mean 152.1`."""
    if tree.schema.is_regression:
        return f"mean {words.prediction_text(tree, node)}"
    counts = tree.counts[node]
    codes = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    parts = [f"{words.count(counts[code])} {tree.schema.classes[code]}" for code in codes[:MOST_CLASSES]]
    if len(codes) > MOST_CLASSES:
        parts.append(f"{words.count(counts[codes[MOST_CLASSES:]].sum())} of other classes")
    return words.listed(parts, "and")


def opening_text(model: Model) -> str:
    tree = model.tree
    rows = words.counted(tree.n_rows[ROOT], "training row")
    return f"A tree starts as one leaf that holds its {rows} and answers {words.prediction_text(tree, ROOT)} for all."


def split_story(model: Model, node: int, rivals: Sequence[Rival]) -> str:
    tree, order = model.tree, ranked(rivals)
    competing = [rival for rival in order if rival.verdict in COMPETING]
    if (origin := Origin(tree.origin[node])) in _IMPOSED:
        name = tree.column(node).name
        choice = f"The algorithm's own view: {contest_text(model, competing)}" if competing else ""
        return f"The split on {name} {_IMPOSED[origin]}. {choice}".strip()
    return f"{contest_text(model, competing)} {_outcome(tree, node)}"


def _outcome(tree: Tree, node: int) -> str:
    children = np.array(tree.children(node))
    if tree.schema.is_regression:
        means = [words.prediction_text(tree, child) for child in children]
        return f"Its branches predict {words.listed(means, 'and', most=3)}."
    if not (pure := int((tree.origin[children] == Origin.PURE).sum())):
        after = float(np.average(tree.impurity[children], weights=tree.weight[children]))
        return f"No branch is pure yet: on average their impurity is {figure(after)}."
    if pure == len(children):
        return "Every branch is pure, so this part of the tree is done."
    return f"Of its {len(children):,} branches, {pure:,} {'is' if pure == 1 else 'are'} pure already."


def closing_text(model: Model) -> str:
    tree, whole = model.tree, model.grown.n_leaves
    size = f"{words.counted(tree.n_leaves, 'leaf', 'leaves')}, {tree.depth:,} deep"
    pruned = f" Growth went on to {whole:,} leaves, but alpha prunes the rest." * (whole > tree.n_leaves)
    return f"The tree is complete: {size}.{pruned}"


def guess_text(model: Model, guess: int, rivals: Sequence[Rival]) -> str:
    """How a guessed column compares with the algorithm's choice."""
    schema, algorithm, order = model.tree.schema, model.algorithm, ranked(rivals)
    rival, name = rivals[guess], schema.names[guess]
    if rival.verdict is Verdict.WINNER:
        return f"Right: {name} is the algorithm's choice too."
    if rival.verdict is Verdict.TIED:
        return f"As good as right: {name} ties with the winner."
    if rival.verdict not in COMPETING:
        return f"The room chose {name}, which is ruled out: {VERDICTS[rival.verdict]}."
    place = 1 + sum(other.score > rival.score for other in order if other.verdict in COMPETING)
    measure = "gain ratio" if algorithm.uses_ratio else gain_name(algorithm)
    scores = " against ".join(score_text(each.score, schema) for each in (rival, order[0]))
    return f"The room chose {name}: place {place} of {len(rivals)}, with a {measure} of {scores}."
