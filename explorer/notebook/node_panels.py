"""The inspector's panels in a notebook, worked out when they are looked at."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from explorer.evaluate.row_predictions import RowPredictions
from explorer.explain.competitors import Competitor
from explorer.pipeline.lookahead import lookahead_at
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.markup import Markup, table, tag
from explorer.render.panels.arithmetic import arithmetic_note, lines_html
from explorer.render.panels.neighbours import neighbours_html
from explorer.render.panels.node_reason import node_reason
from explorer.render.panels.node_splits import NO_ROWS, NO_SPLIT, NodeSplits
from explorer.render.panels.row_predictions import row_frame, subsets_html
from explorer.text.messages import Text, tr, tr_plural
from explorer.text.screens import ExplorePanel
from explorer.tree.routing import rows_at
from explorer.tree.tree import Tree

MOST_ROWS, MOST_CELLS = 100, 3_000  # listed for one subset; Python has them all
NODES_KEPT = 32
SHOWN = (ExplorePanel.COMPETITORS, ExplorePanel.ARITHMETIC, ExplorePanel.ROWS)


class NodePanels:
    def __init__(self, model: Model, train_test: TrainTestSplit | None) -> None:
        self._model, self._train_test = model, train_test
        self._splits_at = lru_cache(NODES_KEPT)(self._search)

    @property
    def labels(self) -> dict[str, str]:
        return {panel.value: str(panel.label) for panel in SHOWN}

    def html(self, panel: ExplorePanel, node: int, step: int, feature: int | None) -> str:
        """`feature` is the column that was chosen at this node, if one was."""
        pruned = self._model.at_step(step)
        if panel is ExplorePanel.ROWS:
            return self._rows(pruned.tree, node)
        splits = self._splits_at(node)
        chosen = splits.chosen(None if feature is None else pruned.grown.schema.names[feature])
        if panel is ExplorePanel.ARITHMETIC:
            return _arithmetic(splits, chosen)
        return _competitors(pruned, splits, chosen)

    def _search(self, node: int) -> NodeSplits:
        assert self._train_test
        return NodeSplits.search(self._model, self._train_test.train.data, node)

    def _rows(self, tree: Tree, node: int) -> str:
        assert self._train_test
        subsets = self._train_test.subsets
        reports = {each.role: RowPredictions.of(tree, each.data, rows_at(tree, each.data.X, node)) for each in subsets}
        lists = (_listed(tree, each, reports[each.role]) for each in subsets if len(reports[each.role].rows.index))
        return subsets_html(tree, node, reports) + "".join(lists)


def _competitors(pruned: Model, splits: NodeSplits, chosen: Competitor | None) -> str:
    node, found = splits.node, splits.competitors
    reason = tag("p", node_reason(pruned, node, found, lookahead_at(pruned, node, splits.train, found)), kind="reason")
    picture = splits.picture_with_note(chosen) if chosen else ""
    return reason + splits.ranking_html(chosen) + picture + neighbours_html(pruned.tree, node)


def _arithmetic(splits: NodeSplits, chosen: Competitor | None) -> str:
    if splits.has_no_rows or chosen is None:
        return tag("p", NO_ROWS if splits.has_no_rows else NO_SPLIT)
    grown = splits.model.grown

    def option(each: Competitor) -> Markup:
        selected = "selected" if each is chosen else ""
        return tag("option", grown.schema.names[each.feature], value=str(each.feature), selected=selected)

    menu = tag("select", *map(option, splits.choices), **{"aria-label": tr("Column")})
    return menu + lines_html(splits.arithmetic(chosen)) + tag("small", arithmetic_note(grown))


def _listed(tree: Tree, subset: Subset, report: RowPredictions) -> str:
    n_rows = len(report.rows.index)
    n_listed = min(n_rows, MOST_ROWS, max(5, MOST_CELLS // len(subset.table.columns)))
    caption: Text = subset.role.rows_text(n_rows)
    if n_listed < n_rows:
        caption = tr_plural("The first {n} of {rows}.", "The first {n} of {rows}.", n_listed, rows=caption)
    frame = row_frame(tree, subset, report, np.arange(n_listed))
    lines = (("", [_cell_text(cell) for cell in row]) for row in frame.itertuples(index=False))
    return tag("b", caption) + table(list(frame.columns), lines)


def _cell_text(cell: Any) -> str:
    if pd.isna(cell):
        return ""
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)
