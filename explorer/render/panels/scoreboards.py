"""Trees set against one another: a hand-made one against the algorithm's, and the algorithms among themselves."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.analysis.comparison import Result, is_clearly_behind, leader
from explorer.analysis.scores import mean_loss, score_name, score_of, score_text, scores_of
from explorer.analysis.stability import Wins
from explorer.model.study import Study
from explorer.render.panels.markup import Markup, table, tag
from explorer.render.panels.ranking import split_text
from explorer.tree import words
from explorer.tree.dataset import Schema
from explorer.tree.tree import ROOT, Tree

MOST_COLUMNS = 7


def duel_html(mine: Tree, theirs: Sequence[Tree], title: str, study: Study) -> Markup:
    """`theirs` is the algorithm's tree of the same size, or else those of the nearest sizes that it has."""
    schema, trees = mine.schema, [mine, *theirs]
    losses = [[mean_loss(tree, part.data) for part in study.parts] for tree in trees]
    rows = [
        ("mine" * (tree is mine), ["Yours" if tree is mine else title, f"{tree.n_leaves:,}", *_scores(its, schema)])
        for tree, its in zip(trees, losses, strict=True)
    ]
    header = [score_name(schema), "leaves", *(part.name for part in study.parts)]
    verdict = _duel_verdict(mine, theirs[-1], losses[0][-1], losses[-1][-1], title, study.parts[-1].name)
    return tag("div", table(header, rows, numeric=range(1, len(header))), tag("p", verdict), kind="duel")


def _scores(losses: Sequence[float], schema: Schema) -> list[str]:
    return [score_text(loss, schema) for loss in losses]


def _duel_verdict(mine: Tree, theirs: Tree, my_loss: float, their_loss: float, title: str, rows: str) -> str:
    if mine.n_leaves == 1:
        return f"Split the root. Can you beat {title} with as many leaves?"
    verb = "match" if math.isclose(my_loss, their_loss) else "beat" if my_loss < their_loss else "trail"
    if theirs.n_leaves == mine.n_leaves:
        return f"You {verb} {title} on the {rows} rows."
    size = words.counted(theirs.n_leaves, "leaf", "leaves")
    return f"{title} has no tree of your size. You {verb} its {size} on the {rows} rows."


def comparison_html(results: Sequence[Result], study: Study) -> Markup:
    schema, best = study.train.data.schema, leader(results)
    folds = np.array([scores_of(result.fold_losses, schema) for result in results])
    low, high = float(folds.min()), float(folds.max())

    def place(score: float) -> str:
        return f"left:{(score - low) / (high - low) if low < high else 0.5:.1%}"

    def cells(result: Result, by_fold: np.ndarray) -> list[str]:
        tree, spread = result.entrant.tree, float(by_fold.std(ddof=1))
        heights = np.linspace(0.1, 0.9, len(by_fold))  # a line each, or folds with equal scores would hide one another
        dots = (tag("i", style=f"{place(score)};top:{top:.0%}") for score, top in zip(by_fold, heights, strict=True))
        return [
            result.entrant.title,
            _root_question(tree),
            f"{tree.n_leaves:,}",
            f"{tree.depth:,}",
            *_scores([mean_loss(tree, part.data) for part in study.parts], schema),
            f"{score_text(result.loss, schema)} ± {_amount(spread, schema)}",
            tag("span", *dots, tag("b", style=place(score_of(result.loss, schema))), kind="folds"),
        ]

    ends = tag("span", tag("span", _amount(low, schema)), "each fold", tag("span", _amount(high, schema)), kind="ends")
    header = ["", "root", "leaves", "depth", *(part.name for part in study.parts), "cross-validated", ends]
    rows = [("winner" * (result is best), cells(result, its)) for result, its in zip(results, folds, strict=True)]
    return tag("div", table(header, rows, numeric=range(2, len(header) - 1)), kind="league")


def _amount(score: float, schema: Schema) -> str:
    return words.rounded(score) if schema.is_regression else f"{score:.1%}"


def _root_question(tree: Tree) -> str:
    if tree.is_leaf[ROOT]:
        return "no split"
    split = tree.split(ROOT)
    return tag("span", tree.schema.names[split.feature], tag("small", split_text(split, tree.schema)))


def comparison_text(results: Sequence[Result], schema: Schema) -> str:
    best = leader(results)
    score = f"cross-validated {score_name(schema)}"
    if len(results) == 1:
        only = best.entrant.title
        return f"Only {only} predicts numbers, so it has no rival here. Its {score} is {score_text(best.loss, schema)}."
    lead = f"{best.entrant.title} has the best {score}, {score_text(best.loss, schema)}"
    if sum(result.loss == best.loss for result in results) > 1:
        lead = f"{best.entrant.title} shares the best {score}, {score_text(best.loss, schema)}"
    behind = [result.entrant.title for result in results if is_clearly_behind(result, best)]
    if not behind:
        return f"{lead}, but the folds differ by too much to call any of the others worse."
    rest = " The rest are too close to call." * (len(behind) < len(results) - 1)
    return f"{lead}. Fold by fold, {words.listed(behind, 'and')} {'is' if len(behind) == 1 else 'are'} behind.{rest}"


def wins_html(tree: Tree, node: int, wins: Wins) -> Markup:
    """How often each column won a node, with the tree's own column marked."""
    own = None if tree.is_leaf[node] else int(tree.splits.feature[node])
    order = [j for j in np.lexsort((-wins.tied, -wins.won)).tolist() if wins.won[j] or wins.tied[j] or j == own]
    shown = [feature for place, feature in enumerate(order) if place < MOST_COLUMNS or feature == own]

    def line(name: str, won: int, tied: int = 0, kind: str = "") -> tuple[str, list[str]]:
        parts = (tag("span", style=f"width:{times / wins.resamples:.0%}") for times in (won, tied))
        return kind, [name, tag("span", *parts, kind="wins"), str(won), str(tied or "")]

    rows = [line(tree.schema.names[j], wins.won[j], wins.tied[j], "winner" * (j == own)) for j in shown]
    if others := int(wins.won.sum() - wins.won[shown].sum()):
        rows.append(line("other columns", others, kind="out"))
    if wins.unsplit:
        rows.append(line("no split", wins.unsplit, kind="out"))
    where = "The root" if node == ROOT else words.path_text(tree, node, most=3)
    return table([where, "", "wins", "ties"], rows, numeric=(2, 3))


def wins_text(tree: Tree, node: int, wins: Wins) -> str:
    where, times = "the root" if node == ROOT else "the selected node", f"of {wins.resamples} resamples"
    if tree.is_leaf[node]:
        return f"{where.capitalize()} is a leaf; {wins.resamples - wins.unsplit} {times} offer a split there."
    feature = tree.splits.feature[node]
    return f"{tree.schema.names[feature]} wins {where} in {wins.won[feature]} {times}."
