"""The page: read the table, draw the sidebar, grow the tree, draw the open tab."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from explorer.data.table import Table
from explorer.text.language import in_language
from explorer.text.messages import Text, tr
from explorer.text.screens import Tab
from explorer.ui import link, notices, sidebar, tree_view
from explorer.ui.loading import attempt, open_workspace, read_job
from explorer.ui.progress import ProgressBar
from explorer.ui.session_cleanup import watch_visitor
from explorer.ui.state import State, visitor_state
from explorer.ui.tabs.data import tab as data_tab
from explorer.ui.tabs.evaluate import tab as evaluate_tab
from explorer.ui.tabs.explore import tab as explore_tab
from explorer.ui.tabs.export import tab as export_tab
from explorer.ui.tabs.learn import lesson_bar
from explorer.ui.tabs.learn import tab as learn_tab
from explorer.ui.tabs.learn.lesson_in_progress import current_lesson
from explorer.ui.tabs.predict import tab as predict_tab
from explorer.ui.widgets import add_styles, lazy_tabs, remembered
from explorer.ui.workspace import Workspace

SIDEBAR_WIDTH = 240  # pixels


def main() -> None:
    st.set_page_config("Tree Explorer", "🌳", layout="wide", initial_sidebar_state=SIDEBAR_WIDTH)
    add_styles("app.css")
    add_styles("panels.css")
    state = visitor_state()
    if state.is_new:
        watch_visitor()
        state.language = link.language()
    with in_language(state.language):
        _draw(state)


def _draw(state: State) -> None:
    progress = ProgressBar()
    if state.is_new:
        link.follow(state, progress)
        state.is_new = False
    table, error = attempt(lambda: read_job(state, progress))
    if not state.presenting:
        with st.sidebar:
            sidebar.draw(state, table)
    workspace = None
    if not error:
        workspace, error = attempt(lambda: open_workspace(state, state.job, progress))
    if error and (last_good := state.last_good):
        workspace = open_workspace(state, last_good, progress)

    link.publish(state, workspace)
    with st.container(key="corner", width="content"):
        st.toggle(tr("Present"), **remembered(state, "presenting"))
    lesson_bar.draw(state)
    if state.presenting and workspace:
        notices.draw(state, workspace, error)
        _present(workspace)
    else:
        _tabs(state, table, workspace, error)
    if state.pending:
        notices.ask_before_discarding(state)


def _present(workspace: Workspace) -> None:
    """The tree and the slider alone, unless the room is in the Learn tab or a lesson points at more."""
    add_styles("present.css")
    if workspace.state.tabs.tab is Tab.LEARN:
        learn_tab.draw(workspace)
    elif current_lesson(workspace.state):
        explore_tab.draw(workspace)
    else:
        tree_view.main_view(workspace, alone=True)


def _tabs(state: State, table: Table | None, workspace: Workspace | None, error: Text | None) -> None:
    def panel(draw: Callable[[Workspace], None], has_notes: bool = False) -> None:
        notices.draw(state, workspace, error, has_notes)
        if workspace:
            draw(workspace)

    def data() -> None:  # it must work without a tree too: here a file that cannot be read is put right
        notices.draw(state, workspace, error)
        data_tab.draw(state, table, workspace)

    panels: dict[Tab, Callable[[], None]] = {
        Tab.EXPLORE: partial(panel, explore_tab.draw, has_notes=True),
        Tab.DATA: data,
        Tab.EVALUATE: partial(panel, evaluate_tab.draw),
        Tab.PREDICT: partial(panel, predict_tab.draw),
        Tab.LEARN: partial(panel, learn_tab.draw),
        Tab.EXPORT: partial(panel, export_tab.draw),
    }
    lazy_tabs(state.tabs, "tab", panels)
