"""Which column to predict, and whether by classes or by numbers, until the user says."""

import re

import numpy as np

from explorer.data.categories import Categories
from explorer.data.column_kinds import MANY_VALUES
from explorer.data.columns import TableColumn
from explorer.data.identifier_columns import name_words
from explorer.data.table import Table
from explorer.tree.dataset import Task

FEWEST_AMOUNTS = 4
MANY_DECIMALS = 10

_ROLE = re.compile(r"^(?:is )?(?:target|label|class|y|outcome|response|result)(?: \w+)?$|\b(?:target|label|outcome)$")
_OUTCOME = re.compile(
    r"\b(?:surviv|churn|attrition|diagnos|fraud|spam|approv|renew|convert|purchased|exited|defaulted|died|death"
    r"|species|variety|admit|passed|success|fail|cancel|subscribed|clicked|poison|edible|bought|play$|是否|类别|标签)"
)
_AMOUNT = re.compile(r"\b(?:price|sales|salary|charges|quality|risk|status|grade|disease|default|profit|yield)$")
_TRAIT = re.compile(r"\b(?:sex|gender|age|year|month|day|name|country|city|region|notes?|comments?|remarks?)\b")


def default_task(table: Table, target: str, can_regress: bool = True) -> Task:
    """Return regression for a target of many numbers, or of a few amounts if the criterion can regress."""
    column = table.column(target)
    is_many = column.kind == "numeric" and column.distinct > MANY_VALUES
    return "regression" if is_many or (can_regress and holds_amounts(column)) else "classification"


def holds_amounts(column: TableColumn) -> bool:
    """Return whether these are decimals, and too many or too seldom repeated to be grades such as 1, 1.5 and 2."""
    if isinstance(column.values, Categories) or column.kind != "numeric":
        return False
    known = column.values[np.isfinite(column.values)]
    hardly_repeats = column.distinct >= FEWEST_AMOUNTS and 2 * column.distinct > len(known)
    return (hardly_repeats or column.distinct >= MANY_DECIMALS) and bool((known % 1).any())


def suggest_target(table: Table) -> str:
    """Return the name of the likeliest target, by its values, its place and its name. Of equals, the later wins."""
    usable = [column for column in table.columns if column.left_out is None] or list(table.columns)

    def score(column: TableColumn) -> float:
        place = 3.0 if column is usable[-1] else 1.0 if column is usable[0] else 0.0
        return place + _by_values(column, table.n_rows) + _by_name(column)

    return max(reversed(usable), key=score).name


def _by_values(column: TableColumn, n_rows: int) -> float:
    if column.distinct < 2 or column.kind == "date":
        return -10
    penalty = (column.n_missing > 0) * 0.5 + 4 * column.n_missing / n_rows
    if column.distinct > MANY_VALUES:
        return (-3 * column.distinct / n_rows if column.kind == "categorical" else 0) - penalty
    return (1.5 if column.distinct == 2 else 1.25 if column.kind == "categorical" else 0.25) - penalty


def _by_name(column: TableColumn) -> float:
    words = name_words(column.name)
    if _ROLE.search(words):  # but `class` is also a traveller's, and `y` a coordinate
        return 3.25 if words != "y" or column.distinct <= MANY_VALUES else 1
    if _OUTCOME.search(words) and column.distinct <= MANY_VALUES:
        return 3.75
    return 1.5 if _AMOUNT.search(words) else -2.5 if _TRAIT.search(words) else 0
