"""The main screen: the tree, and in its inspector one deeper look at a time."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.panels.neighbours import neighbours_html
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
    with st.container(key="explore"):
        tree_view.main_view(workspace)
        with st.container(key="panels"):  # ui/web/viewer.js lays it over the lower part of the inspector
            panels = {name: partial(_detail, workspace, panel) for name, panel in PANELS.items()}
            lazy_tabs(workspace.state.tabs, "detail", panels)


def _detail(workspace: Workspace, panel: Panel) -> None:
    if workspace.train_test is None:
        needs_table()
        st.html(neighbours_html(workspace.tree, workspace.node))
    else:
        panel(workspace, workspace.train_test)
