"""The page: read the table, draw the sidebar, grow the tree, draw the open tab."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.data.table import Table
from explorer.text.language import in_language
from explorer.text.messages import Text, tr
from explorer.text.screens import Tab
from explorer.ui import language_switch, link, notices, room_address, sidebar, tree_view
from explorer.ui.job import Job
from explorer.ui.loading import attempt, open_workspace, read_job
from explorer.ui.progress import ProgressBar
from explorer.ui.refusals import showing_refusal
from explorer.ui.state import State
from explorer.ui.tabs.data import tab as data_tab
from explorer.ui.tabs.evaluate import tab as evaluate_tab
from explorer.ui.tabs.explore import tab as explore_tab
from explorer.ui.tabs.export import tab as export_tab
from explorer.ui.tabs.learn import lesson_bar, watch_growth
from explorer.ui.tabs.learn import tab as learn_tab
from explorer.ui.tabs.learn.lesson_in_progress import current_lesson
from explorer.ui.tabs.predict import tab as predict_tab
from explorer.ui.visit import Visit, current_visit, follow_browser, size_warning
from explorer.ui.widgets import add_styles, clean_accessible_names, lazy_tabs, remembered
from explorer.ui.workspace import Workspace

SIDEBAR_WIDTH = 240  # pixels


def main() -> None:
    st.set_page_config("Tree Explorer", "🌳", layout="wide", initial_sidebar_state=SIDEBAR_WIDTH)
    add_styles("app.css")
    add_styles("page_panels.css", "explorer.render")
    add_styles("panels.css")
    clean_accessible_names()
    visit = current_visit()
    with in_language(visit.state.language):
        progress = ProgressBar()
        with progress.watching():
            _draw(visit, progress)


def _draw(visit: Visit, progress: ProgressBar) -> None:
    state = visit.state
    follow_browser(visit, progress)
    table, error = attempt(lambda: read_job(state, progress))
    if not state.presenting:
        with st.sidebar:
            sidebar.draw(visit, table)
    workspace = None
    if not error:
        workspace, error = attempt(lambda: open_workspace(state, state.job, progress))
    if error and (last_good := state.last_good):
        workspace, _ = attempt(lambda: open_workspace(state, last_good, progress))

    if workspace:
        _list_table(state, workspace.job)
        if warning := size_warning(visit):
            workspace = replace(workspace, notes=(*workspace.notes, warning))
    link.publish(state, workspace)
    with st.container(key="corner", width="content", horizontal=True, vertical_alignment="center"):
        if workspace and not state.presenting:
            notices.folded_notes(workspace)
        room_address.draw(state)
        if not state.presenting:
            language_switch.draw(state)
        st.toggle(tr("Present"), **remembered(state, "presenting"))
    lesson_bar.draw(state)
    if state.presenting and workspace:
        notices.draw(state, workspace, error)
        with showing_refusal():
            _present(workspace)
    else:
        _tabs(state, table, workspace, error)
    if state.pending:
        notices.ask_before_discarding(state)


def _list_table(state: State, job: Job) -> None:
    """A lesson only borrows its tables, so they keep the settings that the visitor gave them."""
    lesson = current_lesson(state)
    if not lesson or not (job.sample or job.source is lesson.job.source):
        state.list_table(job)


def _present(workspace: Workspace) -> None:
    """The tree and the slider alone, unless the room is in the Learn tab or a lesson points at more."""
    add_styles("present.css")
    if workspace.state.tabs.tab is Tab.LEARN:
        learn_tab.draw(workspace)
    elif _held_back(workspace.state):
        return
    elif current_lesson(workspace.state) or explore_tab.is_chart_open(workspace):
        explore_tab.draw(workspace)
    else:
        tree_view.main_view(workspace, alone=True)


def _tabs(state: State, table: Table | None, workspace: Workspace | None, error: Text | None) -> None:
    def panel(draw: Callable[[Workspace], None], has_warnings: bool = False) -> None:
        notices.draw(state, workspace, error, has_warnings, is_unread=table is None)
        if workspace and (state.tabs.tab is Tab.LEARN or not _held_back(state)):
            with showing_refusal():
                draw(workspace)

    def data() -> None:  # it must work without a tree too: here a file that cannot be read is put right
        notices.draw(state, workspace, error)
        data_tab.draw(state, table, None if watch_growth.is_guess_pending(state) else workspace)

    panels: dict[Tab, Callable[[], None]] = {
        Tab.EXPLORE: partial(panel, explore_tab.draw, has_warnings=True),
        Tab.DATA: data,
        Tab.EVALUATE: partial(panel, evaluate_tab.draw),
        Tab.PREDICT: partial(panel, predict_tab.draw),
        Tab.LEARN: partial(panel, learn_tab.draw),
        Tab.EXPORT: partial(panel, export_tab.draw),
    }
    lazy_tabs(state.tabs, "tab", panels)


def _held_back(state: State) -> bool:
    """Say so, if the tree would give away a split that the room is still to guess."""
    if is_pending := watch_growth.is_guess_pending(state):
        learn_tab.hold_back(state)
    return is_pending
