"""The tree as one SQL CASE expression.

It is flat, a WHEN for each leaf, because databases limit nesting: SQLite 3.40 gives up before 20 levels.
"""

import math
import sys
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal

from explorer.pipeline.model import Model
from explorer.pipeline.scoring import asked_columns
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.exports.captions import comment, headline, one_line
from explorer.render.exports.category_spellings import Spellings, spelling_notes, spellings
from explorer.text.messages import Text, tr
from explorer.tree.condition import Condition, walk_conditions
from explorer.tree.dataset import Column
from explorer.tree.split import FRACTIONAL
from explorer.tree.tree import Tree

ALWAYS, NEVER = "1 = 1", "1 = 0"  # not every database has TRUE and FALSE
LONGEST_CHAIN = 100  # each AND deepens an expression, and databases stop at 1,000 levels
EXACT_DIGITS = 15  # a decimal this short becomes the nearest double in a single division
SAFE_ULPS = 0.49  # a decimal nearer than this to a double reads as that double, even if rounded twice


def tree_sql(model: Model, train_test: TrainTestSplit | None = None) -> str:
    """Return the expression under its comments. Given the table, it also knows that file's spellings of categories."""
    tree, known = model.tree, spellings(model, train_test)
    divides_rows = bool((tree.splits.missing[tree.asks] == FRACTIONAL).any())
    notes: list[Text] = [
        headline(model),
        tr("Use it as: SELECT <this expression> FROM data. Numbers must be stored as numbers, missing values as NULL."),
    ]
    if any(column.kind == "date" for column in asked_columns(tree)):
        notes.append(tr("Dates must be DATE or TIMESTAMP values, or text such as 2024-03-31 or 2024-03-31 14:30:00."))
    notes += spelling_notes(known, train_test)
    if divides_rows:
        notes.append(
            tr(
                "Where it meets a missing value, this tree divides the row among its branches. "
                "One CASE cannot, so it gives NULL there."
            )
        )
    return "\n".join([*comment("--", notes), "CASE", *_whens(tree, known), *["  ELSE NULL"] * divides_rows, "END\n"])


def _whens(tree: Tree, known: dict[str, Spellings]) -> Iterator[str]:
    features = tree.schema.features
    for node, conditions in walk_conditions(tree):
        if tree.is_leaf[node]:
            extra, remark = [], ""
        elif listed := _stops(tree, node, conditions):
            column = tree.column(node)
            extra = [_among(_cell(column, known), known[column.name].of(listed), negated=True)]
            remark = "  -- " + one_line(tr("a category with no branch here"))
        else:
            continue
        tests = [_test(condition, features[condition.feature], known) for condition in conditions]
        yield f"  WHEN {_all_of([*tests, *extra])} THEN {_answer(tree, node)}{remark}"


def _stops(tree: Tree, node: int, conditions: list[Condition]) -> list[int]:
    """A split's categories, if one that is not among them can reach it and would stop there."""
    split = tree.split(node)
    listed = {code for group in split.groups for code in group}
    earlier = (one for one in conditions if one.feature == split.feature and not one.takes_missing)
    return (
        sorted(listed)
        if split.missing == FRACTIONAL and not any(listed >= set(one.categories) for one in earlier)
        else []
    )


def _test(condition: Condition, column: Column, known: dict[str, Spellings]) -> str:
    """A comparison with NULL is never true, so only a condition that takes missing values has to mention them."""
    cell = _cell(column, known)
    if not column.is_categorical:
        test = _between(cell, condition, _moment if column.kind == "date" else _number)
    elif condition.takes_missing:
        test = _among(cell, known[column.name].of(sorted(condition.refused)), negated=True)
    else:
        test = _among(cell, known[column.name].of(condition.categories))
    if not condition.takes_missing:
        return test
    return f"{cell} IS NULL" if test == NEVER else f"({test} OR {cell} IS NULL)"


def _among(cell: str, texts: list[str], negated: bool = False) -> str:
    if not texts:
        return f"{cell} IS NOT NULL" if negated else NEVER
    if len(texts) == 1:
        return f"{cell} {'<>' if negated else '='} {_text(texts[0])}"
    return f"{cell} {'NOT IN' if negated else 'IN'} ({', '.join(map(_text, texts))})"


def _between(cell: str, condition: Condition, literal: Callable[[float], str]) -> str:
    if condition.above == math.inf:
        return NEVER
    tests = []
    for bound, sign, sign_at_lowest in ((condition.above, ">", ">="), (condition.up_to, "<=", "<")):
        if bound == -math.inf:  # SQL cannot spell it, but it is the only value below the lowest number
            tests.append(f"{cell} {sign_at_lowest} {literal(-sys.float_info.max)}")
        elif bound is not None and bound != math.inf:
            tests.append(f"{cell} {sign} {literal(bound)}")
    return " AND ".join(tests) or f"{cell} IS NOT NULL"


def _all_of(tests: list[str]) -> str:
    if len(tests) > LONGEST_CHAIN:
        tests = [f"({' AND '.join(tests[i : i + LONGEST_CHAIN])})" for i in range(0, len(tests), LONGEST_CHAIN)]
    return " AND ".join(tests) or ALWAYS


def _answer(tree: Tree, node: int) -> str:
    outcome = tree.prediction[node]
    return _number(float(outcome)) if tree.schema.is_regression else _text(tree.schema.classes[outcome])


def _cell(column: Column, known: dict[str, Spellings]) -> str:
    """The column, with NULL for the file's own markers of a missing value."""
    name = '"' + column.name.replace('"', '""') + '"'
    markers = known[column.name].markers if column.is_categorical else []
    if len(markers) > 1:
        return f"CASE WHEN {_among(name, markers, negated=True)} THEN {name} END"
    return f"NULLIF({name}, {_text(markers[0])})" if markers else name


def _text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _number(number: float) -> str:
    """The shortest spelling that a database reads as this very double."""
    text = repr(number)
    if abs(Decimal(text) - Decimal(number)) > Decimal(SAFE_ULPS * math.ulp(number)):
        return f"{number:.16e}"  # SQLite rounds twice, and can land on the neighbour
    # Without an exponent it is a DECIMAL, and DuckDB loses the last digit in converting a long one.
    return text if "e" in text or sum(map(str.isdigit, text)) <= EXACT_DIGITS else text + "e0"


def _moment(seconds: float) -> str:
    """Always with the time of day, which compares rightly with dates, timestamps and their ISO texts alike."""
    epoch = datetime(1970, 1, 1)
    seconds = min(max(seconds, (datetime.min - epoch).total_seconds()), (datetime.max - epoch).total_seconds() - 1)
    return _text(str(epoch + timedelta(seconds=seconds)))
