"""Errors and warnings, above whichever tab is open."""

import streamlit as st

from explorer.ui.state import State
from explorer.ui.widgets import plain
from explorer.ui.workspace import Workspace

NOTES_IN_VIEW = 2  # more would push the tree off the screen


def draw(state: State, workspace: Workspace | None, error: str | None, has_notes: bool = False) -> None:
    with st.container(key="notices"):
        if error:
            kept = f" Meanwhile the last tree that worked, of {workspace.job.name}, is kept." if workspace else ""
            st.error(plain(error + kept))
        for message in state.messages:
            st.warning(plain(message))
        state.messages.clear()
        if workspace and not error and has_notes:
            _notes(workspace.notes)


def _notes(notes: tuple[str, ...]) -> None:
    in_view = len(notes) if len(notes) <= NOTES_IN_VIEW else NOTES_IN_VIEW - 1
    for note in notes[:in_view]:
        st.warning(plain(note))
    if others := notes[in_view:]:
        with st.expander(f"{len(others)} more warnings"):
            for note in others:
                st.warning(plain(note))


def ask_before_discarding(state: State) -> None:
    def keep() -> None:
        state.pending = None

    @st.dialog("Discard your hand-made tree?", on_dismiss=keep)
    def ask() -> None:
        st.write("That change would grow a new tree in its place. To hold on to yours, save it from the Export tab.")
        with st.container(horizontal=True):
            keeps = st.button("Keep my tree", type="primary", on_click=keep)
            discards = st.button("Discard it", on_click=state.discard_moves)
        if keeps or discards:
            st.rerun()

    ask()
