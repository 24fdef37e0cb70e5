"""Values, conditions and predictions in the user's own words. Plain text: whoever shows it escapes it."""

import math
import re
from collections.abc import Sequence

import numpy as np

from explorer.tree.condition import Condition, edge_condition, path_conditions
from explorer.tree.dataset import SECONDS_PER_DAY, Column, Schema
from explorer.tree.tree import ROOT, Tree

ALL_ROWS = "all rows"
_NEEDS_QUOTES = re.compile(r", | or | and |^missing$")  # in a list, these would blur where a category ends


def exact(number: float) -> str:
    """The number itself, less only floating-point noise: 2.45, not 2.4499999999999997."""
    return f"{number + 0.0:.15g}"


def rounded(number: float, spread: float = 0.0) -> str:
    """About four digits; more where a large offset would hide differences the size of `spread`."""
    if number == 0 or not math.isfinite(number):
        return exact(number)
    scale = min(abs(number), spread * 10) if spread > 0 else abs(number)
    digits = min(15, 4 + math.floor(math.log10(abs(number))) - math.floor(math.log10(scale)))
    return f"{number:.0f}" if 10**digits <= abs(number) < 1e15 else f"{number:.{digits}g}"


def count(rows: float) -> str:
    """A number of rows, which missing values can make fractional."""
    return f"{rows:,.2f}".rstrip("0").rstrip(".")


def counted(amount: float, singular: str, plural: str = "") -> str:
    text = count(amount)
    return f"{text} {singular if text == '1' else plural or singular + 's'}"


def percent(share: float) -> str:
    """Whole percent, but never 0% or 100% for something that is neither."""
    if 1e-9 < share < 0.01 or 0.99 < share < 1 - 1e-9:
        return f"{min(max(share, 0.001), 0.999):.1%}"
    return f"{share:.0%}"


def listed(items: Sequence[str], joiner: str = "or", most: int | None = None) -> str:
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} others"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def value_text(column: Column, value: float) -> str:
    """A cell of a Dataset, or a threshold."""
    if math.isnan(value):
        return "missing"
    if column.is_categorical:
        return column.categories[int(value)] if value >= 0 else "a new category"
    if column.kind != "date" or math.isinf(value):
        return exact(value)
    # Rounding down keeps `<=` and `>` true of every value that the column can hold.
    if column.has_time:
        return str(np.datetime64(math.floor(value), "s")).replace("T", " ")
    return str(np.datetime64(math.floor(value / SECONDS_PER_DAY), "D"))


def answer_text(condition: Condition, schema: Schema, most: int | None = None) -> str:
    """A branch's condition without the column's name: `≤ 2.45`, `Dream or Torgersen`."""
    column = schema.features[condition.feature]
    or_missing = ["missing"] if condition.takes_missing and condition.saw_missing else []
    if column.is_categorical:
        names = [column.categories[code] for code in condition.categories]
        if len(names) + len(or_missing) > 1:
            names = [f"“{name}”" if _NEEDS_QUOTES.search(name) else name for name in names]
        return listed([*names, *or_missing], most=most) or "missing"
    if condition.above == math.inf:
        return "missing"
    bounds = [f"{sign} {value_text(column, bound)}" for sign, bound in _bounds(condition)]
    return listed([" and ".join(bounds) or "known", *or_missing])


def condition_text(condition: Condition, schema: Schema, most: int | None = None) -> str:
    """`30 < age ≤ 45`, `island is Dream or Torgersen`. `most` shortens long lists of categories."""
    column = schema.features[condition.feature]
    answer, bounds = answer_text(condition, schema, most), _bounds(condition)
    if len(bounds) == 2:
        low = value_text(column, bounds[0][1])
        return f"{low} < {column.name} {answer.removeprefix(f'> {low} and ')}"
    return f"{column.name} {answer}" if bounds else f"{column.name} is {answer}"


def _bounds(condition: Condition) -> list[tuple[str, float]]:
    if condition.above == math.inf:
        return []
    signed = ((">", condition.above), ("≤", condition.up_to))
    return [(sign, bound) for sign, bound in signed if bound is not None and bound != math.inf]


def edge_text(tree: Tree, node: int, most: int | None = None) -> str:
    return ALL_ROWS if node == ROOT else condition_text(edge_condition(tree, node), tree.schema, most)


def conditions_text(conditions: Sequence[Condition], schema: Schema, most: int | None = None) -> str:
    """Conditions joined by "and", with brackets around any that holds an "or"."""
    parts = [condition_text(condition, schema, most) for condition in conditions]
    return " and ".join(f"({part})" if " or " in part and len(parts) > 1 else part for part in parts) or ALL_ROWS


def path_text(tree: Tree, node: int, most: int | None = None) -> str:
    return conditions_text(path_conditions(tree, node), tree.schema, most)


def outcome_text(tree: Tree, outcome: float) -> str:
    """A class code as its label, or a predicted number."""
    if tree.schema.is_regression:
        return rounded(float(outcome), tree.spread(ROOT))
    return tree.schema.classes[int(outcome)]


def prediction_text(tree: Tree, node: int) -> str:
    return outcome_text(tree, tree.prediction[node])
