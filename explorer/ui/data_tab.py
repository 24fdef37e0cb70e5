"""The Data tab."""

import streamlit as st

from explorer.data.table import Table
from explorer.ui.state import State


def draw(state: State, table: Table | None) -> None:
    """`table` is the one of `state.job`; None if it cannot be read, or if a saved tree is open without it."""
    if table:
        st.dataframe(table.cells(range(min(table.n_rows, 200))))
