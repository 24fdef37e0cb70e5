"""The main screen: the tree, and under it one deeper look at a time."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import tag
from explorer.text.conditions import path_text
from explorer.text.words import counted
from explorer.ui import tree_view
from explorer.ui.tabs.explore import arithmetic_panel, competitors_panel, pruning_panel, rows_panel
from explorer.ui.widgets import lazy_tabs, needs_table
from explorer.ui.workspace import Workspace

Panel = Callable[[Workspace, TrainTestSplit], None]

PANELS: dict[str, Panel] = {
    "Why this split?": competitors_panel.draw,
    "Arithmetic": arithmetic_panel.draw,
    "Rows": rows_panel.draw,
    "Pruning": pruning_panel.draw,
}


def draw(workspace: Workspace) -> None:
    with st.container(key="explore"):
        tree_view.main_view(workspace, validate=workspace.state.choices.get("detail") == "Pruning")
        lazy_tabs(
            workspace.state, "detail", {name: partial(_detail, workspace, panel) for name, panel in PANELS.items()}
        )


def _detail(workspace: Workspace, panel: Panel) -> None:
    if workspace.train_test is None:
        needs_table()
        return
    # The tree may be scrolled out of sight by now, so say which node this is about.
    tree, node = workspace.tree, workspace.node
    where = tag("b", path_text(tree, node, most=4)), f" ({counted(tree.n_rows[node], 'training row')})"
    st.html(tag("p", "Selected: ", *where, kind="selected"))
    panel(workspace, workspace.train_test)
