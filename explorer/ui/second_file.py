"""A file to test on or to score. If it is refused, the visitor gets the controls that the refusal may advise."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.data.options import ReadOptions
from explorer.data.table import GUESS_ALL
from explorer.pipeline.source_file import Source
from explorer.ui.loading import attempt, table_of
from explorer.ui.read_choices import ReadChoices
from explorer.ui.state import State


@dataclass(frozen=True)
class SecondFile:
    source: Source
    reading: ReadOptions = GUESS_ALL

    def read_with(self, **changes: Any) -> "SecondFile":
        return replace(self, reading=replace(self.reading, **changes))


def draw_layout(
    state: State, key: str, file: SecondFile, reread: Callable[..., None], conventions: bool = False
) -> None:
    """Draw the boxes for how the file is read. `reread` takes the changed field of the `ReadOptions` by name."""
    source = file.source
    if not source.layout_options or ("sheet" in source.layout_options and not source.sheets):
        return  # it says itself how it is read, or is damaged: no choice would help
    table, _ = attempt(partial(table_of, state, source, file.reading))
    with st.container(horizontal=True, key=f"{key}_layout"):
        choices = ReadChoices(key, source, file.reading, table, reread)
        choices.layout()
        if conventions:
            choices.conventions()
