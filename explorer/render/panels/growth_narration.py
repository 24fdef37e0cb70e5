"""The growth of a tree, told one split at a time in sentences made from its own numbers."""

from collections.abc import Sequence

import numpy as np

from explorer.explain.competitors import COMPETING, Competitor, Verdict
from explorer.explain.lookahead import Lookahead
from explorer.pipeline.model import Model
from explorer.render.panels.competitors import VERDICTS, eligible
from explorer.render.panels.lookahead import lookahead_text
from explorer.render.panels.node_reason import winner_text
from explorer.render.panels.proof import proof_text
from explorer.text.amounts import leaves_text, training_rows_text
from explorer.text.lists import all_of, sentences
from explorer.text.messages import Message, tr, tr_plural
from explorer.text.nodes import gain_text, prediction_text
from explorer.text.numbers import count, figure
from explorer.tree.provenance import Proof
from explorer.tree.tree import ROOT, Origin, Tree

_IMPOSED = {
    Origin.BY_HAND: Message("The split on {column} was chosen by hand."),
    Origin.RAISED: Message("The split on {column} was raised here by pruning."),
}


def opening_text(model: Model) -> str:
    """Say what the tree is before its first split."""
    start = tr(
        "A tree starts as one leaf that holds its {rows} and answers {prediction} for all.",
        rows=training_rows_text(model.tree.n_table_rows[ROOT]),
        prediction=prediction_text(model.tree, ROOT),
    )
    is_sought = model.grown.provenance.proof is not Proof.NOT_SOUGHT
    whole = tr("The search chose all of this tree's splits together; here they are shown one at a time.")
    return str(sentences(start, whole if is_sought else None))


def split_story(model: Model, node: int, competitors: Sequence[Competitor], lookahead: Lookahead | None = None) -> str:
    """Say how a node's split was chosen from its competitors, and what its branches are like."""
    tree, winner = model.tree, winner_text(model, eligible(competitors))
    if tree.origin[node] == Origin.OPTIMAL:
        return lookahead_text(model, node, competitors, lookahead)
    if imposed := _IMPOSED.get(Origin(tree.origin[node])):
        view = tr("The algorithm's own view: {sentence}", sentence=winner) if winner else None
        return str(sentences(imposed.filled(column=tree.column(node).name), view))
    return str(sentences(winner, _branches_text(tree, node)))


def _branches_text(tree: Tree, node: int) -> str:
    children = np.array([child for child in tree.children(node) if not tree.is_empty[child]])
    if tree.schema.is_regression:
        means = [prediction_text(tree, child) for child in children]
        return tr("Its branches predict {values}.", values=all_of(means, most=3))
    if not (n_pure := int((tree.origin[children] == Origin.PURE).sum())):
        after = float(np.average(tree.impurity[children], weights=tree.weight[children]))
        return tr("No branch is pure yet: on average their impurity is {value}.", value=figure(after))
    if n_pure == len(children):
        return tr("Every branch is pure, so this part of the tree is done.")
    return tr_plural(
        "Of its {branches}, {n} is pure already.",
        "Of its {branches}, {n} are pure already.",
        n_pure,
        branches=tr_plural("{n} branch", "{n} branches", len(children)),
    )


def closing_text(model: Model) -> str:
    """Say how large the finished tree is, and whether alpha has pruned it."""
    tree, n_grown = model.tree, model.grown.n_leaves
    size = tr(
        "The tree is complete: {leaves}, {depth} deep.", leaves=leaves_text(tree.n_leaves), depth=count(tree.depth)
    )
    pruned = tr("Growth went on to {leaves}, but alpha prunes the rest.", leaves=leaves_text(n_grown))
    return str(sentences(size, pruned if n_grown > tree.n_leaves else proof_text(model)))


def guess_text(model: Model, guess: int, competitors: Sequence[Competitor], node: int = ROOT) -> str:
    """Say how a guessed feature compares with the algorithm's choice at a node."""
    schema, competing = model.tree.schema, eligible(competitors)
    competitor, column = competitors[guess], schema.names[guess]
    if model.tree.origin[node] == Origin.OPTIMAL:
        if guess == model.tree.splits.feature[node]:
            return tr("Right: {column} is the search's choice too.", column=column)
        own = model.tree.column(node).name
        return tr("The room chose {column}, but the search chose {own}.", column=column, own=own)
    if competitor.verdict is Verdict.WINNER:
        return tr("Right: {column} is the algorithm's choice too.", column=column)
    if competitor.verdict is Verdict.TIED:
        return tr("As good as right: {column} ties with the winner.", column=column)
    if competitor.verdict not in COMPETING:
        reason = VERDICTS[competitor.verdict]
        return tr("The room chose {column}, which is ruled out: {reason}.", column=column, reason=reason)
    return tr(
        "The room chose {column}: place {place} of {total}, with a {score} of {value} against {best}.",
        column=column,
        place=1 + sum(other.score > competitor.score for other in competing),
        total=len(competitors),
        score=model.algorithm.ranked_by.name,
        value=gain_text(competitor.figure, schema),
        best=gain_text(competing[0].figure, schema),
    )
