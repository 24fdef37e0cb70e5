"""The Predict form: a field for each column that the tree asks about first. Others can be brought in."""

from functools import partial

import streamlit as st

from explorer.explain.decision_path import DecisionPath
from explorer.pipeline.single_case import read_date
from explorer.text.conditions import value_text
from explorer.text.messages import Message, tr, tr_plural
from explorer.ui.tabs.predict.case_form_state import CaseForm, statistics_of
from explorer.ui.widgets import mirror, plain
from explorer.ui.workspace import Workspace

IN_A_LINE = 5
IN_VIEW = 2 * IN_A_LINE
LONG_NAME = 22  # characters; a label may be cut short from here, so its help spells it out
# Translators: in an empty field of a form.
UNKNOWN = Message("unknown")


def draw(workspace: Workspace, form: CaseForm, decision_path: DecisionPath) -> None:
    names = workspace.tree.schema.names
    first = decision_path.leading_features(IN_VIEW)
    features = list(dict.fromkeys([*first, *(names.index(name) for name in form.added if name in names)]))
    with st.container(key="case_fields"):
        for start in range(0, len(features), IN_A_LINE):
            places = st.columns(min(max(len(features), 3), IN_A_LINE))
            for place, feature in zip(places, features[start:], strict=False):
                with place:
                    _field(workspace, form, feature)


def draw_more_columns(workspace: Workspace, form: CaseForm, decision_path: DecisionPath) -> None:
    schema, asked = workspace.tree.schema, workspace.tree.asked_features()
    in_view = decision_path.leading_features(IN_VIEW)
    rest = [
        *(feature for feature in asked if feature not in in_view),
        *sorted(set(range(len(schema.features))) - set(asked)),
    ]
    if not (names := [schema.features[feature].name for feature in rest]):
        return
    with st.popover(tr("More columns ({n})", n=f"{len(names):,}")):
        if n_asked := len(asked) - len(in_view):
            label = tr_plural(
                "Add to the form. The tree asks about the first {n} of these.",
                "Add to the form. The tree asks about the first {n} of these.",
                n_asked,
            )
        else:
            label = tr("Add to the form. This tree asks about none of these.")
        added = mirror("case_added", [name for name in form.added if name in names], partial(setattr, form, "added"))
        st.multiselect(label, names, placeholder=tr("Choose columns"), width=380, **added)


def _field(workspace: Workspace, form: CaseForm, feature: int) -> None:
    column = workspace.tree.schema.features[feature]
    label, key, value = plain(column.name), f"case {column.kind} {column.name}", form.case.value(column)
    about = label if len(column.name) > LONG_NAME else None
    if column.is_categorical:
        options = list(column.categories)
        if value is not None and value not in options:  # a row's category may be new to the tree
            options.append(str(value))
        category = mirror(key, value, partial(form.set, column))
        st.selectbox(label, options, None, placeholder=str(UNKNOWN), help=about, **category)
    elif column.kind == "date":
        day_first = workspace.model.formats[feature].day_first
        text = "" if value is None else value_text(column, float(value))
        date = mirror(key, text, lambda text: form.set(column, read_date(column, text, day_first)))
        st.text_input(label, placeholder=f"{UNKNOWN} (2024-01-31)", help=about, **date)
    else:
        number, step = mirror(key, value, partial(form.set, column)), statistics_of(workspace, feature).step
        st.number_input(label, value=None, step=step, format="%.15g", placeholder=str(UNKNOWN), help=about, **number)
