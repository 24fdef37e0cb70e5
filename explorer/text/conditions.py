"""Values, conditions and splits in the user's own words. This is plain text: whoever shows it escapes it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.text.lists import AND, COMMA, OR, any_of
from explorer.text.messages import Joined, Message, Wording, tr, tr_plural
from explorer.text.natural_order import natural_order
from explorer.text.numbers import exact
from explorer.text.thresholds import as_compared, bound_of, needs_exact_bounds
from explorer.tree.condition import Condition, branch_condition, edge_condition, path_conditions
from explorer.tree.dataset import SECONDS_PER_DAY, Column, Schema
from explorer.tree.split import Split
from explorer.tree.tree import ROOT, Tree

ALL_ROWS = Message("all rows")
MISSING = Message("missing")
# Translators: every value but these, as in "country is not Mexico or Cuba".
NOT = Message("not {values}")
# Translators: every category of the table but these. Unlike "not", it leaves out missing values and new categories.
OTHER_THAN = Message("any known category but {values}")
# Translators: ordered categories, as in "month is mar to jun".
SPAN = Message("{first} to {second}")
# A category that is called one of these would pass for a statement about empty fields.
RESERVED_WORDS = (MISSING, Message("unknown"))
MOST_CATEGORIES = 4  # named in a label; the rest are counted
LARGEST_WHOLE = 1e15  # beyond it, the next whole number is written alike
CLEARLY_SHORTER = 0.7  # a negation is harder to read, so it must be at most this share of the list's length


def value_text(column: Column, value: float) -> str:
    """Word a cell of a Dataset."""
    if math.isnan(value):
        return str(MISSING)
    if column.is_categorical:
        return category_text(column.categories[int(value)]) if value >= 0 else tr("a new category")
    if column.kind != "date" or math.isinf(value):
        return exact(as_compared(column, value))
    # Rounding down keeps `<=` and `>` true of every value that the column can hold.
    if column.has_time:
        return str(np.datetime64(math.floor(value), "s")).replace("T", " ")
    return str(np.datetime64(math.floor(value / SECONDS_PER_DAY), "D"))


def threshold_text(column: Column, threshold: float) -> str:
    """Word what follows `≤` or `<`, or the two categories on either side of a cut between ranks."""
    if column.is_ordered:
        return " | ".join(value_text(column, threshold + side) for side in (0, 1))
    if not _parts_whole_units(column, threshold):
        return value_text(replace(column, comparison=None), bound_of(column, threshold).number)
    return value_text(replace(column, has_time=False), math.floor(threshold))


def schema_for_value(schema: Schema, feature: int, value: float) -> Schema:
    """Return the schema by which to word a condition that this value meets: 13.5 is `> 13`, but not `≥ 14`."""
    column = schema.features[feature]
    if column.is_whole and column.kind == "numeric" and math.isfinite(value) and value % 1:
        column = replace(column, is_whole=False)
    if needs_exact_bounds(column, value):
        column = replace(column, comparison=None)
    if column is schema.features[feature]:
        return schema
    return replace(schema, features=(*schema.features[:feature], column, *schema.features[feature + 1 :]))


def category_text(name: str) -> str:
    """Word a category that stands alone: in quotes if it reads like a missing value."""
    return _quoted(name) if name.casefold() in _reserved_words() else name


def answer_text(condition: Condition, schema: Schema, most: int | None = None) -> str:
    """Word a condition without its column's name: `≤ 2.45`, `Dream or Biscoe`, `not Cuba`. `most` shortens lists."""
    column = schema.features[condition.feature]
    if _is_only_missing(condition, column):
        return str(MISSING)
    if column.is_categorical:
        return _categories_text(condition, column, most)
    bounds = [f"{sign} {bound}" for sign, bound in _bounds(condition, column)]
    return _or_missing(str(Joined(AND, bounds)) if bounds else tr("known"), condition)


def predicate_text(condition: Condition, schema: Schema, most: int | None = None) -> str:
    """Word a condition for a place just after its column's name: `≤ 2.45`, `is Dream or Torgersen`."""
    column = schema.features[condition.feature]
    if condition.takes_missing and _is_negated(condition, column):
        return tr("is not {values}", values=_excluded(condition, column, most))
    answer = answer_text(condition, schema, most)
    return answer if _bounds(condition, column) else tr("is {value}", value=answer)


def condition_text(condition: Condition, schema: Schema, most: int | None = None) -> str:
    """Word a condition in full: `30 < age ≤ 45`, `island is Dream or Torgersen`."""
    column = schema.features[condition.feature]
    if len(bounds := _bounds(condition, column)) == 2:
        (sign, low), (upper_sign, high) = bounds
        return _or_missing(f"{low} {'<' if sign == '>' else '≤'} {column.name} {upper_sign} {high}", condition)
    if condition.takes_missing and _is_negated(condition, column):
        return tr("{column} is not {values}", column=column.name, values=_excluded(condition, column, most))
    answer = answer_text(condition, schema, most)
    return f"{column.name} {answer}" if bounds else tr("{column} is {value}", column=column.name, value=answer)


def conditions_text(conditions: Sequence[Condition], schema: Schema, most: int | None = None) -> str:
    """Join conditions by "and", with brackets around any that holds an "or"."""
    texts = [condition_text(condition, schema, most) for condition in conditions]
    if len(texts) > 1:
        texts = [f"({text})" if _between(OR) in text else text for text in texts]
    return str(Joined(AND, texts) if texts else ALL_ROWS)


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


