"""Choosing the class of interest. It changes what is said of the tree, and never grows it again."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.data.table import Table
from explorer.text.messages import tr
from explorer.text.rates import CLASS_OF_INTEREST
from explorer.tree.dataset import Schema
from explorer.ui.settings.task import class_labels
from explorer.ui.state import State
from explorer.ui.widgets import labelled, mirror, plain


def choose(state: State, label: str | None) -> None:
    """Set the class by the file's own word for it. A saved tree stays as it was saved."""
    is_current = state.job is state.last_good
    state.job = replace(state.job, recipe=replace(state.job.recipe, positive=label))
    if is_current:
        state.last_good = state.job


def choose_code(state: State, schema: Schema, code: int | None) -> None:
    choose(state, None if code is None else schema.target.categories_in_file[code])


def draw(state: State, table: Table) -> None:
    """The list of classes, for a closed group of the sidebar."""
    if labels := class_labels(state.job.recipe, table):
        _list(state, "class_of_interest", labels, tr("None"))


def draw_among(state: State, schema: Schema) -> None:
    """The list of a fitted model's classes."""
    _list(state, "class_of_interest", _labels(schema), tr("None"))


def draw_for(state: State, schema: Schema, shown: int) -> None:
    """The same list, for a panel that has to show some class even while none is chosen."""
    _list(state, "panel_class_of_interest", _labels(schema), tr("None: showing {label}", label=schema.classes[shown]))


def draw_chosen(state: State) -> None:
    """While a class is chosen, a line in plain sight that names it and clears it."""
    recipe = state.job.recipe
    if recipe.positive is not None:
        label = recipe.selection.shown_label(recipe.selection.target or "", recipe.positive)
        st.button(
            tr("Class of interest: **{label}**", label=plain(label)),
            key="clear_class_of_interest",
            icon=":material/close:",
            icon_position="right",
            type="tertiary",
            on_click=choose,
            args=(state, None),
        )


def _labels(schema: Schema) -> dict[str, str]:
    return dict(zip(schema.target.categories_in_file, schema.classes, strict=True))


def _own_word(chosen: str | None, labels: dict[str, str]) -> str | None:
    """A link may name the class by the word that is shown for it."""
    return chosen if chosen in labels else next((own for own, shown in labels.items() if shown == chosen), chosen)


def _list(state: State, key: str, labels: dict[str, str], placeholder: str) -> None:
    chosen = _own_word(state.job.recipe.positive, labels)
    if chosen is not None:  # one that the table lacks is listed while it is chosen, so that it can be changed
        labels = {chosen: chosen} | labels
    st.selectbox(
        str(CLASS_OF_INTEREST.name),
        **labelled(dict(sorted(labels.items(), key=lambda pair: pair[1]))),
        index=None,
        placeholder=placeholder,
        help=plain(CLASS_OF_INTEREST.help),
        **mirror(key, chosen, partial(choose, state), relabel=True),
    )
