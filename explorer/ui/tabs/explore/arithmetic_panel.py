"""The arithmetic of any column's split at the selected node."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.builder.criteria.criterion import MOST_TERMS
from explorer.explain.arithmetic import one_against_rest, work_out
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.panels.arithmetic import ArithmeticWriter, lines_html
from explorer.text.lists import sentences
from explorer.text.messages import tr
from explorer.ui.tabs.explore.competitors_panel import choices, chosen, column_at, split_shown
from explorer.ui.widgets import mirror
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    state, grown, algorithm = workspace.state, workspace.model.grown, workspace.model.algorithm
    if not (among := choices(workspace, train_test)):
        st.markdown(tr("There is no split to work out here: the rows all agree, or no column can part them."))
        return
    competitor = chosen(workspace, among)
    choice = mirror("competitor", grown.schema.names[competitor.feature], partial(state.column.keep, state.selected))
    st.selectbox(tr("Column"), list(among), label_visibility="collapsed", **choice)
    split = split_shown(workspace, competitor)
    best = competitor if split is competitor.split else None
    column, writer = column_at(workspace, train_test, competitor.feature), ArithmeticWriter(grown)
    lines = writer.lines(work_out(column, split, algorithm.criterion), split, best)
    if split.groups and not algorithm.multiway and 2 < len(np.unique(column.x)) <= MOST_TERMS:
        lines += writer.each_alone(
            one_against_rest(column, competitor.feature, algorithm.criterion), competitor.feature
        )
    st.html(lines_html(lines))
    rounding = tr("Each result is exact and only shown rounded, so your last digit may differ.")
    weights = tr("Counts are weights, as the classes are weighed equally.")
    st.caption(str(sentences(weights if workspace.model.is_balanced else None, rounding)))