def _categories_text(condition: Condition, column: Column, most: int | None) -> str:
    """Name the categories that arrive, or those that do not. `most` never changes which of the two is chosen."""
    if len(condition.categories) == len(column.categories) > 2 and not condition.takes_missing:
        return tr("any known category")
    if _is_negated(condition, column):
        return _negated_text(condition, column, most)
    if column.is_ordered and (run := _run_text(condition.categories, column)):
        return _or_missing(run, condition)
    return _arriving_text(condition, column, most)


def _is_negated(condition: Condition, column: Column) -> bool:
    """Whether the condition reads better by the categories that do not arrive."""
    if not column.is_categorical or (n_arriving := len(condition.categories)) <= 2:
        return False
    n_excluded = len(condition.refused) if condition.takes_missing else len(column.categories) - n_arriving
    if not 0 < 2 * n_excluded <= n_arriving or (column.is_ordered and _run_text(condition.categories, column)):
        return False
    return len(_negated_text(condition, column)) / len(_arriving_text(condition, column)) <= CLEARLY_SHORTER


def _run_text(codes: Sequence[int], column: Column) -> str | None:
    """Word neighbouring categories of an ordered column by their ends, or return None if a list is as good."""
    first, last = min(codes), max(codes)
    if not 1 < len(codes) == last - first + 1:
        return None
    low, high = _quoted_where_needed([column.categories[first], column.categories[last]])
    natural = natural_order(column.categories_in_file, in_any_language=True)
    has_end = (first == 0) != (last == len(column.categories) - 1) and not (natural and natural.is_calendar)
    if has_end:
        # Translators: here and in the next, of ordered categories, as in "size is medium or above".
        return tr("{category} or below", category=high) if first == 0 else tr("{category} or above", category=low)
    if len(codes) == 2:
        return None
    if any(_between(SPAN) in end for end in (low, high)):
        low, high = (_quoted(column.categories[code]) for code in (first, last))
    return str(SPAN.filled(first=low, second=high))


def _in_natural_order(codes: Sequence[int], column: Column) -> list[str]:
    """Months, weekdays and ranges are listed in their own order, though any of them may be grouped together."""
    if len(codes) > 1 and not column.is_ordered and (natural := natural_order(column.categories_in_file)):
        codes = sorted(codes, key=natural.codes.index)
    return [column.categories[code] for code in codes]


def _arriving_text(condition: Condition, column: Column, most: int | None = None) -> str:
    names = _in_natural_order(condition.categories, column)
    if _names_missing(condition):
        return str(any_of([*_quoted_where_needed(names), MISSING], most))
    return category_text(names[0]) if len(names) == 1 else str(any_of(_quoted_where_needed(names), most))


def _negated_text(condition: Condition, column: Column, most: int | None = None) -> str:
    """A bare "not" is true only of the way that takes all else: missing values, and categories that no split lists."""
    return str((NOT if condition.takes_missing else OTHER_THAN).filled(values=_excluded(condition, column, most)))


def _excluded(condition: Condition, column: Column, most: int | None) -> Wording:
    """A way that takes no missing values takes just what it lists, so all other categories must be named."""
    if condition.takes_missing:
        codes = condition.refused
    else:
        codes = frozenset(range(len(column.categories))).difference(condition.categories)
    return any_of(_quoted_where_needed(_in_natural_order(sorted(codes), column)), most)


def _bounds(condition: Condition, column: Column) -> list[tuple[str, str]]:
    """Each bound's sign and value, the lower first."""
    above, up_to = condition.above, None if condition.up_to == math.inf else condition.up_to
    if above == math.inf:
        return []
    lower = [] if above is None else [_lower_bound(column, above)]
    upper = [] if up_to is None else [_upper_bound(column, up_to)]
    if lower and upper and (lower[0][0], upper[0]) == ("≥", ("≤", lower[0][1])):
        return [("=", upper[0][1])]
    return lower + upper


def _lower_bound(column: Column, threshold: float) -> tuple[str, str]:
    if not _parts_whole_units(column, threshold):
        return "≥" if bound_of(column, threshold).is_strict else ">", threshold_text(column, threshold)
    return "≥", threshold_text(column, math.floor(threshold) + (SECONDS_PER_DAY if column.kind == "date" else 1))


def _upper_bound(column: Column, threshold: float) -> tuple[str, str]:
    is_strict = not _parts_whole_units(column, threshold) and bound_of(column, threshold).is_strict
    return "<" if is_strict else "≤", threshold_text(column, threshold)


def _parts_whole_units(column: Column, threshold: float) -> bool:
    """Whether the threshold is worded by the whole numbers, or the days, on its two sides."""
    if column.has_time:
        return column.is_whole and (threshold + 1) % SECONDS_PER_DAY == 0
    return column.is_whole and abs(threshold) < LARGEST_WHOLE


def _names_missing(condition: Condition) -> bool:
    return condition.takes_missing and condition.saw_missing


def _is_only_missing(condition: Condition, column: Column) -> bool:
    return not condition.categories if column.is_categorical else condition.above == math.inf


def _or_missing(text: str, condition: Condition) -> str:
    return str(any_of([text, MISSING])) if _names_missing(condition) else text


def _quoted_where_needed(categories: list[str]) -> list[str]:
    """In a list, a category that holds the list's own words would blur where it ends, or seem to negate the rest."""
    joiners, reserved = [_between(pair) for pair in (COMMA, OR, AND)], _reserved_words()
    negation = str(NOT.filled(values="")).casefold()

    def misleads(name: str) -> bool:
        folded = name.casefold()
        return folded in reserved or folded.startswith(negation) or any(joiner in name for joiner in joiners)

    return [_quoted(name) if misleads(name) else name for name in categories]


def _reserved_words() -> set[str]:
    return {str(word).casefold() for word in RESERVED_WORDS}


def _quoted(name: str) -> str:
    return f"“{name}”"


def _between(pair: Message) -> str:
    return str(pair.filled(first="", second=""))
