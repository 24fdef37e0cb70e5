"""The Data tab's controls for how a file is read. Each shows what was guessed until the visitor chooses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.data.editing import within
from explorer.data.formats.encoding_and_separator import ENCODINGS, OTHER_ENCODINGS, SEPARATORS
from explorer.data.formats.workbook import is_workbook, sheet_names
from explorer.data.missing_values import MISSING_IN_NUMBERS, MISSING_IN_TEXT, SHEET_ERRORS
from explorer.data.options import ReadOptions, Selection
from explorer.data.table import Table
from explorer.pipeline.source_file import Source
from explorer.text.lists import all_of
from explorer.text.messages import Text, tr, tr_context
from explorer.ui.loading import attempt, table_of
from explorer.ui.state import Kept, State
from explorer.ui.widgets import labelled, mirror, plain

HEADER_LINES = 60
GUESS = ""  # stands for None, which a select box takes for no choice at all


@dataclass
class ReadOptionsState:
    lost_selection: Kept[Selection] = field(default_factory=Kept)  # for one file; see `reread`


def draw(state: State, source: Source, table: Table | None) -> None:
    chosen, choice = state.job.recipe.reading, partial(_choice, state, table)
    first, second, third, fourth, fifth = st.columns([1.2, 1.1, 0.95, 0.95, 1.1], gap="xsmall")
    if is_workbook(source.raw):
        with first:
            choice(tr("Sheet"), "sheet", {name: name for name in (table.sheets if table else sheet_names(source.raw))})
        third, fourth, fifth = second, third, fourth
    else:
        with first:
            about = tr("Try another if accents or letters look wrong.")
            choice(tr("Encoding"), "encoding", {**ENCODINGS, **OTHER_ENCODINGS}, about)
        with second:
            choice(tr("Separator"), "separator", SEPARATORS)
    with third:
        lines = {line: tr("line {number}", number=line) for line in range(1, HEADER_LINES + 1)}
        choice(tr("Header"), "header_row", {0: tr_context("header", "none"), **lines})
    with fourth:
        about = tr("Whether 1,234 is a thousand or about one, in a column whose other cells do not tell.")
        marks = {".": tr_context("decimal mark", "point"), ",": tr_context("decimal mark", "comma")}
        choice(tr("Decimal mark"), "decimal", marks, about)
    with fifth:
        about = tr("Whether 03/04/2024 is in April or in March, in a column with no day above 12.")
        choice(tr("Dates"), "day_first", {True: tr("day first"), False: tr("month first")}, about)
    with st.container(horizontal=True, vertical_alignment="center", key="data_more"):
        _markers(state, chosen)
        about = tr("Count yes, Yes and YES as one category.")
        merge = mirror("data_merge", chosen.merge_spellings, lambda is_on: reread(state, merge_spellings=is_on))
        st.toggle(tr("Merge spellings"), help=about, **merge)
        if chosen != ReadOptions():
            guess_again = partial(reread, state, **vars(ReadOptions()))
            st.button(tr("Guess everything again"), type="tertiary", on_click=guess_again)


def _choice(
    state: State, table: Table | None, label: str, option: str, titles: Mapping[Any, Text], about: str | None = None
) -> None:
    """Draw a select box for one field of the `ReadOptions`."""
    value, found = getattr(state.job.recipe.reading, option), getattr(table.options, option) if table else None
    is_guessed = value is None and found is not None
    guess = tr("{choice} (guess)", choice=titles.get(found, found)) if is_guessed else tr_context("verb", "Guess")
    labels, key, current = {GUESS: guess, **titles}, f"data_{option}", GUESS if value is None else value
    labels.setdefault(current, str(value))
    shown = mirror(key, current, lambda new: reread(state, **{option: None if new == GUESS else new}), relabel=True)
    st.selectbox(label, **labelled(labels), help=about, **shown)


def reread(state: State, **changes: Any) -> None:
    """Read the file in another way, keeping every choice about the columns that are still there."""
    job = state.job
    if (source := job.source) is None:
        return
    reading = replace(job.recipe.reading, **changes)
    table, _ = attempt(lambda: table_of(state, source, reading))
    if table is None and reading.kinds:
        reading = replace(reading, kinds=())
        table, _ = attempt(lambda: table_of(state, source, reading))
    # A wrong reading can rename every column. The choices that it had no place for come back with their names.
    lost = state.of(ReadOptionsState).lost_selection
    wanted = lost.get(source.digest) or job.recipe.selection
    if not table or wanted.target not in table.names:
        lost.keep(source.digest, wanted)
        wanted = job.recipe.selection
    else:
        state.of(ReadOptionsState).lost_selection = Kept()
    selection = within(wanted, table.names) if table else wanted
    recipe = replace(job.recipe, reading=reading, selection=selection)
    needs_defaults = job.needs_defaults or selection.target is None
    state.propose(replace(job, recipe=recipe, needs_defaults=needs_defaults, saved=None, wants_best=False))


def _markers(state: State, chosen: ReadOptions) -> None:
    def choose(text: str) -> None:
        markers = tuple(filter(None, map(str.strip, text.split(",")))) or ("",)
        reread(state, missing=markers if text.strip() else None)

    typed = "" if chosen.missing is None else ", ".join(chosen.missing) or ","
    about = tr(
        "Usually {markers} and a spreadsheet's errors; among numbers and dates also {others}. Your own markers, with "
        "commas between them, replace these. An empty cell is always missing.",
        markers=all_of(marker for marker in MISSING_IN_TEXT if marker not in SHEET_ERRORS),
        others="  ".join(marker for marker in MISSING_IN_NUMBERS if marker not in MISSING_IN_TEXT),
    )
    st.text_input(
        tr("Markers for missing values"),
        placeholder=tr("the usual ones: {markers}", markers="?, NA, N/A, null, …"),
        help=plain(about),
        width=490,
        **mirror("data_missing", typed, choose),
    )
