"""The confusion matrix, and the leaves and rows behind any of its cells."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
import streamlit as st

from explorer.evaluate.confusion_matrix import Cell, leaves_of
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.charts.score_charts import CLASSES_DRAWN, cell_text, confusion_figure
from explorer.text.amounts import leaves_text, rows_text, weighted_rows_text
from explorer.text.conditions import path_text
from explorer.text.glossary import CONFUSION_MATRIX
from explorer.text.lists import sentences
from explorer.text.messages import Text, tr
from explorer.text.screens import Tab
from explorer.tree.dataset import Rows
from explorer.ui import row_table
from explorer.ui.cache import Scope
from explorer.ui.components import chart
from explorer.ui.state import Kept
from explorer.ui.tabs.evaluate import cut_off
from explorer.ui.widgets import labelled, mirror, plain
from explorer.ui.workspace import Workspace

CELLS_LISTED = 500
LEAVES_LISTED = 30
HEIGHT = 370


@dataclass
class ConfusionState:
    cell: Kept[Cell] = field(default_factory=Kept)  # for one list of classes


def draw(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    tree, key = workspace.tree, ("confusion", workspace.model.step, subset.role)
    confusion, kept = cut_off.confusion_of(workspace, subset), workspace.state.of(ConfusionState).cell
    classes, met = tree.schema.classes, confusion.metrics.by_class.codes.tolist()
    cell = kept.get(classes)
    if not cell or not set(cell) <= set(met):
        cell = next(iter(confusion.counts))

    def choose(cell: Cell) -> None:
        kept.keep(classes, cell)

    def clicked(codes: str) -> None:
        actual, predicted = map(int, codes.split())
        choose((actual, predicted))

    cut_off.draw(workspace, subset)
    matrix, details = st.columns(2, gap="medium")
    with matrix:
        chart("confusion", confusion_figure(confusion, cell), HEIGHT + 100 * (len(met) > 5), clicked)
        st.caption(str(_caption(len(met))))
    rows = confusion.rows(cell)
    with details:
        cells = {each: cell_text(confusion, each) for each in [*islice(confusion.counts, CELLS_LISTED), cell]}
        label = tr("Cell, among the {rows}; the commonest mistakes first", rows=subset.rows_text)
        st.selectbox(label, **labelled(cells), **mirror("cell_listed", cell, choose, relabel=True))
        if len(rows):
            data = subset.data.take(rows)
            counts = workspace.cached(Scope.TREE, (*key, cell), lambda _: leaves_of(tree, data.X, data.weight))
            _leaves(workspace, counts, rows_text if data.weight is None else weighted_rows_text)
    row_table.draw(workspace, "cell_rows", subset, Rows(rows, np.ones(len(rows))))


def _caption(n_classes: int) -> Text:
    cut_short = tr(
        "{drawn} of {total} classes are drawn; the list reaches the others.",
        drawn=CLASSES_DRAWN,
        total=f"{n_classes:,}",
    )
    return sentences(CONFUSION_MATRIX.help, tr("Click a cell."), cut_short if n_classes > CLASSES_DRAWN else None)


def _leaves(workspace: Workspace, counts: dict[int, float], size_text: Callable[[float], Text]) -> None:
    labels = {
        node: tr(
            "**{rows}**: {conditions}", rows=size_text(count), conditions=plain(path_text(workspace.tree, node, 3))
        )
        for node, count in islice(counts.items(), LEAVES_LISTED)
    }
    chosen = workspace.node if workspace.node in labels else next(iter(labels))

    def explore() -> None:
        workspace.select(chosen)
        workspace.state.open(Tab.EXPLORE)

    heading, button = st.columns([3, 2], gap="xsmall", vertical_alignment="center")
    leaves = leaves_text(len(counts))
    if len(labels) < len(counts):
        heading.markdown(tr("They end in **{leaves}**; the top {listed}:", leaves=leaves, listed=len(labels)))
    else:
        heading.markdown(tr("They end in **{leaves}**:", leaves=leaves))
    button.button(tr("Show in Explore"), icon=":material/account_tree:", on_click=explore, width="stretch")
    with st.container(key="cell_leaves", height=HEIGHT - 85, border=False):
        leaf = mirror("cell_leaf", chosen, workspace.select, relabel=True)
        st.radio(tr("Leaf"), **labelled(labels), label_visibility="collapsed", width="stretch", **leaf)
