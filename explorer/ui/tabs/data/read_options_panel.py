"""The Data tab's controls for how a file is read."""

from functools import partial

import streamlit as st

from explorer.data.missing_values import MISSING_IN_NUMBERS, MISSING_IN_TEXT, SHEET_ERRORS
from explorer.data.options import ReadOptions
from explorer.data.table import Table
from explorer.pipeline.source_file import Source
from explorer.text.lists import all_of
from explorer.text.messages import tr
from explorer.ui.read_choices import ReadChoices
from explorer.ui.state import State
from explorer.ui.tabs.data.rereading import reread
from explorer.ui.widgets import labelled, mirror, plain

OFFERED_MARKERS = ("?", "NA", "N/A", "null")  # to keep beside one's own
OPEN = "data_read_options"


def draw(state: State, source: Source, table: Table | None) -> None:
    """Draw one closed line, which starts open if there is reason to doubt the reading."""
    if table is None or OPEN not in st.session_state:
        st.session_state[OPEN] = table is None or bool(table.notes) or len(table.sheets) > 1
    with st.expander(tr("How this file is read"), key=OPEN, on_change="rerun"):
        _controls(state, source, table)


def _controls(state: State, source: Source, table: Table | None) -> None:
    chosen = state.job.recipe.reading
    choices = ReadChoices("data", source, chosen, table, partial(reread, state))
    with st.container(horizontal=True, gap="xsmall", key="data_reading"):
        choices.layout()
        if _has_conventions(source, chosen, table):
            choices.conventions()
    with st.container(horizontal=True, vertical_alignment="center", key="data_more"):
        _markers(state, chosen)
        about = tr("Count yes, Yes and YES as one category.")
        merge = mirror("data_merge", chosen.merge_spellings, lambda is_on: reread(state, merge_spellings=is_on))
        st.toggle(tr("Merge spellings"), help=about, **merge)
        if chosen != ReadOptions():
            guess_again = partial(reread, state, **vars(ReadOptions()))
            st.button(tr("Guess everything again"), type="tertiary", on_click=guess_again)


def _has_conventions(source: Source, chosen: ReadOptions, table: Table | None) -> bool:
    """A file that declares its columns has no decimal mark or date order, unless it keeps some of those as text."""
    is_chosen = chosen.decimal is not None or chosen.day_first is not None
    is_warned_of = table is not None and any(column.notes for column in table.columns if column.kind != "categorical")
    return "header_row" in source.layout_options or is_chosen or is_warned_of


def _markers(state: State, chosen: ReadOptions) -> None:
    """Each entry is one marker, as in a link and on the command line: no sign could part -99,9 from the next."""

    def choose(entries: list[str]) -> None:
        markers = tuple(dict.fromkeys(entry.strip() for entry in entries))
        reread(state, missing=markers or None)

    markers = [] if chosen.missing is None else list(chosen.missing) or [""]
    about = tr(
        "Usually {markers} and a spreadsheet's errors; among numbers and dates also {others}. Your own markers replace "
        "these: type one, as it is written in the cells, and press Enter. An empty cell is always missing.",
        markers=all_of(marker for marker in MISSING_IN_TEXT if marker not in SHEET_ERRORS),
        others="  ".join(marker for marker in MISSING_IN_NUMBERS if marker not in MISSING_IN_TEXT),
    )
    labels = {marker: marker or tr("empty cells") for marker in (*OFFERED_MARKERS, "", *markers)}
    st.multiselect(
        tr("Markers for missing values"),
        **labelled(labels),
        accept_new_options=True,
        select_all=False,
        filter_mode="prefix",
        placeholder=tr("the usual ones: {markers}", markers="?, NA, N/A, null, …"),
        help=plain(about),
        width=490,
        **mirror("data_missing", markers, choose),
    )
