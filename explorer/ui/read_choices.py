"""Select boxes for how a file is read. Each shows what was guessed until the visitor chooses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from explorer.data.formats.encoding_and_separator import ENCODINGS, OTHER_ENCODINGS, SEPARATORS
from explorer.data.options import ReadOptions
from explorer.data.table import Table
from explorer.pipeline.source_file import Source
from explorer.text.messages import Text, tr, tr_context
from explorer.ui.widgets import labelled, mirror

MOST_LINES = 60  # that the boxes offer, above the header and below the table
GUESS = ""  # stands for None, which a select box takes for no choice at all


@dataclass(frozen=True)
class ReadChoices:
    key: str  # begins each box's key
    source: Source
    chosen: ReadOptions
    table: Table | None  # None if the file cannot be read so
    on_change: Callable[..., None]  # takes the changed field of the `ReadOptions` by name

    def layout(self) -> None:
        """Draw the boxes that decide where the table's cells are, of those that this kind of file has."""
        applies = self.source.layout_options
        if "sheet" in applies:
            sheets = self.table.sheets if self.table else self.source.sheets
            self._box(tr("Sheet"), "sheet", {name: name for name in sheets})
        if "encoding" in applies:
            about = tr("Try another if accents or letters look wrong.")
            self._box(tr("Encoding"), "encoding", {**ENCODINGS, **OTHER_ENCODINGS}, about)
        if "separator" in applies:
            self._box(tr("Separator"), "separator", SEPARATORS)
        if "header_row" in applies:
            lines = {line: tr("line {number}", number=line) for line in range(1, MOST_LINES + 1)}
            self._box(tr("Header"), "header_row", {0: tr_context("header", "none"), **lines})
        if "header_row" in applies or self.chosen.skip_last is not None:
            about = tr("Totals or notes below the table. With 0, even a row that looks like a total is kept.")
            self._box(tr("Rows to skip at the end"), "skip_last", {n: str(n) for n in range(MOST_LINES + 1)}, about)

    def conventions(self) -> None:
        """Draw the boxes that decide what numbers and dates mean."""
        about = tr("Whether 1,234 is a thousand or about one, in a column whose other cells do not tell.")
        marks = {".": tr_context("decimal mark", "point"), ",": tr_context("decimal mark", "comma")}
        self._box(tr("Decimal mark"), "decimal", marks, about)
        about = tr("Whether 03/04/2024 is in April or in March, in a column with no day above 12.")
        self._box(tr("Dates"), "day_first", {True: tr("day first"), False: tr("month first")}, about)

    def _box(self, label: str, option: str, titles: Mapping[Any, Text], about: str | None = None) -> None:
        def choose(new: Any) -> None:
            self.on_change(**{option: None if new == GUESS else new})

        value, found = getattr(self.chosen, option), getattr(self.table.options, option) if self.table else None
        is_guessed = value is None and found is not None
        guess = tr("{choice} (guess)", choice=titles.get(found, found)) if is_guessed else tr_context("verb", "Guess")
        labels, current = {GUESS: guess, **titles}, GUESS if value is None else value
        labels.setdefault(current, str(value))
        shown = mirror(f"{self.key}_{option}", current, choose, relabel=True)
        st.selectbox(label, **labelled(labels), help=about, **shown)
