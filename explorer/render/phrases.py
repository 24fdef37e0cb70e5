"""Rows, classes, gains and splits as every view words them. Plain text: whoever shows it escapes it."""

import math

import numpy as np

from explorer.learn.algorithms import Algorithm
from explorer.model.study import Part
from explorer.tree import words
from explorer.tree.condition import branch_condition
from explorer.tree.dataset import UNSEEN, Schema
from explorer.tree.split import Split
from explorer.tree.tree import Tree

MOST_CATEGORIES = 4  # named in a label; the rest are counted
CLASSES_NAMED = 4
NO_FIGURE = "–"


def class_name(schema: Schema, code: int) -> str:
    return "(a new class)" if code == UNSEEN else schema.classes[code]


def rows_of(part: Part) -> str:
    return words.counted(len(part.data), f"{part.name} row")


def mix_text(tree: Tree, node: int) -> str:
    """`9 yes and 6 no`, or `mean 152.1`."""
    if tree.schema.is_regression:
        return f"mean {words.prediction_text(tree, node)}"
    counts = tree.counts[node]
    codes = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    parts = [f"{words.count(counts[code])} {tree.schema.classes[code]}" for code in sorted(codes[:CLASSES_NAMED])]
    if len(codes) > CLASSES_NAMED:
        parts.append(f"{words.count(counts[codes[CLASSES_NAMED:]].sum())} of other classes")
    return words.listed(parts, "and")


def share_text(share: float) -> str:
    """To a tenth of a percent, but never 100% for less."""
    if math.isnan(share):
        return NO_FIGURE
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"


def figure(number: float) -> str:
    """An impurity or a gain of a classification tree, to three decimals as in the textbooks."""
    return f"{number:.3f}" if number == 0 or abs(number) >= 0.001 else f"{number:.2g}"


def gain_text(amount: float, schema: Schema) -> str:
    """A gain, a gain ratio or an impurity."""
    return words.rounded(amount) if schema.is_regression else figure(amount)


def gain_name(algorithm: Algorithm) -> str:
    return "Gini decrease" if algorithm.measure == "Gini" else "gain"


def deciding_name(algorithm: Algorithm) -> str:
    """Of the figure by which columns compete for a node."""
    return "gain ratio" if algorithm.uses_ratio else gain_name(algorithm)


def split_text(split: Split, schema: Schema) -> str:
    """A split in a few words, without its column's name."""
    if split.n_branches > 2:
        return f"{split.n_branches:,} branches"
    sides = [words.answer_text(branch_condition(split, side, schema), schema, MOST_CATEGORIES - 2) for side in (0, 1)]
    return " | ".join(sides) if split.groups or split.threshold == float("inf") else sides[0]
