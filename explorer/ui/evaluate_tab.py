"""The Evaluate tab: how good the tree is, where it errs, and what it relies on."""

from functools import partial

import streamlit as st

from explorer.render.assets import asset
from explorer.ui import evaluate_columns, evaluate_confusion, evaluate_rows, evaluate_scores
from explorer.ui.widgets import lazy_tabs, needs_table
from explorer.ui.workspace import Workspace

VIEWS = {
    "Scores": evaluate_scores.scores,
    "Confusion matrix": evaluate_confusion.draw,
    "ROC curve": evaluate_scores.roc,
    "Importance": evaluate_columns.importance,
    "Regions": evaluate_columns.regions,
}
FOR_CLASSES_ONLY = (evaluate_confusion.draw, evaluate_scores.roc)


def draw(workspace: Workspace) -> None:
    if not (study := workspace.study):
        needs_table()
        return
    st.html(f"<style>{asset('scores.css', __package__)}</style>")
    unsuited = FOR_CLASSES_ONLY if workspace.tree.schema.is_regression else ()
    with st.container(key="evaluating"):
        part = evaluate_rows.choose(workspace, study)
        views = {name: partial(view, workspace, study, part) for name, view in VIEWS.items() if view not in unsuited}
        lazy_tabs(workspace.state, "evaluate", views)
