"""Errors and warnings, above whichever tab is open."""

import streamlit as st

from explorer.text.language import keeping_language
from explorer.text.lists import sentences
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.ui.state import State
from explorer.ui.widgets import plain
from explorer.ui.workspace import Workspace

NOTES_IN_VIEW = 2  # more would push the tree off the screen


def draw(state: State, workspace: Workspace | None, error: Text | None, has_notes: bool = False) -> None:
    with st.container(key="notices"):
        if error:
            kept = Message("Meanwhile the last tree that worked, of {table}, is kept.")
            st.error(plain(sentences(error, kept.filled(table=workspace.job.name) if workspace else None)))
        for message in state.messages:
            st.warning(plain(message))
        state.messages.clear()
        if workspace and not error and has_notes:
            _notes(workspace.notes)


def _notes(notes: tuple[Text, ...]) -> None:
    in_view = len(notes) if len(notes) <= NOTES_IN_VIEW else NOTES_IN_VIEW - 1
    for note in notes[:in_view]:
        st.warning(plain(note))
    if others := notes[in_view:]:
        with st.expander(tr_plural("{n} more warning", "{n} more warnings", len(others))):
            for note in others:
                st.warning(plain(note))


def ask_before_discarding(state: State) -> None:
    def keep() -> None:
        state.pending = None

    @st.dialog(tr("Discard your hand-made tree?"), on_dismiss=keep)
    @keeping_language
    def ask() -> None:
        st.write(
            tr("That change would grow a new tree in its place. To hold on to yours, save it from the Export tab.")
        )
        with st.container(horizontal=True):
            keeps = st.button(tr("Keep my tree"), type="primary", on_click=keep)
            discards = st.button(tr("Discard it"), on_click=state.discard_moves)
        if keeps or discards:
            st.rerun()

    ask()
