"""The visitor's language: their link's, or else the server's or their browser's, until they choose another."""

import streamlit as st

from explorer.lessons.served import SERVED
from explorer.pipeline.link_parameters import Parameters
from explorer.text.language import ENGLISH, language_for, languages, own_name
from explorer.ui.state import State
from explorer.ui.widgets import labelled


def language_on_arrival() -> str:
    return language_for(st.query_params.get("language")) or _unless_chosen()


def link_parameters(state: State) -> Parameters:
    """English is named only where the address would otherwise open in another language."""
    return {} if state.language == ENGLISH == _unless_chosen() else {"language": [state.language]}


def _unless_chosen() -> str:
    return SERVED.language or language_for(st.context.locale) or ENGLISH


def draw(state: State) -> None:
    def switch() -> None:
        state.language = st.session_state["language"]

    st.menu_button(
        own_name(state.language),
        **labelled({language: own_name(language) for language in languages()}),
        key="language",
        on_click=switch,
        type="tertiary",
        icon=":material/translate:",
    )
