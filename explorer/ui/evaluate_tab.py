"""The Evaluate tab."""

import streamlit as st

from explorer.ui.workspace import Workspace


def draw(workspace: Workspace) -> None:
    st.info("Not built yet.")
