"""The tree as an outline, for a terminal."""

from collections.abc import Iterator

from explorer.evaluate.cv_metrics import plain_metric
from explorer.evaluate.rates import Rates
from explorer.pipeline.file_to_tree import OPTIMISTIC
from explorer.pipeline.model import Model
from explorer.pipeline.segments import rates_of_interest
from explorer.pipeline.train_test_split import Role, TrainTestSplit
from explorer.pipeline.yardstick import Yardstick, yardstick_for
from explorer.render.exports.captions import headline, one_line
from explorer.render.exports.rate_captions import (
    answer_caption,
    basis_caption,
    has_rate,
    rate_caption,
    rateless_caption,
)
from explorer.render.imported import ALONE, NO_PREDICTION_ALONE, is_one_of_many
from explorer.render.panels.yardstick import yardstick_text
from explorer.render.weighing import subset_text, weighing_sentences
from explorer.text.conditions import ALL_ROWS, condition_text
from explorer.text.messages import Text, tr
from explorer.text.nodes import prediction_text
from explorer.tree.condition import branch_conditions
from explorer.tree.tree import ROOT, Tree

DEEPEST_INDENT = 40  # below this a line states its depth, or the text would grow with the square of it


def scores_and_outline(
    model: Model, train_test: TrainTestSplit | None = None, yardstick: Yardstick | None = None
) -> str:
    """Return the headline, the score on each subset of the rows if they are given, and the outline."""
    scores = [one_line(str(line)) for line in _about_scores(model, train_test)]
    if yardstick := yardstick or yardstick_for(model, train_test):
        scores.append(one_line(str(yardstick_text(model, yardstick))))
    return "\n".join([headline(model), *scores, "", *outline(model.tree, rates_of_interest(model))]) + "\n"


def outline(tree: Tree, rates: Rates | None = None) -> Iterator[str]:
    stack = [(ROOT, str(ALL_ROWS), "", "")]  # a node, its condition, what stands before it and before its children
    while stack:
        node, condition, lead, rails = stack.pop()
        yield one_line(f"{lead}{condition}{_figures(tree, rates, node)}")
        depth = int(tree.node_depth[node]) + 1
        for place, (child, edge) in enumerate(reversed(branch_conditions(tree, node).items())):
            fork, rail = ("├─ ", "│  ") if place else ("└─ ", "   ")
            if depth > DEEPEST_INDENT:
                stated = tr("depth {depth}", depth=depth)
                fork, rail = f"[{stated}] ", ""
            stack.append((child, condition_text(edge, tree.schema), rails + fork, rails + rail))


def _figures(tree: Tree, rates: Rates | None, node: int) -> str:
    if rates and has_rate(rates, node):
        rate = rate_caption(tree, rates, node)
        if tree.is_leaf[node]:
            return f" → {rate}  ({answer_caption(tree, rates, node)})"
        return f": {rate}  ({basis_caption(tree, rates, node)})"
    answer = f" → {prediction_text(tree, node)}" if tree.is_leaf[node] else ""
    return f"{answer}  ({rateless_caption(tree, rates, node)})"


def _about_scores(model: Model, train_test: TrainTestSplit | None) -> Iterator[Text]:
    """The usual score, then any other that the recipe asks for, and what is needed to read them."""
    tree, recipe = model.tree, model.recipe
    if tree.is_boosted:
        yield NO_PREDICTION_ALONE
        return
    if is_one_of_many(model) and train_test:
        yield ALONE
    weighs_classes = recipe.settings.class_weight or recipe.settings.error_cost
    asked = [model.metric] if weighs_classes or recipe.pruning.cv_metric else []
    subsets = train_test.subsets if train_test else []
    for metric in dict.fromkeys([plain_metric(tree.schema), *asked]):
        for subset in subsets:
            yield tr(
                "On {rows}: {metric} {score} (always guessing: {baseline})",
                rows=subset_text(subset),
                metric=metric.term.name,
                score=metric.text(metric.loss(tree, subset.data)),
                baseline=metric.text(metric.of_guessing(tree, subset.data)),
            )
    if weighs_classes or recipe.selection.weight:
        yield from weighing_sentences(model)
    if model.pruner.judge and any(subset.role is Role.HELD_OUT for subset in subsets):
        yield OPTIMISTIC
