"""A hand-made tree's scores against those of the algorithm's tree of the same size."""

import math
from collections.abc import Sequence

from explorer.analysis.scores import mean_loss, score_name, score_text
from explorer.model.study import Study
from explorer.render.panels.markup import Markup, table, tag
from explorer.tree import words
from explorer.tree.dataset import Schema
from explorer.tree.tree import Tree


def duel_html(mine: Tree, theirs: Sequence[Tree], title: str, study: Study) -> Markup:
    """`theirs` is the algorithm's tree of the same size, or else those of the nearest sizes that it has."""
    schema, trees = mine.schema, [mine, *theirs]
    losses = [[mean_loss(tree, part.data) for part in study.parts] for tree in trees]
    rows = [
        ("mine" * (tree is mine), ["Yours" if tree is mine else title, f"{tree.n_leaves:,}", *_scores(its, schema)])
        for tree, its in zip(trees, losses, strict=True)
    ]
    header = [score_name(schema), "leaves", *(part.name for part in study.parts)]
    verdict = _verdict(mine, theirs[-1], losses[0][-1], losses[-1][-1], title, study.parts[-1].name)
    return tag("div", table(header, rows, numeric=range(1, len(header))), tag("p", verdict), kind="duel")


def _scores(losses: Sequence[float], schema: Schema) -> list[str]:
    return [score_text(loss, schema) for loss in losses]


def _verdict(mine: Tree, theirs: Tree, my_loss: float, their_loss: float, title: str, rows: str) -> str:
    if mine.n_leaves == 1:
        return f"Split the root. Can you beat {title} with as many leaves?"
    verb = "match" if math.isclose(my_loss, their_loss) else "beat" if my_loss < their_loss else "trail"
    if theirs.n_leaves == mine.n_leaves:
        return f"You {verb} {title} on the {rows} rows."
    size = words.counted(theirs.n_leaves, "leaf", "leaves")
    return f"{title} has no tree of your size. You {verb} its {size} on the {rows} rows."
