"""The tree as a Python module that needs only the standard library.

It is a table of nodes and one loop. Nested `if`s could not divide a row among branches, and stop at 100 levels.
"""

import json
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from explorer.pipeline.model import Model
from explorer.pipeline.reworded import in_file_words
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.exports.captions import comment, headline, one_line, support_text
from explorer.render.exports.loading_notes import loading_notes, wording_notes
from explorer.render.exports.stored_columns import StoredColumn, stored_columns
from explorer.render.imported import NO_PREDICTION_ALONE
from explorer.text.conditions import value_text
from explorer.text.messages import Message, Text, tr
from explorer.tree.arrays import Floats
from explorer.tree.impurity import SLACK
from explorer.tree.split import FRACTIONAL
from explorer.tree.tree import Tree

DEEPEST_INDENT = 12

_TABLE_NOTES = (
    Message("The nodes, from the root, 0. A question names the node to go on to."),
    # Translators: the words in quotes are keys in the code, and stay as they are.
    Message('"missing" gives the share of a row with no value that goes to each node.'),
    # Translators: the words in quotes are keys in the code, and stay as they are.
    Message('A category with no branch goes to "unseen"; where there is none, the question\'s own "answer" holds.'),
)
# Translators: the word in quotes is a key in the code, and stays as it is.
_COLUMNS_NOTE = Message('How each column is read, and under "gaps" the values that mean missing.')
_COSTS_NOTE = Message("What each answer costs, by the actual class and then by the predicted one.")
_DOCSTRINGS = {  # each by its place in the code below
    "predict_class": Message("The first class with the highest probability, give or take rounding."),
    "predict_by_cost": Message("The first class with the least expected cost, give or take rounding."),
    "predict_proba": Message("Each class's probability."),
    "predict_number": Message("The mean of the training rows in the row's leaf."),
    "predict_imported": Message("The model's answer in the row's leaf."),
    "predict_contribution": Message("What the row's leaf adds to the score."),
    "answers": Message("The answer wherever the row ends, with the share of the row that ends there."),
    "value": Message("A column's value as the tree compares it, or None if it is missing."),
    "number": Message("A float. One of 32 bits is read from its digits, so that 1.7 stays 1.7."),
    "percent": Message("A fraction as a percentage."),
    "hours": Message("A time of day or a duration, in hours."),
    "seconds": Message("A date as whole seconds since 1970, in UTC if it has a time zone."),
}

_PREDICT_CLASS = """
def predict(row):
    {predict_class}
    chances = predict_proba(row)
    highest = max(chances.values())
    return next(label for label in CLASSES if chances[label] >= highest - {slack})
"""

_PREDICT_BY_COST = """
def predict(row):
    {predict_by_cost}
    chances = predict_proba(row)
    expected = [sum(chances[actual] * COSTS[actual][label] for actual in CLASSES) for label in CLASSES]
    return next(label for label, cost in zip(CLASSES, expected) if cost <= min(expected) + {slack})
"""

_PREDICT_PROBA = """
def predict_proba(row):
    {predict_proba}
    chances = dict.fromkeys(CLASSES, 0.0)
    for answer, share in _answers(row):
        for label, probability in answer.items():
            chances[label] += share * probability
    return chances
"""

_PREDICT_NUMBER = """
def predict(row):
    {predict_number}
    return sum(share * answer for answer, share in _answers(row))
"""

_WALK = """
def _answers(row):
    {answers}
    waiting = [(0, 1.0)]
    while waiting:
        number, share = waiting.pop()
        node = NODES[number]
        if "column" not in node:
            yield node["answer"], share
            continue
        value = _value(row, node["column"])
        if value is None:
            waiting += [(child, share * part) for child, part in node["missing"].items()]
        elif "threshold" in node:
            waiting.append((node["at_most" if value <= node["threshold"] else "above"], share))
        elif child := node["branches"].get(value, node.get("unseen")):
            waiting.append((child, share))
        else:
            yield node["answer"], share


def _value(row, name):
    {value}
    column = COLUMNS[name]
    try:
        cell = row[name]
    except LookupError:
        cell = row[column.get("heading", name)]
    gaps = ["", *column.get("gaps", ())]
    if cell is None or type(cell).__name__ == "NAType" or cell != cell or str(cell).strip() in gaps:  # NaN != NaN
        return None
    value = column["read"](cell)
    return None if value in gaps else value
"""

