"""The Data tab's list of columns: what each holds, its kind, its use, and the way to its editor."""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from explorer.data.cells import quoted, shortened
from explorer.data.column_profile import profile
from explorer.data.columns import TableColumn
from explorer.data.default_target import default_target
from explorer.data.editing import with_kind, with_order, with_use, within
from explorer.data.options import Selection
from explorer.data.ordered_columns import Order, given_order, usual_order
from explorer.data.table import Table
from explorer.data.table_to_dataset import ignored_columns
from explorer.pipeline.column_roles import ColumnRole, role_of
from explorer.render.markup import Markup, tag
from explorer.text.amounts import rows_text
from explorer.text.lists import comma_separated
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.tree.dataset import Kind
from explorer.ui.loading import table_of
from explorer.ui.state import State
from explorer.ui.tabs.data.column_editor import ColumnEditor, ColumnEditorState, set_role
from explorer.ui.widgets import labelled, mirror, plain, remembered

PAGE = 25
WIDTHS = (3, 2, 6.5)
ORDER_NAMED = 5  # categories in a line about an order; of more, the middle is left out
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
    selection = within(state.job.recipe.columns, table.names)
    target = selection.target or default_target(table, selection.weight)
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
            _row(state, table, position, column.name == target, column.name not in ignored)


def draw_profiles(state: State, table: Table) -> None:
    """List what each column holds, with nothing to change."""
    selection, page = state.job.recipe.selection, _page(state, len(table.columns))
    with st.container(key="data_columns"):
        for column in (table.columns[position] for position in page):
            name, kind, content = st.columns(WIDTHS, gap="small", vertical_alignment="center")
            name.markdown(plain(column.name))
            kind.markdown(str(KINDS[column.kind]))
            role = tr("The target") if column.name == selection.target else None
            content.html(_profile_html(column, selection, role, (), is_used=True))


def _page(state: State, n_columns: int) -> range:
    pages = [range(start, min(start + PAGE, n_columns)) for start in range(0, n_columns, PAGE)]
    if len(pages) == 1:
        return pages[0]
    labels = {page: tr("columns {first} to {last}", first=page.start + 1, last=page.stop) for page in pages}
    shown = remembered(state.of(ColumnsState), "page", pages, key="data_page")
    return st.selectbox(tr("Columns shown"), **labelled(labels), label_visibility="collapsed", width=210, **shown)


def _row(state: State, table: Table, position: int, is_target: bool, is_used: bool) -> None:
    def use(is_on: bool) -> None:
        set_role(state, table, column, ColumnRole.IN_USE if is_on else ColumnRole.LEFT_OUT)

    def take_order(order: Order) -> None:
        state.change(selection=with_order(state.job.recipe.selection, column.name, order))

    column, recipe, opened = table.columns[position], state.job.recipe, state.of(ColumnEditorState).column
    selection, is_open = recipe.selection, opened.get(state.job.key) == column.name
    shown_name, order = selection.shown_name(column.name), given_order(table, selection, column)
    name, kind, content = st.columns(WIDTHS, gap="small", vertical_alignment="center")
    with name.container(horizontal=True, vertical_alignment="center", gap=None, wrap=False):
        used = mirror(f"data_use_{position}", is_used, use)
        st.checkbox(plain(shown_name), disabled=is_target, width="stretch", **used)
        st.button(
            plain(tr("Close {column}", column=shown_name) if is_open else tr("Edit {column}", column=shown_name)),
            key=f"data_edit_{position}",
            type="tertiary",
            icon=":material/close:" if is_open else ":material/edit:",
            on_click=opened.keep,
            args=(state.job.key, None if is_open else column.name),
        )
    shown = column.kind if is_target else column.feature_kind
    chosen = mirror(f"data_kind_{position}", shown, partial(_set_kind, state, column, is_target, is_used))
    label = plain(tr("Kind of {column}", column=shown_name))
    kind.selectbox(label, **labelled(KINDS), label_visibility="collapsed", **chosen)
    with content.container(horizontal=True, vertical_alignment="center", wrap=False):
        role = tr("The target") if is_target else _role_text(column, role_of(recipe, column))
        st.html(_profile_html(column, selection, role, () if is_target else order, is_used))
        if is_used and not is_target and not order and (usual := usual_order(table, column)):
            first, last = (_order_text(selection, column, (end,)) for end in (usual[0], usual[-1]))
            offer = plain(tr("Order from {first} to {last}", first=first, last=last))
            about = plain(tr("Cut it like its ranks: {order}.", order=_order_text(selection, column, usual, 24)))
            st.button(offer, key=f"data_order_{position}", help=about, on_click=take_order, args=(usual,))
    if is_open:
        ColumnEditor(state, table, column, is_target).draw(order)


def _role_text(column: TableColumn, role: ColumnRole) -> Text | None:
    if role not in (ColumnRole.IN_USE, ColumnRole.LEFT_OUT):
        return role.label
    if not (reason := column.left_out):
        return None if role is ColumnRole.IN_USE else tr("Left out by you")
    # Translators: in these two, the reason is a label such as "a row counter".
    status = Message("In use, though {reason}") if role is ColumnRole.IN_USE else Message("Left out: {reason}")
    return status.filled(reason=reason.label)


def _order_text(selection: Selection, column: TableColumn, order: Order, most: int = ORDER_NAMED) -> Text:
    named = order if len(order) <= most else (*order[: most - 2], "…", order[-1])
    return comma_separated(shortened(selection.shown_label(column.name, value), 16) for value in named)


def _profile_html(column: TableColumn, selection: Selection, role: Text | None, order: Order, is_used: bool) -> Markup:
    found = profile(column, partial(selection.shown_label, column.name))
    bars = [
        tag("span", style=f"height: {count / max(found.bars):.0%}", kind="some" if count else "")
        for count in found.bars
    ]
    details: list[Text] = [tr_plural("{n} distinct", "{n} distinct", column.distinct), found.missing]
    if selection.shown_name(column.name) != column.name:
        details.append(tr("{name} in the file", name=quoted(column.name)))
    facts = tag(
        "div",
        tag("div", tag("b", role), " · ", found.values) if role else tag("div", found.values),
        *([tag("div", tr("Ordered: {order}", order=_order_text(selection, column, order)))] if order else []),
        tag("small", comma_separated(details)),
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
    selection = replace(recipe.selection, task=None) if is_target else recipe.selection
    if not is_target and role_of(recipe, column) in (ColumnRole.IN_USE, ColumnRole.LEFT_OUT):
        selection = with_use(selection, changed, is_used)
    state.change(reading=reading, selection=selection)
