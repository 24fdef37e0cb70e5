"""Each node as the browser needs it: plain values, with every figure already worded."""

from functools import cache, partial
from typing import Any

import numpy as np

from explorer.builder.algorithms import Algorithm
from explorer.explain.leaf_reasons import PRUNED_BY_ALPHA, why_a_leaf
from explorer.explain.target_histograms import Histograms
from explorer.render.colours import NEUTRAL, SCALE, Tints, class_colour, scale_range
from explorer.text.conditions import ALL_ROWS, MOST_CATEGORIES, answer_text, condition_text
from explorer.text.nodes import gain_text, outcome_text, prediction_text
from explorer.text.numbers import count, figure, percent, rounded
from explorer.text.words import counted
from explorer.tree.arrays import Ints, heaviest
from explorer.tree.condition import Condition, edge_condition, with_condition
from explorer.tree.impurity import entropy, gini
from explorer.tree.tree import ROOT, Tree

Card = dict[str, Any]

MOST_BARS = 7
MOST_KEYS = 10


class NodeCards:
    """Words a node when it is first asked for: a big tree is only ever seen in part."""

    def __init__(self, tree: Tree, algorithm: Algorithm, histograms: Histograms | None = None) -> None:
        self._tree, self._algorithm, self._histograms = tree, algorithm, histograms
        self._tints = Tints(tree)
        self._colour = cache(partial(class_colour, tree.schema))
        self._cards: dict[int, Card] = {}
        self._merged: dict[int, dict[int, Condition]] = {ROOT: {}}

    def card(self, node: int) -> Card:
        """Ask for a parent before its children."""
        if node not in self._cards:
            outcome = self._numbers(node) if self._tree.schema.is_regression else self._classes(node)
            self._cards[node] = self._place(node) | self._size(self._tree.n_rows[node]) | outcome | self._fate(node)
        return self._cards[node]

    def rest(self, parent: int, children: Ints) -> Card:
        """One card for the branches that are too many to draw."""
        text = counted(len(children), "more branch", "more branches")
        looks = {"hue": NEUTRAL, "strength": 0.3, "prediction": "…", "confidence": "", "mean": 0}
        place = {"id": -1 - parent, "parent": parent, "column": "", "answer": text, "edge": text, "merged": text}
        return place | looks | self._size(self._tree.n_rows[children].sum()) | {"isRest": True, "leafFrom": 0}

    def legend(self) -> Card:
        tree, classes = self._tree, self._tree.schema.classes
        legend: Card = {"target": tree.schema.target.name}
        if not tree.schema.is_regression:
            codes = heaviest(tree.counts[ROOT], MOST_KEYS)
            keys = [{"name": classes[code], "colour": class_colour(tree.schema, code)} for code in codes]
            return legend | {"classes": keys, "among": f" ({len(classes):,} classes)" * (len(classes) > MOST_BARS)}
        low, high = (outcome_text(tree, mean) for mean in scale_range(tree))
        if self._histograms:
            legend["bins"] = [outcome_text(tree, end) for end in (self._histograms.low, self._histograms.high)]
        return legend | {"scale": {"low": low, "high": high, "colours": list(SCALE)}}

    def _place(self, node: int) -> Card:
        tree, schema = self._tree, self._tree.schema
        if node == ROOT:
            return {"id": ROOT, "parent": None, "column": "", "answer": ALL_ROWS, "edge": ""}
        parent, condition = int(tree.parent[node]), edge_condition(tree, node)
        self._merged[node] = merged = with_condition(self._merged[parent], condition)
        column = schema.features[condition.feature].name
        return {
            "id": node,
            "parent": parent,
            "feature": condition.feature,
            "column": column,
            "answer": condition_text(condition, schema, MOST_CATEGORIES).removeprefix(f"{column} "),
            "edge": answer_text(condition, schema, MOST_CATEGORIES),
            "merged": condition_text(merged[condition.feature], schema, 3 * MOST_CATEGORIES),
        }

    def _size(self, rows: float) -> Card:
        return {"weight": float(rows), "count": count(rows), "rows": counted(rows, "row")}

    def _common(self, node: int, figures: list[tuple[str, str]]) -> Card:
        tree = self._tree
        share = percent(tree.n_rows[node] / tree.n_rows[ROOT])
        noun = "row" if count(tree.n_rows[node]) == "1" else "rows"
        return {
            "hue": self._tints.hue(node),
            "strength": self._tints.strength(node),
            "prediction": prediction_text(tree, node),
            "figures": [(f"training {noun} ({share})", count(tree.n_rows[node])), *figures],
        }

    def _classes(self, node: int) -> Card:
        tree = self._tree
        figures = [("entropy", figure(float(entropy(tree.value[node]))))]
        if str(self._algorithm.criterion.term.name) == "Gini":
            figures.append(("Gini", figure(float(gini(tree.value[node])))))
        predicted = int(tree.prediction[node])
        card = {"confidence": percent(tree.counts[node, predicted] / tree.n_rows[node]), "bars": self._bars(node)}
        if tree.is_balanced:  # the bars count rows, so they alone would not explain the prediction
            card["weighted"] = f"{percent(tree.estimate[node, predicted])} with the classes weighed equally"
        return self._common(node, figures) | card

    def _bars(self, node: int) -> list[Card]:
        classes, counts = self._tree.schema.classes, self._tree.counts[node]
        codes, shares = np.arange(len(classes)), counts / counts.sum()
        if len(classes) > MOST_BARS:
            codes = heaviest(shares, min(MOST_BARS - 1, int(np.count_nonzero(shares))))
        bars = [(classes[code], self._colour(code), counts[code], shares[code]) for code in codes]
        if others := int(np.count_nonzero(shares) - np.count_nonzero(shares[codes])):
            rest = (counts.sum() - counts[codes].sum(), 1 - shares[codes].sum())
            bars.append((counted(others, "other"), NEUTRAL, *rest))
        return [
            {"name": name, "colour": colour, "count": count(rows), "share": round(float(p), 4)}
            | {"percent": percent(p)}
            for name, colour, rows, p in bars
        ]

    def _numbers(self, node: int) -> Card:
        variance = float(self._tree.impurity[node])
        figures = [("mean", prediction_text(self._tree, node))]
        figures += [("spread", rounded(self._tree.standard_deviation(node))), ("squared error", rounded(variance))]
        card = self._common(node, figures) | {"confidence": "", "mean": float(self._tree.prediction[node])}
        return card | ({"histogram": self._histograms.counts[node].astype(int).tolist()} if self._histograms else {})

    def _fate(self, node: int) -> Card:
        tree = self._tree
        if tree.is_leaf[node]:
            return {"stop": str(why_a_leaf(tree, node) or "")}
        gain = float(tree.gain[node])
        gains = [(str(self._algorithm.criterion.gain.name), gain_text(gain, tree.schema))]
        if (
            self._algorithm.ranking.by_gain_ratio and not tree.splits.saw_missing[node]
        ):  # blending hides the branches' own sizes
            gains.append(("gain ratio", figure(gain / float(entropy(tree.weight[tree.children(node)])))))
        question = tree.column(node).name
        return {"question": question, "gains": gains, "stop": str(PRUNED_BY_ALPHA)}
