"""“Why this split?” and Arithmetic for an exported page, worked out beforehand for each node and column."""

from functools import cached_property
from typing import Any

import numpy as np

from explorer.explain.competitors import Competitor
from explorer.explain.lookahead import Lookahead
from explorer.interruption import checkpoint
from explorer.pipeline.lookahead import lookahead_at
from explorer.pipeline.model import Model
from explorer.render.markup import tag
from explorer.render.panels.arithmetic import arithmetic_note, lines_html
from explorer.render.panels.column_choice import first_shown
from explorer.render.panels.neighbours import neighbours_html
from explorer.render.panels.node_reason import node_reason
from explorer.render.panels.node_splits import NO_SPLIT, NodeSplits
from explorer.text.conditions import split_text
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.tree.dataset import Dataset, Rows
from explorer.tree.tree import Origin

MOST_EXPLAINED = 200  # nodes
MOST_SUMS = 1_200  # splits that are worked out, over all those nodes
MOST_RANKED = 40  # columns at one node
FEWEST_AVERAGED = 5  # with fewer rows, the means of a regression node's branches tell which row is which


def nodes_to_explain(model: Model) -> list[int]:
    """Return those that pruning keeps longest, so that every small tree on the slider is explained whole."""
    grown = model.grown
    return sorted(np.lexsort((-grown.weight, -model.path.gone_from(grown)))[:MOST_EXPLAINED].tolist())


class NodePanels:
    """The panels of these nodes. Unless the page comes `with_rows`, they leave out all that would show a single row."""

    def __init__(self, model: Model, train: Dataset, nodes: list[int], with_rows: bool) -> None:
        self._model, self._grown, self._train, self._with_rows = model, model.grown, train, with_rows
        self._most_columns = MOST_SUMS // max(1, int((self._grown.origin[nodes] != Origin.PURE).sum()))
        self.competitors: dict[int, list[Competitor]] = {}
        self.lookaheads: dict[int, Lookahead | None] = {}
        self.payload = {
            "nodes": {node: self._node(node) for node in nodes},
            "column": tr("Column"),
            "sumsNote": arithmetic_note(model.grown),
            "noSums": str(NO_SPLIT),
            "beyond": tr(
                "This page explains only the {most} nodes that pruning keeps longest. Tree Explorer explains them all.",
                most=MOST_EXPLAINED,
            ),
        }

    def _node(self, node: int) -> dict[str, Any]:
        checkpoint()
        model, grown = self._model, self._grown
        splits = NodeSplits.search(model, self._train, node)
        self.competitors[node] = splits.competitors
        self.lookaheads[node] = lookahead_at(model, node, self._train, splits.competitors)
        opened, note = self._opened(splits)
        steps = {"asLeaf": int(model.path.leaf_from[node])} | ({} if grown.is_leaf[node] else {"asSplit": 0})
        return {
            **{state: self._standing(model.at_step(step), node) for state, step in steps.items()},
            "ranking": splits.ranking_html(None, MOST_RANKED, [each.feature for each in opened]),
            "columns": [self._column(splits, each) for each in opened],
            "first": first_shown(grown, node, opened).feature if opened else None,
            "note": str(note),
        }

    def _standing(self, pruned: Model, node: int) -> dict[str, str]:
        """What depends on whether alpha leaves the node a split."""
        reason = node_reason(pruned, node, self.competitors[node], self.lookaheads[node])
        return {"reason": reason, "neighbours": neighbours_html(pruned.tree, node)}

    def _opened(self, splits: NodeSplits) -> tuple[list[Competitor], Text]:
        """Return the competitors to work out, and why there are no more. The tree shows its own split anyway."""
        own = self._grown.splits.feature[splits.node]
        allowed = among = splits.choices
        if not self._with_rows:
            is_exposed = self._exposes_a_row(splits.rows)
            allowed = [e for e in among if e.feature == own or not (is_exposed or e.feature in self._identifying)]
        kept = sorted(allowed, key=lambda each: each.feature != own)[: min(self._most_columns, MOST_RANKED)]
        opened = [each for each in allowed if each in kept]
        if len(opened) < len(allowed):
            return opened, tr_plural(
                "This page works out {n} column at a node.", "This page works out {n} columns at a node.", len(opened)
            )
        withheld = Message("Some sums would give a data row away here, so only a page made with the rows has them.")
        return opened, withheld if len(allowed) < len(among) else ""

    def _exposes_a_row(self, rows: Rows) -> bool:
        """Whether every column's totals, set side by side, would spell out one row: the only one of its class."""
        y = self._train.y[rows.index]
        if self._grown.schema.is_regression:
            return len(y) < FEWEST_AVERAGED
        return bool((np.bincount(y.astype(np.intp)) == 1).any())

    @cached_property
    def _identifying(self) -> set[int]:
        """The features, such as names, whose categories hold fewer than two rows on average."""
        features = enumerate(self._grown.schema.features)
        return {feature for feature, column in features if 2 * len(column.categories) > len(self._train)}

    def _column(self, splits: NodeSplits, competitor: Competitor) -> dict[str, Any]:
        checkpoint()
        return {
            "feature": competitor.feature,
            "name": self._grown.schema.names[competitor.feature],
            "picture": self._picture(splits, competitor),
            "sums": lines_html(splits.arithmetic(competitor)),
        }

    def _picture(self, splits: NodeSplits, competitor: Competitor) -> str:
        """That of a numeric column would have a point for each row, or a gain between two."""
        schema = self._grown.schema
        feature = schema.features[competitor.feature]
        if feature.is_categorical or self._with_rows:
            return splits.picture_with_note(competitor)
        cut = split_text(splits.split(competitor), schema)
        return tag("p", Message("The split on {column} here: {split}", column=tag("b", feature.name), split=cut))
