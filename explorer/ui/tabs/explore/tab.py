"""The main screen: the tree, and under it one deeper look at a time."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import tag
from explorer.text.amounts import training_rows_text
from explorer.text.conditions import path_text
from explorer.text.messages import Message
from explorer.text.screens import ExplorePanel
from explorer.ui import tree_view
from explorer.ui.tabs.explore import arithmetic_panel, competitors_panel, pruning_panel, rows_panel
from explorer.ui.widgets import lazy_tabs, needs_table
from explorer.ui.workspace import Workspace

Panel = Callable[[Workspace, TrainTestSplit], None]

PANELS: dict[ExplorePanel, Panel] = {
    ExplorePanel.COMPETITORS: competitors_panel.draw,
    ExplorePanel.ARITHMETIC: arithmetic_panel.draw,
    ExplorePanel.ROWS: rows_panel.draw,
    ExplorePanel.PRUNING: pruning_panel.draw,
}


def draw(workspace: Workspace) -> None:
    tabs = workspace.state.tabs
    with st.container(key="explore"):
        tree_view.main_view(workspace, validate=tabs.detail is ExplorePanel.PRUNING)
        lazy_tabs(tabs, "detail", {name: partial(_detail, workspace, panel) for name, panel in PANELS.items()})


def _detail(workspace: Workspace, panel: Panel) -> None:
    if workspace.train_test is None:
        needs_table()
        return
    # The tree may be scrolled out of sight by now, so say which node this is about.
    tree, node = workspace.tree, workspace.node
    path, rows = tag("b", path_text(tree, node, most=4)), training_rows_text(tree.n_rows[node])
    st.html(tag("p", Message("Selected: {node} ({rows})", node=path, rows=rows), kind="selected"))
    panel(workspace, workspace.train_test)
