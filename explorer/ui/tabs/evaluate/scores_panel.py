"""The tree's scores beside those of always guessing, and then class by class or row by row."""

from dataclasses import replace

import streamlit as st

from explorer.evaluate.cross_validation import CrossValidation
from explorer.evaluate.metrics import Metrics
from explorer.explain.ensemble_answers import decide, ensemble_estimates
from explorer.pipeline.train_test_split import Role, Subset, TrainTestSplit
from explorer.render.charts.figures import POINTS_DRAWN
from explorer.render.charts.score_charts import predicted_figure
from explorer.render.imported import MAY_FLATTER, NO_PREDICTION_ALONE
from explorer.render.panels.metrics import classes_html, imported_scores_html, scores_html
from explorer.text.lists import sentences
from explorer.text.messages import Message, Text, tr
from explorer.ui.cache import Scope
from explorer.ui.components import chart
from explorer.ui.counted_rows import warn_of_counted_rows
from explorer.ui.tabs.evaluate import yardstick
from explorer.ui.tabs.evaluate.subset_picker import metrics_of
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    if workspace.tree.is_imported:
        _imported(workspace, train_test, subset)
        return
    metrics = {each.role: metrics_of(workspace, each) for each in train_test.subsets}
    cards = st.empty()

    def draw_cards() -> None:
        cards.html(scores_html(workspace.model, train_test, metrics, _validation(workspace)))

    draw_cards()
    warn_of_counted_rows(workspace)
    if workspace.can_validate and not workspace.is_validated and _validate_on_request(workspace):
        draw_cards()
    yardstick.draw(workspace, subset)
    _in_detail(metrics[subset.role], subset, tr("Each level band is one leaf's answer."))


def _imported(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    """The tree beside its whole model, if that is at hand. A booster's tree has no scores of its own."""
    model, is_boosted = workspace.model, workspace.tree.is_boosted
    scores = [] if is_boosted else [(Message("This tree"), metrics_of(workspace, subset), subset)]
    if model.member:
        # The rows that one tree's bootstrap sample lacks are not held out from the other trees.
        all_given = replace(train_test.train, role=Role.GIVEN, data=train_test.prepared.dataset)
        rows, ensemble = subset if subset.role is Role.TEST else all_given, model.member.ensemble

        def whole(_: object) -> Metrics:
            answers = decide(ensemble, ensemble_estimates(ensemble, rows.data.X))
            return Metrics(rows.data.schema, rows.data.y, answers, rows.data.weight)

        scores.append((Message("The whole model"), workspace.cached(Scope.TREE, ("whole", rows.role), whole), rows))
    if not scores:
        st.info(str(sentences(NO_PREDICTION_ALONE, tr("A saved tree does not hold the others."))))
        return
    st.html(imported_scores_html(model, subset, scores))
    said = {
        NO_PREDICTION_ALONE: is_boosted,
        Message("So all the scores here are the whole model's."): is_boosted,
        Message("The held-out rows are those that this tree's bootstrap sample lacks."): train_test.held_out,
        MAY_FLATTER: any(rows.role is Role.GIVEN for *_, rows in scores),
        Message("What follows is of this tree alone."): len(scores) > 1,
    }
    st.caption(
        str(sentences(*(sentence for sentence, applies in said.items() if applies), workspace.why_not_validated))
    )
    _in_detail(scores[0][1], subset, None)


def _in_detail(metrics: Metrics, subset: Subset, about_points: Text | None) -> None:
    rows = subset.rows_text
    if not metrics.schema.is_regression:
        st.markdown(tr("**Class by class**, on the {rows}", rows=rows))
        st.html(classes_html(metrics))
        return
    if len(subset.data) > POINTS_DRAWN:
        heading = tr("**Predicted against actual**, for {drawn} of the {rows}.", drawn=f"{POINTS_DRAWN:,}", rows=rows)
    else:
        heading = tr("**Predicted against actual**, for the {rows}.", rows=rows)
    st.markdown(str(sentences(heading, about_points)))
    chart("predicted", predicted_figure(metrics), 350)


def _validation(workspace: Workspace) -> CrossValidation | Message:
    """Return the cross-validation, or else why there is none."""
    return (
        workspace.why_not_validated
        or workspace.validation()
        or Message("This waits for a click, as growing ten more such trees takes a while.")
    )


def _validate_on_request(workspace: Workspace) -> bool:
    """Draw the button, and return whether it was pressed and the work is done."""
    place = st.empty()
    if not place.button(tr("Cross-validate"), key="evaluate_validate", type="primary"):
        return False
    workspace.validation_on_request()
    place.empty()
    return True
