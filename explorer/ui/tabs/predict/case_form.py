"""The Predict form: a field for each column that the tree asks about first. Others can be brought in."""

from functools import partial

import streamlit as st

from explorer.explain.decision_path import DecisionPath
from explorer.pipeline.single_case import read_date
from explorer.text.conditions import value_text
from explorer.ui.tabs.predict.draft import Draft, statistics
from explorer.ui.widgets import mirror, plain
from explorer.ui.workspace import Workspace

IN_A_LINE = 5
IN_VIEW = 2 * IN_A_LINE
LONG_NAME = 22  # characters; a label may be cut short from here, so its help spells it out
UNKNOWN = "unknown"


def draw(workspace: Workspace, draft: Draft, decision_path: DecisionPath) -> None:
    names = workspace.tree.schema.names
    first = decision_path.leading_features(IN_VIEW)
    features = list(dict.fromkeys([*first, *(names.index(name) for name in draft.added if name in names)]))
    with st.container(key="case_fields"):
        for start in range(0, len(features), IN_A_LINE):
            places = st.columns(min(max(len(features), 3), IN_A_LINE))
            for place, feature in zip(places, features[start:], strict=False):
                with place:
                    _field(workspace, draft, feature)


def others(workspace: Workspace, draft: Draft, decision_path: DecisionPath) -> None:
    schema, asked = workspace.tree.schema, workspace.tree.asked_features()
    in_view = decision_path.leading_features(IN_VIEW)
    rest = [
        *(feature for feature in asked if feature not in in_view),
        *sorted(set(range(len(schema.features))) - set(asked)),
    ]
    if not (names := [schema.features[feature].name for feature in rest]):
        return
    with st.popover(f"More columns ({len(names):,})"):
        n_asked = len(asked) - len(in_view)
        used = f"The tree asks about the first {n_asked:,}" if n_asked else "This tree asks about none"
        added = mirror("case_added", [name for name in draft.added if name in names], partial(setattr, draft, "added"))
        st.multiselect(f"Add to the form. {used} of these.", names, width=380, **added)


def _field(workspace: Workspace, draft: Draft, feature: int) -> None:
    column = workspace.tree.schema.features[feature]
    label, key, value = plain(column.name), f"case {column.kind} {column.name}", draft.case.value(column)
    about = label if len(column.name) > LONG_NAME else None
    if column.is_categorical:
        options = list(dict.fromkeys([*column.categories, *[value] * (value is not None)]))  # a row's may be new
        st.selectbox(
            label, options, None, placeholder=UNKNOWN, help=about, **mirror(key, value, partial(draft.set, column))
        )
    elif column.kind == "date":
        day_first = workspace.model.formats[feature].day_first
        text = "" if value is None else value_text(column, float(value))
        date = mirror(key, text, lambda text: draft.set(column, read_date(column, text, day_first)))
        st.text_input(label, placeholder=f"{UNKNOWN} (2024-01-31)", help=about, **date)
    else:
        number, step = mirror(key, value, partial(draft.set, column)), statistics(workspace, feature).step
        st.number_input(label, value=None, step=step, format="%.15g", placeholder=UNKNOWN, help=about, **number)
