"""The tree as a Python module that needs only the standard library.

It is a table of nodes and one loop. Nested `if`s could not divide a row among branches, and stop at 100 levels.
"""

import json
import math
from collections.abc import Iterator
from typing import Any

from explorer.pipeline.model import Model
from explorer.pipeline.scoring import asked_columns
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.exports.captions import comment, headline, one_line, support_text
from explorer.render.exports.category_spellings import Spellings, spelling_notes, spellings
from explorer.text.conditions import value_text
from explorer.text.messages import Message, Text, tr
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
_DOCSTRINGS = {  # each by its place in the code below
    "predict_class": Message("The first class with the highest probability, give or take rounding."),
    "predict_proba": Message("Each class's probability."),
    "predict_number": Message("The mean of the training rows in the row's leaf."),
    "answers": Message("The answer wherever the row ends, with the share of the row that ends there."),
    "seconds": Message("A date as whole seconds since 1970. Its time zone, if it has one, is ignored."),
}

_PREDICT_CLASS = """
def predict(row):
    {predict_class}
    chances = predict_proba(row)
    highest = max(chances.values())
    return next(label for label in CLASSES if chances[label] >= highest - {slack!r})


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
        value = row[node["column"]]
        if value is None or value != value or value == "" or value in node.get("gaps", ()):  # NaN != NaN
            waiting += [(child, share * part) for child, part in node["missing"].items()]
        elif "threshold" in node:
            side = "at_most" if {number}(value) <= node["threshold"] else "above"
            waiting.append((node[side], share))
        elif child := node["branches"].get(str(value), node.get("unseen")):
            waiting.append((child, share))
        else:
            yield node["answer"], share
"""

_SECONDS = """
def _seconds(value):
    {seconds}
    if isinstance(value, (int, float)):
        return value
    moment = datetime.fromisoformat(str(value)).replace(tzinfo=None, microsecond=0)
    return (moment - datetime(1970, 1, 1)).total_seconds()
"""


def tree_python(model: Model, train_test: TrainTestSplit | None = None) -> str:
    """Return the module's source. Given the table, it also knows that file's spellings of each category."""
    tree, known = model.tree.compacted(), spellings(model, train_test)
    has_dates = any(column.kind == "date" for column in asked_columns(tree))
    notes: list[Text] = [
        headline(model),
        tr("predict(row) takes a dictionary from column names to a float, a str, or None for a missing value."),
    ]
    if has_dates:
        notes.append(tr("A date is a date, a datetime, or text such as 2024-03-31 or 2024-03-31 14:30:00."))
    notes += spelling_notes(known, train_test)
    # Python takes "coding:" in a comment on the first two lines for an encoding, so no name may stand there.
    top = [_docstring(tr("A decision tree, exported by Tree Explorer.")), "", *comment("#", notes), ""]
    if has_dates:
        top += ["from datetime import datetime", ""]
    if not tree.schema.is_regression:
        top += [f"CLASSES = {literal(list(tree.schema.classes))}", ""]
    table = [*comment("#", _TABLE_NOTES), "NODES = {", *_entries(tree, known), "}\n"]
    return "\n".join([*top, *table, _functions(tree, has_dates)])


def _functions(tree: Tree, has_dates: bool) -> str:
    functions = [_PREDICT_NUMBER if tree.schema.is_regression else _PREDICT_CLASS, _WALK, *[_SECONDS] * has_dates]
    number = '(_seconds if "date" in node else float)' if has_dates else "float"
    docstrings = {place: _docstring(text) for place, text in _DOCSTRINGS.items()}
    return "\n".join(functions).format(slack=SLACK, number=number, **docstrings)


def _docstring(text: Text) -> str:
    """Escaped, as a translation may hold quotes."""
    return f'""{literal(str(text))}""'


def _entries(tree: Tree, known: dict[str, Spellings]) -> Iterator[str]:
    for node in tree.preorder():
        indent = "    " + "  " * min(int(tree.node_depth[node]), DEEPEST_INDENT)
        if tree.is_leaf[node]:
            yield f"{indent}{node}: {literal({'answer': _answer(tree, node)})},  # {one_line(support_text(tree, node))}"
        else:
            yield f"{indent}{node}: {literal(_question(tree, node, known))},"


def _question(tree: Tree, node: int, known: dict[str, Spellings]) -> dict[str, Any]:
    split, children = tree.split(node), tree.children(node)
    column = tree.schema.features[split.feature]
    question: dict[str, Any] = {"column": column.name}
    if column.is_categorical:
        typed, ways = known[column.name], zip(split.groups, children, strict=True)
        question["branches"] = {text: child for group, child in ways for text in typed.of(group)}
        question |= (
            {"answer": _answer(tree, node)} if split.missing == FRACTIONAL else {"unseen": children[split.missing]}
        )
        question |= {"gaps": typed.markers} if typed.markers else {}
    else:
        question |= {"date": value_text(column, split.threshold)} if column.kind == "date" else {}
        question |= {"threshold": split.threshold, "at_most": children[0], "above": children[1]}
    if split.missing == FRACTIONAL:
        return question | {"missing": {child: float(tree.weight[child] / tree.weight[node]) for child in children}}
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
