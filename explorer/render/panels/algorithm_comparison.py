"""The algorithms' scores on the same folds, and which of them are clearly behind."""

from collections.abc import Sequence

import numpy as np

from explorer.evaluate.algorithm_comparison import Result, is_clearly_behind, leader
from explorer.evaluate.metrics import mean_loss, score_of, score_term, score_text, scores_of
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import Markup, table, tag
from explorer.text.conditions import split_text
from explorer.text.numbers import rounded
from explorer.text.words import listed
from explorer.tree.dataset import Schema
from explorer.tree.tree import ROOT, Tree


def comparison_html(results: Sequence[Result], train_test: TrainTestSplit) -> Markup:
    schema, best = train_test.train.data.schema, leader(results)
    folds = np.array([scores_of(result.fold_losses, schema) for result in results])
    low, high = float(folds.min()), float(folds.max())

    def place(score: float) -> str:
        return f"left:{(score - low) / (high - low) if low < high else 0.5:.1%}"

    def cells(result: Result, by_fold: np.ndarray) -> list[str]:
        tree, spread = result.compared.tree, float(by_fold.std(ddof=1))
        heights = np.linspace(0.1, 0.9, len(by_fold))  # a line each, or folds with equal scores would hide one another
        dots = (tag("i", style=f"{place(score)};top:{top:.0%}") for score, top in zip(by_fold, heights, strict=True))
        return [
            result.compared.title,
            _root_question(tree),
            f"{tree.n_leaves:,}",
            f"{tree.depth:,}",
            *(score_text(mean_loss(tree, subset.data), schema) for subset in train_test.subsets),
            f"{score_text(result.loss, schema)} ± {_amount(spread, schema)}",
            tag("span", *dots, tag("b", style=place(score_of(result.loss, schema))), kind="folds"),
        ]

    ends = tag("span", tag("span", _amount(low, schema)), "each fold", tag("span", _amount(high, schema)), kind="ends")
    header = ["", "root", "leaves", "depth", *(subset.role for subset in train_test.subsets), "cross-validated", ends]
    rows = [("winner" * (result is best), cells(result, its)) for result, its in zip(results, folds, strict=True)]
    return tag("div", table(header, rows, numeric=range(2, len(header) - 1)), kind="league")


def _amount(score: float, schema: Schema) -> str:
    return rounded(score) if schema.is_regression else f"{score:.1%}"


def _root_question(tree: Tree) -> str:
    if tree.is_leaf[ROOT]:
        return "no split"
    split = tree.split(ROOT)
    return tag("span", tree.schema.names[split.feature], tag("small", split_text(split, tree.schema)))


def comparison_text(results: Sequence[Result], schema: Schema) -> str:
    best = leader(results)
    score = f"cross-validated {score_term(schema).name}"
    if len(results) == 1:
        only = best.compared.title
        return f"Only {only} predicts numbers, so it has no rival here. Its {score} is {score_text(best.loss, schema)}."
    lead = f"{best.compared.title} has the best {score}, {score_text(best.loss, schema)}"
    if sum(result.loss == best.loss for result in results) > 1:
        lead = f"{best.compared.title} shares the best {score}, {score_text(best.loss, schema)}"
    behind = [result.compared.title for result in results if is_clearly_behind(result, best)]
    if not behind:
        return f"{lead}, but the folds differ by too much to call any of the others worse."
    rest = " The rest are too close to call." * (len(behind) < len(results) - 1)
    return f"{lead}. Fold by fold, {listed(behind, 'and')} {'is' if len(behind) == 1 else 'are'} behind.{rest}"
