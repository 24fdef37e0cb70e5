"""The optimal tree's scores beside those of the greedy tree of the same depth, and whether its lead is noise."""

import math

from explorer.builder.growth.optimal.grow import training_errors
from explorer.evaluate.cv_metrics import Metric
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import Markup, table, tag
from explorer.render.panels.proof import errors_text
from explorer.text.lists import sentences
from explorer.text.messages import Message, Text, tr
from explorer.text.numbers import count
from explorer.tree.provenance import Proof
from explorer.tree.tree import Tree

GREEDY = Message("Greedy (CART)")
_TITLES = {
    Proof.PROVED: Message("Optimal"),
    Proof.PROVED_AMONG_TRIED: Message("Optimal among the splits tried"),
    Proof.STOPPED: Message("Best so far"),
}


def title_of(tree: Tree) -> Message:
    return _TITLES.get(tree.provenance.proof, GREEDY)


def both_trees_html(optimal: Tree, greedy: Tree, metric: Metric, train_test: TrainTestSplit) -> Markup:
    def line(tree: Tree) -> tuple[str, list[Text]]:
        scores = (metric.text(metric.loss(tree, subset.data)) for subset in train_test.subsets)
        return "", [title_of(tree), f"{tree.n_leaves:,}", count(training_errors(tree)), *scores]

    errors = tr("training errors") if optimal.error_costs is None else tr("training cost")
    scored = (tr("{role} {score}", role=each.role.label, score=metric.term.name) for each in train_test.subsets)
    header: list[Text] = ["", tr("leaves"), errors, *scored]
    scores = table(header, map(line, (optimal, greedy)), numeric=range(1, len(header)))
    return tag("div", scores, kind="optimal-against-greedy")


def verdict_text(optimal: Tree, greedy: Tree, metric: Metric, train_test: TrainTestSplit) -> Text:
    """Say what the search gains on the training rows, and what is left of that on rows that neither tree has seen."""
    least, greedily = training_errors(optimal), training_errors(greedy)
    if math.isclose(least, greedily):
        same = Message("The search found no better tree than the greedy one: both make {errors} in training.")
        return same.filled(errors=errors_text(optimal, least))
    lead = Message(
        "In training the search's tree makes {errors}, and the greedy tree {other}.",
        errors=errors_text(optimal, least),
        other=errors_text(greedy, greedily),
    )
    if not (unseen := train_test.test):
        return sentences(
            lead, tr("No rows are held out, so a fit to noise would not show. Hold some out in the sidebar.")
        )
    own, theirs = (metric.loss(tree, unseen.data) for tree in (optimal, greedy))
    if math.isclose(own, theirs):
        held_out = Message("On the {rows} they score the same, so that lead may be a fit to noise.")
    elif own < theirs:
        held_out = Message("It is ahead on the {rows} too.")
    else:
        held_out = Message("But on the {rows} it is behind, which is what a fit to noise looks like.")
    return sentences(lead, held_out.filled(rows=unseen.rows_text))
