"""The scores beside always guessing, and the ROC curve."""

import streamlit as st

from explorer.analysis.cross_validation import CrossValidation
from explorer.analysis.roc import roc_curve
from explorer.model.study import Part, Study
from explorer.render.charts.figures import POINTS_DRAWN
from explorer.render.charts.score_charts import predicted_figure, roc_figure
from explorer.render.colours import class_colour
from explorer.render.glossary import SCORE_TERMS
from explorer.render.panels.scorecard import area_html, classes_html, scores_html
from explorer.render.phrases import rows_of, share_text
from explorer.tree.tree import ROOT
from explorer.ui.components import chart
from explorer.ui.evaluate.part_picker import outcomes_of
from explorer.ui.widgets import plain, remembered
from explorer.ui.workspace import Workspace


def scores(workspace: Workspace, study: Study, part: Part) -> None:
    outcomes = {each.name: outcomes_of(workspace, each) for each in study.parts}
    validation = _validation(workspace)
    st.html(scores_html(workspace.model, study, outcomes, validation))
    if workspace.can_validate and isinstance(validation, str):
        st.button("Cross-validate", key="evaluate_validate", type="primary")
    if not workspace.tree.schema.is_regression:
        st.markdown(f"**Class by class**, on the {rows_of(part)}")
        st.html(classes_html(outcomes[part.name]))
        return
    drawn = f"{POINTS_DRAWN:,} of " * (len(part.data) > POINTS_DRAWN)
    st.markdown(f"**Predicted against actual**, for {drawn}the {rows_of(part)}. Each level band is one leaf's answer.")
    chart("predicted", predicted_figure(outcomes[part.name]), 350)


def _validation(workspace: Workspace) -> CrossValidation | str:
    """Or else why there is none."""
    if workspace.model.recipe.moves:
        return "Not for a hand-made tree, as its maker saw every row."
    if not workspace.can_validate:
        return "It takes at least two training rows."
    is_asked = bool(st.session_state.get("evaluate_validate"))
    return (
        workspace.validation(insist=is_asked) or "On a large table this waits for a click, as it grows ten more trees."
    )


def roc(workspace: Workspace, study: Study, part: Part) -> None:
    tree, classes = workspace.tree, workspace.tree.schema.classes
    picture, words = st.columns([3, 2], gap="large")
    rarest = classes[-1 - int(tree.counts[ROOT][::-1].round().argmin())]
    with words.container(key="roc_words"):
        about = "The class that you are looking for. All the others count as negative."
        name = st.selectbox(
            "Positive class", classes, help=about, **remembered(workspace.state, "positive", rarest, classes)
        )
        positive = classes.index(name)
        key = ("roc", workspace.model.step, part.name, positive)
        if not (curve := workspace.cached(key, lambda: roc_curve(tree, part.data, positive))):
            picture.info(plain(f"No curve: all or none of the {rows_of(part)} are {name}."))
            return
        st.html(area_html(curve, part))
        found, false_alarms = curve.own_found, curve.own_false_alarms
        st.markdown(
            f"As it answers now, the tree finds **{share_text(found / curve.n_positive)}** of the rows that are "
            f"{plain(name)} ({found:,} of {curve.n_positive:,}), and raises a false alarm on "
            f"**{share_text(false_alarms / curve.n_negative)}** of the others "
            f"({false_alarms:,} of {curve.n_negative:,})."
        )
        st.caption(f"{SCORE_TERMS['ROC curve']} Point at the curve to read each cut-off.")
    with picture:
        chart("roc", roc_figure(curve, class_colour(tree.schema, positive)), 540)
