"""A tree's scores side by side, and each class's precision and recall."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from explorer.evaluate.cross_validation import CrossValidation
from explorer.evaluate.cv_metrics import MEAN_COST
from explorer.evaluate.metrics import Metrics, best_guess, r_squared, score_term, score_text
from explorer.evaluate.roc import Roc
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Role, Subset, TrainTestSplit
from explorer.render.colours import class_colour
from explorer.render.imported import MAY_FLATTER
from explorer.render.markup import Markup, table, tag
from explorer.render.weighing import TOTAL_COST, subset_text
from explorer.text import glossary
from explorer.text.glossary import Term
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.text.nodes import class_name, outcome_text
from explorer.text.numbers import NO_FIGURE, count, rounded, share_text
from explorer.tree.arrays import heaviest
from explorer.tree.tree import Tree

CLASSES_LISTED = 300

_HEADINGS = {
    Role.TRAINING: Term(
        Message("Training"), Message("The rows that the tree was grown on, so these scores flatter it.")
    ),
    Role.GIVEN: Term(Message("Given rows"), MAY_FLATTER),
    Role.HELD_OUT: Term(Message("Held-out"), glossary.HELD_OUT_ROWS.help),
    # Translators: the heading of the scores on a test file.
    Role.TEST: Term(Message("Test"), glossary.HELD_OUT_ROWS.help),
}
_CROSS_VALIDATED = Term(Message("Cross-validated"), glossary.CROSS_VALIDATION.help)
_GUESSING = Term(Message("Always guessing"), Message("The score that a tree has to beat."))
_NONE_HELD_OUT = Message("No rows are held out. The sidebar can change that.")


def scores_html(
    model: Model, train_test: TrainTestSplit, metrics: Mapping[Role, Metrics], validation: CrossValidation | Text
) -> Markup:
    """Return a card of scores for each subset, for the cross-validation, and for always guessing.

    In the place of a cross-validation may come the reason for having none.
    """
    tree, metric, train, test = model.tree, model.metric, train_test.train, train_test.test
    judged = test or train
    guess = _guess_text(tree, judged)

    def card(heading: Term, scored: Metrics, loss: Callable[[], float], footer: Text) -> Markup:
        figures = score_figures(scored)
        if metric.term not in (term for term, _ in figures):  # the headline's score is on every card
            figures.append((metric.term, metric.text(loss())))
        return _card(heading, figures, footer)

    def card_of(subset: Subset) -> Markup:
        loss = partial(metric.loss, tree, subset.data)
        return card(_HEADINGS[subset.role], metrics[subset.role], loss, subset_text(subset))

    cards = [
        card_of(test) if test else _empty_card(_HEADINGS[Role.HELD_OUT], _NONE_HELD_OUT),
        _validated_card(validation, model.step, train)
        if isinstance(validation, CrossValidation)
        else _empty_card(_CROSS_VALIDATED, validation),
        card_of(train),
        card(_GUESSING, Metrics.of_guessing(tree, judged.data), partial(metric.of_guessing, tree, judged.data), guess),
    ]
    return tag("div", *cards, kind="score-cards")


def imported_scores_html(model: Model, subset: Subset, scores: Sequence[tuple[Message, Metrics, Subset]]) -> Markup:
    """Return a card for each of the `scores`, with its heading and its rows, and one for guessing on this subset."""
    tree = model.tree
    cards = [
        _card(Term(name, _HEADINGS[rows.role].help), score_figures(scored), subset_text(rows))
        for name, scored, rows in scores
    ]
    cards.append(_card(_GUESSING, score_figures(Metrics.of_guessing(tree, subset.data)), _guess_text(tree, subset)))
    return tag("div", *cards, kind="score-cards")


def _guess_text(tree: Tree, subset: Subset) -> str:
    return tr("“{prediction}” for {rows}", prediction=outcome_text(tree, best_guess(tree)), rows=subset.rows_text)


def area_html(roc: Roc, subset: Subset) -> Markup:
    """Return a card with the area under the ROC curve of these rows."""
    heading = Term(Message("On the {rows}", rows=subset.rows_text), glossary.ROC_CURVE.help)
    return tag("div", _card(heading, [(glossary.AUC, decimal_text(roc.area))], glossary.AUC.help), kind="score-cards")


def score_figures(metrics: Metrics) -> list[tuple[Term, str]]:
    main = score_term(metrics.schema), score_text(metrics.loss, metrics.schema)
    if not metrics.schema.is_regression:
        balanced = glossary.BALANCED_ACCURACY, share_text(metrics.balanced_accuracy)
        if metrics.error_costs is None:
            return [main, balanced]
        return [(MEAN_COST.term, rounded(metrics.mean_cost)), (TOTAL_COST, count(metrics.total_cost)), main, balanced]
    return [
        main,
        (glossary.R_SQUARED, decimal_text(metrics.r_squared)),
        (glossary.MEAN_ABSOLUTE_ERROR, rounded(metrics.absolute_error)),
    ]


def _validated_card(validation: CrossValidation, step: int, train: Subset) -> Markup:
    schema = train.data.schema
    loss, error = float(validation.losses[step]), float(validation.standard_errors[step])
    scores = [(score_term(schema), score_text(loss, schema))]
    if schema.is_regression:
        # The error is the mean squared error's; the slope of the square root carries it over to the RMSE.
        error = error / (2 * math.sqrt(loss)) if loss else 0
        scores.append((glossary.R_SQUARED, decimal_text(r_squared(loss, train.data.y, train.data.weight))))
    scores.append((glossary.STANDARD_ERROR, f"± {rounded(error)}" if schema.is_regression else f"± {error:.1%}"))
    if other := validation.by_metric:
        place = 0 if other.metric is MEAN_COST else len(scores)  # as on the other cards
        scores.insert(place, (other.metric.term, other.metric.text(float(other.losses[step]))))
    rows = tr_plural("{rows}, in {n} fold", "{rows}, in {n} folds", len(validation.fold_losses), rows=train.rows_text)
    return _card(_CROSS_VALIDATED, scores, rows)


def _card(heading: Term, scores: Sequence[tuple[Term, str]], footer: Text) -> Markup:
    lines = (tag("p", tag("b", value), " ", _with_help(term), kind="figure") for term, value in scores)
    return tag("section", tag("header", _with_help(heading)), *lines, tag("footer", footer))


def _empty_card(heading: Term, reason: Text) -> Markup:
    return tag("section", tag("header", heading.name), tag("footer", reason), kind="empty")


def _with_help(term: Term) -> Markup:
    return tag("span", term.name, kind="term", title=term.help)


def decimal_text(number: float) -> str:
    return NO_FIGURE if math.isnan(number) else f"{round(number, 3) + 0.0:.3f}".replace("-", "−")


def classes_html(metrics: Metrics) -> Markup:
    """Return a table of precision, recall and F1 for each of the commonest classes."""
    scores = metrics.by_class
    listed = heaviest(scores.rows, CLASSES_LISTED)

    def row(place: int) -> tuple[str, list[str]]:
        code = int(scores.codes[place])
        colour = class_colour(metrics.schema, code)
        bars = [share_bar(float(score[place]), colour) for score in (scores.precision, scores.recall, scores.f1)]
        return "", [class_name(metrics.schema, code), count(scores.rows[place]), *bars]

    terms = (glossary.PRECISION, glossary.RECALL, glossary.F1)
    header = [
        metrics.schema.target.name,
        tr("rows") if metrics.weight is None else tr("weighted rows"),
        *(tag("span", term.name, tag("small", term.help)) for term in terms),
    ]
    cut_short = ""
    if len(listed) < len(scores.codes):
        cut_short = tr_plural(
            "The {some} commonest of {n} class.",
            "The {some} commonest of {n} classes.",
            len(scores.codes),
            some=len(listed),
        )
    return tag("div", table(header, map(row, listed), numeric=[1]), cut_short, kind="class-scores")


def share_bar(share: float, colour: str) -> Markup:
    """Return a share as a percentage beside a bar of that length."""
    fill = tag("span", style=f"width: {np.nan_to_num(share):.1%}; background: {colour}")
    return tag("span", tag("b", share_text(share)), tag("span", fill, kind="track"), kind="share-bar")
