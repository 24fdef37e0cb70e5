"""The arithmetic of any column's split at the selected node."""

from functools import partial

import streamlit as st

from explorer.explain.arithmetic import work_out
from explorer.explain.slips import Sum
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.panels.arithmetic import arithmetic_note, lines_html
from explorer.render.panels.node_splits import NO_ROWS, NO_SPLIT
from explorer.text.messages import tr
from explorer.ui.tabs.explore import impurity_panel, own_figures
from explorer.ui.tabs.explore.competitors_panel import chosen, selected_splits
from explorer.ui.widgets import mirror
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    state, grown = workspace.state, workspace.model.grown
    splits = selected_splits(workspace, train_test)
    if splits.has_no_rows:
        st.markdown(str(NO_ROWS))
        return
    if not (competitor := chosen(workspace, splits)):
        st.markdown(str(NO_SPLIT))
        impurity_panel.draw(workspace)
        return
    is_trying, features = own_figures.is_on(state), [each.feature for each in splits.choices]
    names = [grown.schema.names[each] for each in (sorted(features) if is_trying else features)]  # a ranking is a hint
    choice = mirror("competitor", grown.schema.names[competitor.feature], partial(state.column.keep, state.selected))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(tr("Column"), names, label_visibility="collapsed", width="stretch", **choice)
        st.toggle(tr("Let me try"), **mirror("try_first", is_trying, partial(own_figures.switch, state)))
    lines = splits.arithmetic(competitor)
    if is_trying:
        column, split = splits.column(competitor), splits.split(competitor)
        criterion, penalty = workspace.model.algorithm.criterion, competitor.penalty * (split is competitor.split)
        st.caption(tr("Type your figure for any line, to three decimals or as a fraction, and press Enter."))
        own_figures.draw(state, lines, Sum(work_out(column, split, criterion), criterion, penalty))
    else:
        st.html(lines_html(lines))
        st.caption(arithmetic_note(grown))
        impurity_panel.draw(workspace)
