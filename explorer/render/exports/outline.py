"""The tree as an outline, for a terminal."""

from collections.abc import Iterator

from explorer.evaluate.metrics import guessing_loss, mean_loss, score_term, score_text
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.exports.captions import headline, one_line, size_text, support_text
from explorer.text.conditions import ALL_ROWS, condition_text
from explorer.text.messages import tr
from explorer.text.nodes import prediction_text
from explorer.tree.condition import branch_conditions
from explorer.tree.tree import ROOT, Tree

DEEPEST_INDENT = 40  # below this a line states its depth, or the text would grow with the square of it


def report(model: Model, train_test: TrainTestSplit | None = None) -> str:
    """Return the headline, the score on each subset of the rows if they are given, and the outline."""
    scores = [_score_line(model.tree, subset) for subset in train_test.subsets] if train_test else []
    return "\n".join([headline(model), *scores, "", *outline(model.tree)]) + "\n"


def outline(tree: Tree) -> Iterator[str]:
    stack = [(ROOT, str(ALL_ROWS), "", "")]  # a node, its condition, what stands before it and before its children
    while stack:
        node, condition, lead, rails = stack.pop()
        if tree.is_leaf[node]:
            yield one_line(f"{lead}{condition} → {prediction_text(tree, node)}  ({support_text(tree, node)})")
            continue
        yield one_line(f"{lead}{condition}  ({size_text(tree, node)})")
        depth = int(tree.node_depth[node]) + 1
        for place, (child, edge) in enumerate(reversed(branch_conditions(tree, node).items())):
            fork, rail = ("├─ ", "│  ") if place else ("└─ ", "   ")
            if depth > DEEPEST_INDENT:
                stated = tr("depth {depth}", depth=depth)
                fork, rail = f"[{stated}] ", ""
            stack.append((child, condition_text(edge, tree.schema), rails + fork, rails + rail))


def _score_line(tree: Tree, subset: Subset) -> str:
    schema = tree.schema
    score, guessing = (score_text(loss(tree, subset.data), schema) for loss in (mean_loss, guessing_loss))
    return tr(
        "On {rows}: {metric} {score} (always guessing: {baseline})",
        rows=subset.rows_text,
        metric=score_term(schema).name,
        score=score,
        baseline=guessing,
    )
