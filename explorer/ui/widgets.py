"""The few habits that every panel shares: widgets that mirror the state, lazy tabs, and text that stays text."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from explorer.errors import InputError
from explorer.render.assets import asset
from explorer.ui.state import State

T = TypeVar("T")


def plain(text: str) -> str:
    """Text to be shown literally wherever Streamlit reads Markdown: labels, captions, alerts, radio options.

    A backslash stops Markdown; the invisible word joiner before it stops links, emoji codes and arrows.
    `st.text`, `st.code`, data frames and the options of select boxes need none of this.
    """
    return re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"\u2060\\{sign[0]}", " ".join(text.splitlines()))


def mirror(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Keyword arguments that make a widget show `value` and hand any new one to `on_change`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value

    def changed() -> None:
        try:
            on_change(st.session_state[key])
        except InputError as error:
            st.session_state["state"].messages.append(str(error))

    return {"key": key, "on_change": changed}


def remembered(state: State, key: str, default: Any, among: Sequence[Any] | None = None) -> dict[str, Any]:
    """`mirror` for a panel's own setting: it outlasts a closed tab, and is `default` when no longer `among`."""
    value = state.choices.get(key, default)
    return mirror(
        key, value if among is None or value in among else default, lambda new: state.choices.update({key: new})
    )


def lazy_tabs(state: State, key: str, panels: Mapping[str, Callable[[], None]]) -> None:
    """Only the open tab's panel runs. `state.choices[key]` names it."""
    names = list(panels)
    for tab, draw in zip(st.tabs(names, **remembered(state, key, names[0], names)), panels.values(), strict=True):
        if tab.open:
            with tab:
                try:
                    draw()
                except InputError as error:
                    st.error(plain(str(error)))


def add_styles(name: str) -> None:
    st.html(f"<style>{asset(name, 'explorer.ui')}</style>")


def grid(frame: pd.DataFrame, **options: Any) -> Any:
    """Rows of a table. Left to itself, the grid rounds numbers to four decimals and gives every day a time."""

    def shown(name: str, values: pd.Series) -> Any:
        if values.dtype.kind == "f":
            return st.column_config.NumberColumn(name, format="%.15g")
        is_days = values.dtype.kind == "M" and values.dt.normalize().equals(values)
        return (st.column_config.DateColumn if is_days else st.column_config.Column)(name)

    # The grid has its own meaning for keys such as _index. No column's name begins with a space.
    config = {re.sub("^_", " _", str(name)): shown(str(name), values) for name, values in frame.items()}
    return st.dataframe(frame.set_axis(list(config), axis="columns"), column_config=config, placeholder="", **options)


def needs_table() -> None:
    st.info("This needs the rows, and a saved tree holds none. Upload the table that it was grown on.")
