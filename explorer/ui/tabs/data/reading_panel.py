"""The Data tab's controls for how a file is read. Each shows what was guessed until the visitor chooses."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from explorer.data.cells import MISSING_IN_NUMBERS, MISSING_IN_TEXT, SHEET_ERRORS
from explorer.data.editing import within
from explorer.data.formats.encoding_and_separator import ENCODINGS, OTHER_ENCODINGS, SEPARATORS
from explorer.data.formats.workbook import is_workbook, sheet_names
from explorer.data.options import ReadOptions
from explorer.data.table import Table
from explorer.pipeline.source_file import Source
from explorer.text.words import listed
from explorer.ui.loading import attempt, table_of
from explorer.ui.state import State
from explorer.ui.widgets import mirror, plain

HEADER_LINES = 60
_ONLY_IN_NUMBERS = [marker for marker in MISSING_IN_NUMBERS if marker not in MISSING_IN_TEXT]
_ABOUT_MISSING = (
    f"Usually {listed([marker for marker in MISSING_IN_TEXT if marker not in SHEET_ERRORS], 'and')} and a "
    f"spreadsheet's errors; among numbers and dates also {'  '.join(_ONLY_IN_NUMBERS)}. Your own markers, with commas "
    "between them, replace these. An empty cell is always missing."
)


def draw(state: State, source: Source, table: Table | None) -> None:
    chosen = state.job.recipe.reading

    def choice(label: str, field: str, titles: Mapping[Any, str], about: str | None = None) -> None:
        value, found = getattr(chosen, field), getattr(table.options, field) if table else None
        guess = f"{titles.get(found, found)} (guess)" if value is None and found is not None else "Guess"
        options = {guess: None} | {title: key for key, title in titles.items()}
        current = guess if value is None else titles.get(value, str(value))
        options.setdefault(current, value)
        shown = mirror(f"data_{field}", current, lambda title: reread(state, **{field: options[title]}))
        st.selectbox(label, list(options), help=about, **shown)

    first, second, third, fourth, fifth = st.columns([1.2, 1.1, 0.95, 0.95, 1.1], gap="xsmall")
    if is_workbook(source.raw):
        with first:
            choice("Sheet", "sheet", {name: name for name in (table.sheets if table else sheet_names(source.raw))})
        third, fourth, fifth = second, third, fourth
    else:
        with first:
            choice("Encoding", "encoding", ENCODINGS | OTHER_ENCODINGS, "Try another if accents or letters look wrong.")
        with second:
            choice("Separator", "separator", SEPARATORS)
    with third:
        choice("Header", "header_row", {0: "none"} | {line: f"line {line}" for line in range(1, HEADER_LINES + 1)})
    with fourth:
        about = "Whether 1,234 is a thousand or about one, in a column whose other cells do not tell."
        choice("Decimal mark", "decimal", {".": "point", ",": "comma"}, about)
    with fifth:
        about = "Whether 03/04/2024 is in April or in March, in a column with no day above 12."
        choice("Dates", "day_first", {True: "day first", False: "month first"}, about)
    with st.container(horizontal=True, vertical_alignment="center", key="data_more"):
        _markers(state, chosen)
        about = "Count yes, Yes and YES as one category."
        merge = mirror("data_merge", chosen.merge_spellings, lambda is_on: reread(state, merge_spellings=is_on))
        st.toggle("Merge spellings", help=about, **merge)
        if chosen != ReadOptions():
            st.button("Guess everything again", type="tertiary", on_click=lambda: reread(state, **vars(ReadOptions())))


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
    wanted = state.kept("lost_selection", source.digest, job.recipe.selection)
    if not table or wanted.target not in table.names:
        state.keep("lost_selection", source.digest, wanted)
        wanted = job.recipe.selection
    else:
        state.choices.pop("lost_selection", None)
    selection = within(wanted, table.names) if table else wanted
    recipe = replace(job.recipe, reading=reading, selection=selection)
    needs_defaults = job.needs_defaults or selection.target is None
    state.propose(replace(job, recipe=recipe, needs_defaults=needs_defaults, saved=None, wants_best=False))


def _markers(state: State, chosen: ReadOptions) -> None:
    def choose(text: str) -> None:
        markers = tuple(filter(None, map(str.strip, text.split(",")))) or ("",)
        reread(state, missing=markers if text.strip() else None)

    typed = "" if chosen.missing is None else ", ".join(chosen.missing) or ","
    st.text_input(
        "Markers for missing",
        placeholder="the usual ones: ?, NA, N/A, null, …",
        help=plain(_ABOUT_MISSING),
        width=440,
        **mirror("data_missing", typed, choose),
    )
