"""The scores beside always guessing, and the ROC curve."""

import streamlit as st

from explorer.evaluate.cross_validation import CrossValidation
from explorer.evaluate.roc import roc_curve
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.charts.figures import POINTS_DRAWN
from explorer.render.charts.score_charts import predicted_figure, roc_figure
from explorer.render.colours import class_colour
from explorer.render.panels.metrics import area_html, classes_html, scores_html
from explorer.text import glossary
from explorer.text.numbers import share_text
from explorer.tree.tree import ROOT
from explorer.ui.components import chart
from explorer.ui.tabs.evaluate.subset_picker import metrics_of
from explorer.ui.widgets import plain, remembered
from explorer.ui.workspace import Workspace


def scores(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    metrics = {each.name: metrics_of(workspace, each) for each in train_test.subsets}
    validation = _validation(workspace)
    st.html(scores_html(workspace.model, train_test, metrics, validation))
    if workspace.can_validate and isinstance(validation, str):
        st.button("Cross-validate", key="evaluate_validate", type="primary")
    if not workspace.tree.schema.is_regression:
        st.markdown(f"**Class by class**, on the {subset.rows_text}")
        st.html(classes_html(metrics[subset.role]))
        return
    drawn = f"{POINTS_DRAWN:,} of " * (len(subset.data) > POINTS_DRAWN)
    st.markdown(
        f"**Predicted against actual**, for {drawn}the {subset.rows_text}. Each level band is one leaf's answer."
    )
    chart("predicted", predicted_figure(metrics[subset.role]), 350)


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


def roc(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    tree, classes = workspace.tree, workspace.tree.schema.classes
    picture, words = st.columns([3, 2], gap="large")
    rarest = classes[-1 - int(tree.counts[ROOT][::-1].round().argmin())]
    with words.container(key="roc_words"):
        about = "The class that you are looking for. All the others count as negative."
        name = st.selectbox(
            "Positive class", classes, help=about, **remembered(workspace.state, "positive", rarest, classes)
        )
        positive = classes.index(name)
        key = ("roc", workspace.model.step, subset.role, positive)
        if not (curve := workspace.cached(key, lambda: roc_curve(tree, subset.data, positive))):
            picture.info(plain(f"No curve: all or none of the {subset.rows_text} are {name}."))
            return
        st.html(area_html(curve, subset))
        found, false_positives = curve.own_found, curve.own_false_positives
        st.markdown(
            f"As it answers now, the tree finds **{share_text(found / curve.n_positive)}** of the rows that are "
            f"{plain(name)} ({found:,} of {curve.n_positive:,}), and raises a false alarm on "
            f"**{share_text(false_positives / curve.n_negative)}** of the others "
            f"({false_positives:,} of {curve.n_negative:,})."
        )
        st.caption(f"{str(glossary.ROC_CURVE.help)} Point at the curve to read each cut-off.")
    with picture:
        chart("roc", roc_figure(curve, class_colour(tree.schema, positive)), 540)
