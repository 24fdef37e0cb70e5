"""The main screen: the tree, and under it one deeper look at a time."""

import streamlit as st

from explorer.ui import tree_view
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace) -> None:
    with st.container(key="explore"):
        tree_view.main_view(workspace)
