"""The few habits that every panel shares: widgets that mirror the state, lazy tabs, and text that stays text."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from explorer.data.numbers import typed_number
from explorer.errors import InputError
from explorer.render.assets import asset
from explorer.text.labels import Labelled
from explorer.text.language import current_language, keeping_language
from explorer.text.lists import sentences
from explorer.text.messages import Message, Text, tr
from explorer.text.numbers import exact

T = TypeVar("T")
Choice = TypeVar("Choice", bound=Labelled)

_MARKDOWN = re.compile(
    r"""[\\`*\[\]<>~$|:@]
    | (?<![^\W_])_ | _(?![^\W_])  # inside a word it is no emphasis
    | -(?=-) | &(?=\#?\w+;) | (?<=www)\. | (?<=:material)/
    | ^[-+\#] | (?<=\d)[.)](?=\s|$)  # these begin lists and headings
    """,
    re.VERBOSE | re.IGNORECASE,
)


def plain(text: Text) -> str:
    """Text to be shown literally wherever Streamlit reads Markdown: labels, captions, alerts, radio options.

    A backslash stops Markdown; the invisible word joiner before it stops links, emoji codes and arrows. Only signs that
    could mean something get them, as Streamlit hands a label to screen readers unread; see `clean_accessible_names`.
    `st.text`, `st.code`, data frames and the options of select boxes need none of this.
    """
    return _MARKDOWN.sub(lambda sign: f"\u2060\\{sign[0]}", " ".join(str(text).splitlines()).strip())


def clean_accessible_names() -> None:
    """From now on, take the escapes of `plain` out of every name that the page gives to a screen reader."""
    takes_no_room = '[data-testid="stElementContainer"]:has(#accessible-names) { display: none; }'
    script = asset("accessible_names.js", "explorer.ui")
    st.html(f"<style>{takes_no_room}</style>")
    st.html(f'<span id="accessible-names"></span><script>{script}</script>', unsafe_allow_javascript=True)


def mirror(key: str, value: Any, on_change: Callable[[Any], None], relabel: bool = False) -> dict[str, Any]:
    """Keyword arguments that make a widget show `value` and hand any new one to `on_change`.

    The browser knows an option by its label. So pass `relabel` where labels change, as when they hold figures.
    """
    labelled_in, language = st.session_state.setdefault("labelled_in", {}), current_language()
    if relabel or labelled_in.get(key) != language or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key], labelled_in[key] = value, language

    @keeping_language
    def changed() -> None:
        try:
            on_change(st.session_state[key])
        except InputError as error:
            st.session_state["state"].messages.append(error.message)

    return {"key": key, "on_change": changed}


def remembered(
    panel: object, name: str, among: Sequence[Any] | None = None, default: Any = None, key: str = ""
) -> dict[str, Any]:
    """`mirror` for the field `name` of a panel's state, which outlasts a closed tab. The name is also the widget's key.

    While the field's value is not `among` the options, the widget shows the default, or else the first option.
    """
    value = getattr(panel, name)
    if among is not None and value not in among:
        value = among[0] if default is None else default
    return mirror(key or name, value, partial(setattr, panel, name))


def number_field(
    label: str,
    key: str,
    value: float | None,
    on_change: Callable[[Any], None],
    *,
    least: float = -math.inf,
    most: float = math.inf,
    whole: bool = False,
    optional: bool = False,
    **options: Any,
) -> None:
    """A box for a number as people type it. `st.number_input` drops a decimal comma, so that 39,5 is 395.

    `on_change` gets a float, an int if `whole`, or None for an empty box if `optional`. Anything else gets a message,
    and the box shows `value` again. The `options` are those of `st.text_input`.
    """

    def read(text: str) -> None:
        if not text.strip():
            if not optional:
                raise InputError(Message("A number is needed."))
            on_change(None)
            return
        number = typed_number(text, None if whole else ".")
        if whole and not number.is_integer():
            raise InputError(Message("{number} is not a whole number.", number=exact(number)))
        if number < least:
            raise InputError(Message("The least allowed is {least}.", least=exact(least)))
        if number > most:
            raise InputError(Message("The most allowed is {most}.", most=exact(most)))
        on_change(int(number) if whole else number)

    text_field(label, key, "" if value is None else exact(value), read, **options)


def text_field(label: str, key: str, text: str, on_change: Callable[[str], None], **options: Any) -> None:
    """A box whose `on_change` may refuse what was typed. The message then names the box by `label`, shown literally."""

    def typed(new: str) -> None:
        try:
            on_change(new)
        except InputError as error:
            raise InputError(sentences(Message("“{field}” is not changed.", field=label), error.message)) from None

    st.text_input(plain(label), autocomplete="off", **options, **mirror(key, text, typed))


def labelled(labels: Mapping[Any, Text]) -> dict[str, Any]:
    """Keyword arguments for a widget whose options are ids, and which shows their labels."""
    worded = {option: str(label) for option, label in labels.items()}  # now: Streamlit may ask from another thread
    return {"options": list(worded), "format_func": worded.__getitem__}


def lazy_tabs(owner: object, name: str, panels: Mapping[Choice, Callable[[], None]]) -> None:
    """Draw a bar of tabs, and run only the open one's panel. The field `name` of `owner` says which that is."""
    tab_of = {str(choice.label): choice for choice in panels}  # Streamlit knows a tab by its label alone
    shown = getattr(owner, name) if getattr(owner, name) in panels else next(iter(panels))
    # A bar that gains or loses a tab is a new widget, which would open on its first.
    choice = mirror(name, str(shown.label), lambda label: setattr(owner, name, tab_of[label]), relabel=True)
    for tab, draw in zip(st.tabs(list(tab_of), **choice), panels.values(), strict=True):
        if tab.open:
            with tab:
                try:
                    draw()
                except InputError as error:
                    st.error(plain(error.message))


def add_styles(name: str, package: str = "explorer.ui") -> None:
    st.html(f"<style>{asset(name, package)}</style>")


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


def needs_table(is_imported: bool = False) -> None:
    if is_imported:
        st.info(tr("This needs rows, and the model came without any. Drop a table with its columns in the sidebar."))
        return
    st.info(tr("This needs the rows, and a saved tree holds none. Upload the table that it was grown on."))
