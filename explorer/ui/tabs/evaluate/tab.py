"""The Evaluate tab: how good the tree is, where it errs, and what it relies on."""

from functools import partial

import streamlit as st

from explorer.ui.tabs.evaluate import columns_panel, confusion_panel, scores_panel, subset_picker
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
    if not (train_test := workspace.train_test):
        needs_table()
        return
    add_styles("scores.css")
    unsuited = FOR_CLASSES_ONLY if workspace.tree.schema.is_regression else ()
    with st.container(key="evaluating"):
        subset = subset_picker.choose(workspace, train_test)
        views = {
            name: partial(view, workspace, train_test, subset) for name, view in VIEWS.items() if view not in unsuited
        }
        lazy_tabs(workspace.state, "evaluate", views)
