"""The Learn tab: watch a tree grow, grow one by hand, compare the algorithms, follow a lesson."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.text.messages import tr
from explorer.text.screens import LearnPanel
from explorer.ui.state import State
from explorer.ui.tabs.learn import compare_algorithms, grow_by_hand, lesson_list, side_by_side, stability, watch_growth
from explorer.ui.widgets import add_styles, lazy_tabs, needs_table
from explorer.ui.workspace import Workspace

Panel = Callable[[Workspace, TrainTestSplit], None]

PANELS: dict[LearnPanel, Panel] = {  # those that need the rows
    LearnPanel.WATCH: watch_growth.draw,
    LearnPanel.BY_HAND: grow_by_hand.draw,
    LearnPanel.COMPARE: compare_algorithms.draw,
    LearnPanel.SIDE_BY_SIDE: side_by_side.draw,
    LearnPanel.STABILITY: stability.draw,
}


def draw(workspace: Workspace) -> None:
    def with_rows(name: LearnPanel) -> None:
        if not workspace.train_test:
            needs_table()
        elif name is not LearnPanel.WATCH and watch_growth.is_guess_pending(workspace.state):
            hold_back(workspace.state)
        else:
            PANELS[name](workspace, workspace.train_test)

    add_styles("learn.css")
    panels = {name: partial(with_rows, name) for name in PANELS}
    lazy_tabs(workspace.state.tabs, "learn", {LearnPanel.LESSONS: partial(lesson_list.draw, workspace), **panels})


def hold_back(state: State) -> None:
    """Draw a notice in the place of a screen that would show the split which the room is to guess."""
    st.info(tr("The room has not guessed yet, and this would give the answer away."))
    with st.container(horizontal=True):
        st.button(tr("Back to the question"), on_click=watch_growth.show_question, args=(state,), type="primary")
        st.button(tr("Stop asking, and show it"), on_click=watch_growth.stop_asking, args=(state,))
