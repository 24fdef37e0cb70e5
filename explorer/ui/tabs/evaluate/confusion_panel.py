"""The confusion matrix, and the leaves and rows behind any of its cells."""

from itertools import islice

import numpy as np
import streamlit as st

from explorer.evaluate.confusion_matrix import Cell, Confusion, leaves_of
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.charts.score_charts import CLASSES_DRAWN, cell_text, confusion_figure
from explorer.text import glossary
from explorer.text.conditions import path_text
from explorer.text.words import counted
from explorer.tree.dataset import Rows
from explorer.ui import row_table
from explorer.ui.components import chart
from explorer.ui.tabs.evaluate.subset_picker import metrics_of
from explorer.ui.widgets import mirror, plain
from explorer.ui.workspace import Workspace

CELLS_LISTED = 500
LEAVES_LISTED = 30
HEIGHT = 370


def draw(workspace: Workspace, train_test: TrainTestSplit, subset: Subset) -> None:
    state, key = workspace.state, ("confusion", workspace.model.step, subset.role)
    confusion = workspace.cached(key, lambda: Confusion.of(metrics_of(workspace, subset)))
    classes, met = workspace.tree.schema.classes, confusion.metrics.by_class.codes.tolist()
    cell = state.kept("cell", classes)
    if not cell or not set(cell) <= set(met):
        cell = next(iter(confusion.counts))

    def choose(cell: Cell) -> None:
        state.keep("cell", classes, cell)

    def clicked(codes: str) -> None:
        actual, predicted = map(int, codes.split())
        choose((actual, predicted))

    matrix, details = st.columns(2, gap="medium")
    with matrix:
        chart("confusion", confusion_figure(confusion, cell), HEIGHT + 100 * (len(met) > 5), clicked)
        some = f" {CLASSES_DRAWN} of {len(met):,} classes are drawn; the list reaches the others."
        st.caption(f"{str(glossary.CONFUSION_MATRIX.help)} Click a cell.{some * (len(met) > CLASSES_DRAWN)}")
    rows = confusion.rows(cell)
    with details:
        cells = {cell_text(confusion, each): each for each in [*islice(confusion.counts, CELLS_LISTED), cell]}
        listed = mirror("cell_listed", cell_text(confusion, cell), lambda text: choose(cells[text]))
        st.selectbox(f"Cell, among the {subset.rows_text}; the commonest mistakes first", list(cells), **listed)
        if len(rows):
            _leaves(workspace, workspace.cached((*key, cell), lambda: leaves_of(workspace.tree, subset.data.X[rows])))
    row_table.draw(workspace, "cell_rows", subset, Rows(rows, np.ones(len(rows))))


def _leaves(workspace: Workspace, counts: dict[int, int]) -> None:
    tree = workspace.tree
    nodes = {
        f"**{counted(count, 'row')}**: {plain(path_text(tree, node, most=3))}": node
        for node, count in islice(counts.items(), LEAVES_LISTED)
    }
    chosen = next((label for label, node in nodes.items() if node == workspace.node), next(iter(nodes)))

    def explore() -> None:
        workspace.select(nodes[chosen])
        workspace.state.choices["tab"] = "Explore"

    heading, button = st.columns([3, 2], gap="xsmall", vertical_alignment="center")
    fullest = f"; the top {len(nodes)}" * (len(nodes) < len(counts))
    heading.markdown(f"They end in **{counted(len(counts), 'leaf', 'leaves')}**{fullest}:")
    button.button("Show in Explore", icon=":material/account_tree:", on_click=explore, width="stretch")
    with st.container(key="cell_leaves", height=HEIGHT - 85, border=False):
        leaf = mirror("cell_leaf", chosen, lambda label: workspace.select(nodes[label]))
        st.radio("Leaf", list(nodes), label_visibility="collapsed", width="stretch", **leaf)
