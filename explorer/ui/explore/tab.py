"""The main screen: the tree, and under it one deeper look at a time."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.model.study import Study
from explorer.render.panels.markup import tag
from explorer.tree.words import counted, path_text
from explorer.ui import tree_view
from explorer.ui.explore import arithmetic_panel, pruning_panel, rows_panel, why_panel
from explorer.ui.widgets import lazy_tabs, needs_table
from explorer.ui.workspace import Workspace

Panel = Callable[[Workspace, Study], None]

PANELS: dict[str, Panel] = {
    "Why this split?": why_panel.draw,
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
    if workspace.study is None:
        needs_table()
        return
    # The tree may be scrolled out of sight by now, so say which node this is about.
    tree, node = workspace.tree, workspace.node
    where = tag("b", path_text(tree, node, most=4)), f" ({counted(tree.n_rows[node], 'training row')})"
    st.html(tag("p", "Selected: ", *where, kind="selected"))
    panel(workspace, workspace.study)