_READERS = {
    "_category": """
def _category(cell):
    return str(cell).strip()
""",
    "_number": """
def _number(cell):
    {number}
    return float(str(cell) if type(cell).__name__ == "float32" else cell)
""",
    "float": "",  # an imported tree's thresholds allow for its library's own rounding
    "_percent": """
def _percent(cell):
    {percent}
    text = str(cell).strip()
    return float(text[:-1] if text.endswith("%") else format(float(text) * 100, ".15g"))
""",
    "_hours": """
def _hours(cell):
    {hours}
    if hasattr(cell, "total_seconds"):
        hours, seconds = divmod(round(cell.total_seconds()), 3600)
        return hours + seconds / 3600
    hours, minutes, seconds, *_ = map(float, [*str(cell).split(":"), 0, 0])
    return hours + (minutes * 60 + seconds) / 3600
""",
    "_seconds": """
def _seconds(cell):
    {seconds}
    if isinstance(cell, (int, float)):
        return cell
    moment = datetime.fromisoformat(str(cell).strip().replace("Z", "+00:00"))
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc, microsecond=0).timestamp()
""",
}


def tree_python(model: Model, train_test: TrainTestSplit | None = None) -> str:
    """Return the module's source. Given the table, it also knows that file's spellings and markers."""
    shown, model = model, in_file_words(model)
    tree, columns = model.tree.compacted(), stored_columns(model, train_test)
    readers = {name: _reader(stored, tree) for name, stored in columns.items()}
    supports, tree = partial(support_text, tree), tree.as_answering
    has_dates = any(stored.column.kind == "date" for stored in columns.values())
    notes: list[Text] = [
        headline(model),
        tr("predict(row) takes a dictionary from column names to values, or a row of a DataFrame."),
    ]
    if tree.is_boosted:
        notes.append(NO_PREDICTION_ALONE)
    if has_dates:
        notes.append(tr("A date is a date, a datetime, or text such as 2024-03-31 or 2024-03-31 14:30:00."))
    notes += [*wording_notes(shown.tree), *loading_notes(columns.values(), train_test)]
    # Python takes "coding:" in a comment on the first two lines for an encoding, so no name may stand there.
    top = [_docstring(tr("A decision tree, exported by Tree Explorer.")), "", *comment("#", notes), ""]
    if has_dates:
        top += ["from datetime import datetime, timezone", ""]
    if not tree.schema.is_regression:
        top += [f"CLASSES = {literal(list(tree.schema.classes))}", ""]
    if tree.error_costs is not None:
        top += [*comment("#", [_COSTS_NOTE]), "COSTS = {", *_cost_entries(tree.schema.classes, tree.error_costs), "}\n"]
    nodes = [*comment("#", _TABLE_NOTES), "NODES = {", *_entries(tree, columns, supports), "}\n"]
    reading = [
        "",
        *comment("#", [_COLUMNS_NOTE]),
        "COLUMNS = {",
        *map(_column_entry, columns.values(), readers.values()),
        "}\n",
    ]
    return "\n".join([*top, *nodes, _functions(tree, {*readers.values()}), *reading])


