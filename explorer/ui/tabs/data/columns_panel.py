"""The Data tab's list of columns: what each holds, its kind, and whether the tree may use it."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from explorer.data.column_profile import profile
from explorer.data.columns import TableColumn
from explorer.data.default_target import default_target
from explorer.data.editing import with_kind, with_use, within
from explorer.data.table import Table
from explorer.data.table_to_dataset import ignored_columns
from explorer.render.markup import Markup, tag
from explorer.text.amounts import rows_text
from explorer.text.lists import comma_separated
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.tree.dataset import Kind
from explorer.ui.loading import table_of
from explorer.ui.state import State
from explorer.ui.widgets import labelled, mirror, plain, remembered

PAGE = 25
WIDTHS = (3, 2, 6.5)
KINDS: dict[Kind, Message] = {
    "numeric": Message("numeric"),
    # Translators: a kind of column, beside "numeric" and "categorical".
    "date": Message("date"),
    "categorical": Message("categorical"),
}


@dataclass
class ColumnsState:
    page: range = range(PAGE)  # the positions of the columns listed


def draw(state: State, table: Table) -> None:
    selection = within(state.job.recipe.selection, table.names)
    target = selection.target or default_target(table)
    ignored = ignored_columns(table, selection, target)
    with st.container(horizontal=True, vertical_alignment="center", key="data_size"):
        n_others = len(table.columns) - 1
        st.caption(
            tr_plural(
                "{rows}; {used} of {n} column in use.",
                "{rows}; {used} of {n} columns in use.",
                n_others,
                rows=rows_text(table.n_rows),
                used=f"{n_others - len(ignored):,}",
            )
        )
        page = _page(state, len(table.columns))
    with st.container(key="data_columns"):
        for position in page:
            column = table.columns[position]
            _row(state, position, column, column.name == target, column.name not in ignored)


def _page(state: State, n_columns: int) -> range:
    pages = [range(start, min(start + PAGE, n_columns)) for start in range(0, n_columns, PAGE)]
    if len(pages) == 1:
        return pages[0]
    labels = {page: tr("columns {first} to {last}", first=page.start + 1, last=page.stop) for page in pages}
    shown = remembered(state.of(ColumnsState), "page", pages, key="data_page")
    return st.selectbox(tr("Columns shown"), **labelled(labels), label_visibility="collapsed", width=210, **shown)


def _row(state: State, position: int, column: TableColumn, is_target: bool, is_used: bool) -> None:
    def use(is_on: bool) -> None:
        state.change(selection=with_use(state.job.recipe.selection, column, is_on))

    name, kind, content = st.columns(WIDTHS, gap="small", vertical_alignment="center")
    used = mirror(f"data_use_{position}", is_used, use)
    name.checkbox(plain(column.name), disabled=is_target, width="stretch", **used)
    shown = column.kind if is_target else column.feature_kind
    chosen = mirror(f"data_kind_{position}", shown, partial(_set_kind, state, column, is_target, is_used))
    label = plain(tr("Kind of {column}", column=column.name))
    kind.selectbox(label, **labelled(KINDS), label_visibility="collapsed", **chosen)
    content.html(_profile_html(column, _use_text(column, is_target, is_used), is_used))


def _use_text(column: TableColumn, is_target: bool, is_used: bool) -> Text | None:
    if is_target:
        return tr("The target")
    if not (reason := column.left_out):
        return None if is_used else tr("Left out by you")
    # Translators: in these two, the reason is a label such as "a row counter".
    status = Message("In use, though {reason}") if is_used else Message("Left out: {reason}")
    return status.filled(reason=reason.label)


def _profile_html(column: TableColumn, use: Text | None, is_used: bool) -> Markup:
    found = profile(column)
    bars = [
        tag("span", style=f"height: {count / max(found.bars):.0%}", kind="some" if count else "")
        for count in found.bars
    ]
    distinct = tr_plural("{n} distinct", "{n} distinct", column.distinct)
    facts = tag(
        "div",
        tag("div", tag("b", use), " · ", found.values) if use else tag("div", found.values),
        tag("small", comma_separated([distinct, found.missing])),
        *(tag("p", note) for note in column.notes),
    )
    histogram = tag("div", *bars, kind=f"bars {column.kind}")
    return tag("div", histogram, facts, kind="profile" if is_used else "profile unused")


def _set_kind(state: State, column: TableColumn, is_target: bool, is_used: bool, kind: Kind) -> None:
    recipe, source = state.job.recipe, state.job.source
    if source is None:
        return
    reading = with_kind(recipe.reading, column.name, kind)
    changed = table_of(state, source, reading).column(column.name)  # a refusal leaves everything as it was
    selection = replace(recipe.selection, task=None) if is_target else with_use(recipe.selection, changed, is_used)
    state.change(reading=reading, selection=selection)
