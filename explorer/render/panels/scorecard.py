"""A tree's scores side by side, and each class's precision and recall."""

import math
from collections.abc import Mapping

import numpy as np

from explorer.analysis.cross_validation import CrossValidation
from explorer.analysis.outcomes import Outcomes, best_guess, r_squared
from explorer.analysis.roc import Roc
from explorer.analysis.scores import score_name, score_text
from explorer.model.model import Model
from explorer.model.study import Part, Study
from explorer.render.colours import class_colour
from explorer.render.glossary import SCORE_TERMS, TERMS
from explorer.render.panels.markup import Markup, table, tag
from explorer.render.phrases import NO_FIGURE, class_name, rows_of, share_text
from explorer.tree import words
from explorer.tree.arrays import heaviest

CLASSES_LISTED = 300
FLATTERED = "The rows that the tree was grown on, so these scores flatter it."


def scores_html(
    model: Model, study: Study, outcomes: Mapping[str, Outcomes], validation: CrossValidation | str
) -> Markup:
    """`outcomes` has each part's, by its name. In the place of a cross-validation comes the reason for having none."""
    tree, train, test = model.tree, study.train, study.test
    judged = test or train
    guess = f"“{words.outcome_text(tree, best_guess(tree))}” for {rows_of(judged)}"
    cards = [
        _card(test.name.capitalize(), rows_of(test), outcomes[test.name], TERMS["held out"])
        if test
        else _empty_card("Held-out", "No rows are held out. The sidebar's “Rows and pruning” can change that."),
        _empty_card("Cross-validated", validation)
        if isinstance(validation, str)
        else _validated_card(validation, model.step, study),
        _card("Training", rows_of(train), outcomes[train.name], FLATTERED),
        _card("Always guessing", guess, Outcomes.of_guessing(tree, judged.data), "The score that a tree has to beat."),
    ]
    return tag("div", *cards, kind="score-cards")


def area_html(roc: Roc, part: Part) -> Markup:
    card = _filled(f"On the {rows_of(part)}", SCORE_TERMS["AUC"], SCORE_TERMS["ROC curve"], {"AUC": _decimal(roc.area)})
    return tag("div", card, kind="score-cards")


def _card(title: str, rows: str, outcomes: Outcomes, about: str) -> Markup:
    if outcomes.schema.is_regression:
        others = {"R²": _decimal(outcomes.r_squared), "mean absolute error": words.rounded(outcomes.absolute_error)}
    else:
        others = {"balanced accuracy": share_text(outcomes.balanced_accuracy)}
    return _filled(
        title, rows, about, {score_name(outcomes.schema): score_text(outcomes.loss, outcomes.schema)} | others
    )


def _validated_card(validation: CrossValidation, step: int, study: Study) -> Markup:
    data = study.train.data
    loss, error = float(validation.losses[step]), float(validation.standard_errors[step])
    figures = {score_name(data.schema): score_text(loss, data.schema)}
    if data.schema.is_regression:
        # The error is the mean squared error's; the slope of the square root carries it over to the RMSE.
        error = error / (2 * math.sqrt(loss)) if loss else 0
        figures |= {"R²": _decimal(r_squared(loss, data.y)), "standard error": f"± {words.rounded(error)}"}
    else:
        figures |= {"standard error": f"± {error:.1%}"}
    if validation.balanced:
        figures |= {"balanced accuracy": share_text(1 - float(validation.balanced.losses[step]))}
    rows = f"{rows_of(study.train)}, in {len(validation.fold_losses)} folds"
    return _filled("Cross-validated", rows, TERMS["cross-validation"], figures)


def _filled(title: str, footer: str, about: str, figures: Mapping[str, str]) -> Markup:
    lines = (tag("p", tag("b", value), " ", term(name), kind="figure") for name, value in figures.items())
    return tag("section", tag("header", term(title, about)), *lines, tag("footer", footer))


def _empty_card(title: str, reason: str) -> Markup:
    return tag("section", tag("header", title), tag("footer", reason), kind="empty")


def term(name: str, about: str = "") -> Markup:
    return tag("span", name, kind="term", title=about or SCORE_TERMS[name])


def _decimal(number: float) -> str:
    return NO_FIGURE if math.isnan(number) else f"{round(number, 3) + 0.0:.3f}".replace("-", "−")


def classes_html(outcomes: Outcomes) -> Markup:
    scores = outcomes.by_class
    listed = heaviest(scores.rows, CLASSES_LISTED)

    def row(place: int) -> tuple[str, list[str]]:
        code = int(scores.codes[place])
        colour = class_colour(outcomes.schema, code)
        bars = [share_bar(float(score[place]), colour) for score in (scores.precision, scores.recall, scores.f1)]
        return "", [class_name(outcomes.schema, code), f"{scores.rows[place]:,}", *bars]

    measures = [tag("span", name, tag("small", SCORE_TERMS[name])) for name in ("precision", "recall", "F1")]
    body = table([outcomes.schema.target.name, "rows", *measures], map(row, listed), numeric=[1])
    cut_short = f"The {len(listed)} commonest of {len(scores.codes):,} classes." * (len(listed) < len(scores.codes))
    return tag("div", body, cut_short, kind="class-scores")


def share_bar(share: float, colour: str) -> Markup:
    fill = tag("span", style=f"width: {np.nan_to_num(share):.1%}; background: {colour}")
    return tag("span", tag("b", share_text(share)), tag("span", fill, kind="track"), kind="share-bar")
