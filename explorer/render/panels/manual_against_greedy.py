"""A hand-made tree's scores against those of the algorithm's tree of the same size."""

import math
from collections.abc import Sequence

from explorer.evaluate.metrics import mean_loss, score_term, score_text
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import Markup, table, tag
from explorer.text.words import counted
from explorer.tree.dataset import Schema
from explorer.tree.tree import Tree


def manual_against_greedy_html(mine: Tree, theirs: Sequence[Tree], title: str, train_test: TrainTestSplit) -> Markup:
    """`theirs` is the algorithm's tree of the same size, or else those of the nearest sizes that it has."""
    schema, trees = mine.schema, [mine, *theirs]
    losses = [[mean_loss(tree, subset.data) for subset in train_test.subsets] for tree in trees]
    rows = [
        ("mine" * (tree is mine), ["Yours" if tree is mine else title, f"{tree.n_leaves:,}", *_scores(its, schema)])
        for tree, its in zip(trees, losses, strict=True)
    ]
    header = [str(score_term(schema).name), "leaves", *(subset.role for subset in train_test.subsets)]
    verdict = _verdict(mine, theirs[-1], losses[0][-1], losses[-1][-1], title, train_test.subsets[-1].role)
    return tag("div", table(header, rows, numeric=range(1, len(header))), tag("p", verdict), kind="duel")


def _scores(losses: Sequence[float], schema: Schema) -> list[str]:
    return [score_text(loss, schema) for loss in losses]


def _verdict(mine: Tree, theirs: Tree, my_loss: float, their_loss: float, title: str, rows: str) -> str:
    if mine.n_leaves == 1:
        return f"Split the root. Can you beat {title} with as many leaves?"
    verb = "match" if math.isclose(my_loss, their_loss) else "beat" if my_loss < their_loss else "trail"
    if theirs.n_leaves == mine.n_leaves:
        return f"You {verb} {title} on the {rows} rows."
    size = counted(theirs.n_leaves, "leaf", "leaves")
    return f"{title} has no tree of your size. You {verb} its {size} on the {rows} rows."