def _functions(tree: Tree, readers: set[str]) -> str:
    by_class = [_PREDICT_CLASS if tree.error_costs is None else _PREDICT_BY_COST, _PREDICT_PROBA]
    functions = [*([_PREDICT_NUMBER] if tree.schema.is_regression else by_class), _WALK]
    functions += [source for name, source in _READERS.items() if source and name in readers]
    docstrings = {place: _docstring(text) for place, text in _DOCSTRINGS.items()}
    if tree.is_imported:
        docstrings["predict_number"] = docstrings["predict_contribution" if tree.is_boosted else "predict_imported"]
    costs = np.ones(1) if tree.error_costs is None else tree.error_costs
    slack = float(f"{SLACK * costs[costs > 0].min(initial=np.inf):.12g}")  # as in `Tree.decide`
    return "\n".join(functions).format(slack=literal(slack), **docstrings)


def _cost_entries(classes: tuple[str, ...], costs: Floats) -> Iterator[str]:
    for actual, of_actual in zip(classes, costs.tolist(), strict=True):
        yield f"    {literal(actual)}: {literal(dict(zip(classes, of_actual, strict=True)))},"


def _reader(stored: StoredColumn, tree: Tree) -> str:
    if stored.column.kind != "numeric":
        return "_category" if stored.column.is_categorical else "_seconds"
    number = "float" if tree.is_imported else "_number"
    return "_hours" if stored.format.clock else "_percent" if stored.is_percentage else number


def _column_entry(stored: StoredColumn, reader: str) -> str:
    name, fields = stored.column.name, [f'"read": {reader}']
    if stored.heading != name:
        fields.append(f'"heading": {literal(stored.heading)}')
    if markers := [*dict.fromkeys(map(str.strip, stored.marker_texts)), *stored.marker_numbers]:
        fields.append(f'"gaps": {literal(markers)}')  # the released key
    return f"    {literal(name)}: {{{', '.join(fields)}}},"


def _docstring(text: Text) -> str:
    """Escaped, as a translation may hold quotes."""
    return f'""{literal(str(text))}""'


def _entries(tree: Tree, columns: dict[str, StoredColumn], support: Callable[[int], str]) -> Iterator[str]:
    for node in tree.preorder():
        indent = "    " + "  " * min(int(tree.node_depth[node]), DEEPEST_INDENT)
        if tree.is_leaf[node]:
            yield f"{indent}{node}: {literal({'answer': _answer(tree, node)})},  # {one_line(support(node))}"
        else:
            yield f"{indent}{node}: {literal(_question(tree, node, columns))},"


def _question(tree: Tree, node: int, columns: dict[str, StoredColumn]) -> dict[str, Any]:
    split, children = tree.split(node), tree.children(node)
    column = tree.schema.features[split.feature]
    question: dict[str, Any] = {"column": column.name}
    if column.is_categorical:
        stored, ways = columns[column.name], zip(split.groups, children, strict=True)
        question["branches"] = {text.strip(): child for group, child in ways for text in stored.texts(group)}
        unseen = split.missing if stored.others is None else int(split.branches(np.array([float(stored.others)]))[0])
        question |= {"answer": _answer(tree, node)} if unseen < 0 else {"unseen": children[unseen]}
    else:
        question |= {"date": value_text(column, split.threshold)} if column.kind == "date" else {}
        question |= {"threshold": split.threshold, "at_most": children[0], "above": children[1]}
    if split.missing == FRACTIONAL:
        weight = tree.dividing_weight
        shares = {child: float(weight[child] / weight[node]) for child in children if weight[child]}
        return question | {"missing": shares}
    return question | {"missing": {children[split.missing]: 1}}


def _answer(tree: Tree, node: int) -> float | dict[str, float]:
    estimate = tree.estimate_at(node).tolist()
    if tree.schema.is_regression:
        return estimate[0]
    return {label: share for label, share in zip(tree.schema.classes, estimate, strict=True) if share}


def literal(value: object) -> str:
    """Return Python source for a plain value, on one line and with double quotes."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, str):
        return one_line(json.dumps(value, ensure_ascii=False))  # JSON's escapes are Python's too
    if isinstance(value, float) and math.isinf(value):
        return f'float("{value}")'
    return repr(value)
