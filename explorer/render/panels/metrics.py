"""A tree's scores side by side, and each class's precision and recall."""

import math
from collections.abc import Mapping

import numpy as np

from explorer.evaluate.cross_validation import CrossValidation
from explorer.evaluate.metrics import Metrics, best_guess, r_squared, score_term, score_text
from explorer.evaluate.roc import Roc
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.colours import class_colour
from explorer.render.markup import Markup, table, tag
from explorer.text import glossary
from explorer.text.nodes import class_name, outcome_text
from explorer.text.numbers import NO_FIGURE, rounded, share_text
from explorer.tree.arrays import heaviest

SCORE_TERMS = {str(t.name): str(t.help) for t in vars(glossary).values() if isinstance(t, glossary.Term)}  # TEMPORARY
CLASSES_LISTED = 300
FLATTERED = "The rows that the tree was grown on, so these scores flatter it."


def scores_html(
    model: Model, train_test: TrainTestSplit, metrics: Mapping[str, Metrics], validation: CrossValidation | str
) -> Markup:
    """`outcomes` has each part's, by its name. In the place of a cross-validation comes the reason for having none."""
    tree, train, test = model.tree, train_test.train, train_test.test
    judged = test or train
    guess = f"“{outcome_text(tree, best_guess(tree))}” for {judged.rows_text}"
    cards = [
        _card(test.role.capitalize(), str(test.rows_text), metrics[test.role], str(glossary.HELD_OUT_ROWS.help))
        if test
        else _empty_card("Held-out", "No rows are held out. The sidebar's “Rows and pruning” can change that."),
        _empty_card("Cross-validated", validation)
        if isinstance(validation, str)
        else _validated_card(validation, model.step, train_test),
        _card("Training", str(train.rows_text), metrics[train.role], FLATTERED),
        _card("Always guessing", guess, Metrics.of_guessing(tree, judged.data), "The score that a tree has to beat."),
    ]
    return tag("div", *cards, kind="score-cards")


def area_html(roc: Roc, subset: Subset) -> Markup:
    card = _filled(
        f"On the {subset.rows_text}", str(glossary.AUC.help), str(glossary.ROC_CURVE.help), {"AUC": _decimal(roc.area)}
    )
    return tag("div", card, kind="score-cards")


def _card(title: str, rows: str, metrics: Metrics, about: str) -> Markup:
    if metrics.schema.is_regression:
        others = {"R²": _decimal(metrics.r_squared), "mean absolute error": rounded(metrics.absolute_error)}
    else:
        others = {"balanced accuracy": share_text(metrics.balanced_accuracy)}
    return _filled(
        title, rows, about, {str(score_term(metrics.schema).name): score_text(metrics.loss, metrics.schema)} | others
    )


def _validated_card(validation: CrossValidation, step: int, train_test: TrainTestSplit) -> Markup:
    data = train_test.train.data
    loss, error = float(validation.losses[step]), float(validation.standard_errors[step])
    figures = {str(score_term(data.schema).name): score_text(loss, data.schema)}
    if data.schema.is_regression:
        # The error is the mean squared error's; the slope of the square root carries it over to the RMSE.
        error = error / (2 * math.sqrt(loss)) if loss else 0
        figures |= {"R²": _decimal(r_squared(loss, data.y)), "standard error": f"± {rounded(error)}"}
    else:
        figures |= {"standard error": f"± {error:.1%}"}
    if validation.balanced:
        figures |= {"balanced accuracy": share_text(1 - float(validation.balanced.losses[step]))}
    rows = f"{train_test.train.rows_text}, in {len(validation.fold_losses)} folds"
    return _filled("Cross-validated", rows, str(glossary.CROSS_VALIDATION.help), figures)


def _filled(title: str, footer: str, about: str, figures: Mapping[str, str]) -> Markup:
    lines = (tag("p", tag("b", value), " ", term(name), kind="figure") for name, value in figures.items())
    return tag("section", tag("header", term(title, about)), *lines, tag("footer", footer))


def _empty_card(title: str, reason: str) -> Markup:
    return tag("section", tag("header", title), tag("footer", reason), kind="empty")


def term(name: str, about: str = "") -> Markup:
    return tag("span", name, kind="term", title=about or SCORE_TERMS[name])


def _decimal(number: float) -> str:
    return NO_FIGURE if math.isnan(number) else f"{round(number, 3) + 0.0:.3f}".replace("-", "−")


def classes_html(metrics: Metrics) -> Markup:
    scores = metrics.by_class
    listed = heaviest(scores.rows, CLASSES_LISTED)

    def row(place: int) -> tuple[str, list[str]]:
        code = int(scores.codes[place])
        colour = class_colour(metrics.schema, code)
        bars = [share_bar(float(score[place]), colour) for score in (scores.precision, scores.recall, scores.f1)]
        return "", [class_name(metrics.schema, code), f"{scores.rows[place]:,}", *bars]

    measures = [tag("span", name, tag("small", SCORE_TERMS[name])) for name in ("precision", "recall", "F1")]
    body = table([metrics.schema.target.name, "rows", *measures], map(row, listed), numeric=[1])
    cut_short = f"The {len(listed)} commonest of {len(scores.codes):,} classes." * (len(listed) < len(scores.codes))
    return tag("div", body, cut_short, kind="class-scores")


def share_bar(share: float, colour: str) -> Markup:
    fill = tag("span", style=f"width: {np.nan_to_num(share):.1%}; background: {colour}")
    return tag("span", tag("b", share_text(share)), tag("span", fill, kind="track"), kind="share-bar")
