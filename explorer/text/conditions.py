"""Values, conditions and splits in the user's own words. This is plain text: whoever shows it escapes it."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.text.lists import AND, COMMA, OR, all_of, any_of
from explorer.text.messages import Joined, Message, tr, tr_plural
from explorer.text.numbers import exact
from explorer.tree.condition import Condition, branch_condition, edge_condition, path_conditions
from explorer.tree.dataset import SECONDS_PER_DAY, Column, Schema
from explorer.tree.split import Split
from explorer.tree.tree import ROOT, Tree

ALL_ROWS = Message("all rows")
MISSING = Message("missing")
MOST_CATEGORIES = 4  # named in a label; the rest are counted


def value_text(column: Column, value: float) -> str:
    """Word a cell of a Dataset, or a threshold."""
    if math.isnan(value):
        return str(MISSING)
    if column.is_categorical:
        return column.categories[int(value)] if value >= 0 else tr("a new category")
    if column.kind != "date" or math.isinf(value):
        return exact(value)
    # Rounding down keeps `<=` and `>` true of every value that the column can hold.
    if column.has_time:
        return str(np.datetime64(math.floor(value), "s")).replace("T", " ")
    return str(np.datetime64(math.floor(value / SECONDS_PER_DAY), "D"))


def answer_text(condition: Condition, schema: Schema, most: int | None = None) -> str:
    """Word a condition without its column's name: `≤ 2.45`, `Dream or Torgersen`. `most` shortens long lists."""
    column = schema.features[condition.feature]
    if _is_only_missing(condition, column):
        return str(MISSING)
    if column.is_categorical:
        names = [column.categories[code] for code in condition.categories]
        if _has_alternatives(condition, column):
            names = _quoted_where_needed(names)
        return str(any_of([*names, MISSING] if _names_missing(condition) else names, most))
    bounds = [f"{sign} {value_text(column, bound)}" for sign, bound in _bounds(condition)]
    return _or_missing(str(all_of(bounds)) if bounds else tr("known"), condition)


def predicate_text(condition: Condition, schema: Schema, most: int | None = None) -> str:
    """Word a condition for a place just after its column's name: `≤ 2.45`, `is Dream or Torgersen`."""
    answer = answer_text(condition, schema, most)
    return answer if _bounds(condition) else tr("is {value}", value=answer)


def condition_text(condition: Condition, schema: Schema, most: int | None = None) -> str:
    """Word a condition in full: `30 < age ≤ 45`, `island is Dream or Torgersen`."""
    column, bounds = schema.features[condition.feature], _bounds(condition)
    if len(bounds) == 2:
        low, high = (value_text(column, bound) for _, bound in bounds)
        return _or_missing(f"{low} < {column.name} ≤ {high}", condition)
    answer = answer_text(condition, schema, most)
    return f"{column.name} {answer}" if bounds else tr("{column} is {value}", column=column.name, value=answer)


def conditions_text(conditions: Sequence[Condition], schema: Schema, most: int | None = None) -> str:
    """Join conditions by "and", with brackets around any that holds an "or"."""

    def bracketed(condition: Condition) -> str:
        column, text = schema.features[condition.feature], condition_text(condition, schema, most)
        own_words = (column.name, *(column.categories[code] for code in condition.categories[:1]))
        holds_or = _has_alternatives(condition, column) or any(_between(OR) in words for words in own_words)
        return f"({text})" if holds_or and len(conditions) > 1 else text

    return str(Joined(AND, map(bracketed, conditions)) if conditions else ALL_ROWS)


def edge_text(tree: Tree, node: int, most: int | None = None) -> str:
    return str(ALL_ROWS) if node == ROOT else condition_text(edge_condition(tree, node), tree.schema, most)


def path_text(tree: Tree, node: int, most: int | None = None) -> str:
    return conditions_text(path_conditions(tree, node), tree.schema, most)


def split_text(split: Split, schema: Schema) -> str:
    """Word a split briefly, without its column's name."""
    if split.n_branches > 2:
        return tr_plural("{n} branch", "{n} branches", split.n_branches)
    sides = [answer_text(branch_condition(split, side, schema), schema, MOST_CATEGORIES - 2) for side in (0, 1)]
    return " | ".join(sides) if split.groups or split.threshold == math.inf else sides[0]


def _bounds(condition: Condition) -> list[tuple[str, float]]:
    if condition.above == math.inf:
        return []
    signed = ((">", condition.above), ("≤", condition.up_to))
    return [(sign, bound) for sign, bound in signed if bound is not None and bound != math.inf]


def _names_missing(condition: Condition) -> bool:
    return condition.takes_missing and condition.saw_missing


def _is_only_missing(condition: Condition, column: Column) -> bool:
    return not condition.categories if column.is_categorical else condition.above == math.inf


def _has_alternatives(condition: Condition, column: Column) -> bool:
    return len(condition.categories) > 1 or (_names_missing(condition) and not _is_only_missing(condition, column))


def _or_missing(text: str, condition: Condition) -> str:
    return str(any_of([text, MISSING])) if _names_missing(condition) else text


def _quoted_where_needed(categories: list[str]) -> list[str]:
    """In a list, a category that holds the list's own joining words would blur where it ends."""
    joiners, missing = [_between(pair) for pair in (COMMA, OR, AND)], str(MISSING)
    return [
        f"“{name}”" if name == missing or any(joiner in name for joiner in joiners) else name for name in categories
    ]


def _between(pair: Message) -> str:
    return str(pair.filled(first="", second=""))
