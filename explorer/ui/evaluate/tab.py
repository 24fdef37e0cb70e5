"""The Evaluate tab: how good the tree is, where it errs, and what it relies on."""

from functools import partial

import streamlit as st

from explorer.ui.evaluate import columns_panel, confusion_panel, part_picker, scores_panel
from explorer.ui.widgets import add_styles, lazy_tabs, needs_table
from explorer.ui.workspace import Workspace

VIEWS = {
    "Scores": scores_panel.scores,
    "Confusion matrix": confusion_panel.draw,
    "ROC curve": scores_panel.roc,
    "Importance": columns_panel.importance,
    "Regions": columns_panel.regions,
}
FOR_CLASSES_ONLY = (confusion_panel.draw, scores_panel.roc)


def draw(workspace: Workspace) -> None:
    if not (study := workspace.study):
        needs_table()
        return
    add_styles("scores.css")
    unsuited = FOR_CLASSES_ONLY if workspace.tree.schema.is_regression else ()
    with st.container(key="evaluating"):
        part = part_picker.choose(workspace, study)
        views = {name: partial(view, workspace, study, part) for name, view in VIEWS.items() if view not in unsuited}
        lazy_tabs(workspace.state, "evaluate", views)
