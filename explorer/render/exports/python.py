"""The tree as a Python module that needs only the standard library.

It is a table of nodes and one loop. Nested `if`s could not blend branches, and stop at 100 levels.
"""

import json
import math
from collections.abc import Iterator
from typing import Any

from explorer.pipeline.model import Model
from explorer.pipeline.scoring import asked_columns
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.exports.captions import comment, headline, one_line, support_text
from explorer.render.exports.spellings import Spellings, spelling_notes, spellings
from explorer.text.conditions import value_text
from explorer.tree.impurity import SLACK
from explorer.tree.split import FRACTIONAL
from explorer.tree.tree import Tree

DEEPEST_INDENT = 12

_TABLE_NOTES = (
    "The nodes, from the root, 0. A question names the node to go on to.",
    '"missing" gives the share of a row with no value that goes to each node.',
    'A category with no branch goes to "unseen"; where there is none, the question\'s own "answer" holds.',
)

_PREDICT_CLASS = f'''
def predict(row):
    """The first class with the highest probability, give or take rounding."""
    chances = predict_proba(row)
    highest = max(chances.values())
    return next(label for label in CLASSES if chances[label] >= highest - {SLACK!r})


def predict_proba(row):
    """Each class's probability."""
    chances = dict.fromkeys(CLASSES, 0.0)
    for answer, share in _answers(row):
        for label, probability in answer.items():
            chances[label] += share * probability
    return chances
'''

_PREDICT_NUMBER = '''
def predict(row):
    """The mean of the training rows in the row's leaf."""
    return sum(share * answer for answer, share in _answers(row))
'''

_WALK = '''
def _answers(row):
    """The answer wherever the row ends, with the share of the row that ends there."""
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
'''

_SECONDS = '''
def _seconds(value):
    """A date as whole seconds since 1970. Its time zone, if it has one, is ignored."""
    if isinstance(value, (int, float)):
        return value
    moment = datetime.fromisoformat(str(value)).replace(tzinfo=None, microsecond=0)
    return (moment - datetime(1970, 1, 1)).total_seconds()
'''


def tree_python(model: Model, train_test: TrainTestSplit | None = None) -> str:
    tree, known = model.tree.compacted(), spellings(model, train_test)
    has_dates = any(column.kind == "date" for column in asked_columns(tree))
    notes = [
        f"{headline(model)}.",
        "predict(row) takes a dictionary from column names to a float, a str, or None for a missing value.",
        *["A date is a date, a datetime, or text such as 2024-03-31 or 2024-03-31 14:30:00."] * has_dates,
        *spelling_notes(known, train_test),
    ]
    # Python takes "coding:" in a comment on the first two lines for an encoding, so no name may stand there.
    top = ['"""A decision tree, exported by Tree Explorer."""', "", *comment("#", notes), ""]
    if has_dates:
        top += ["from datetime import datetime", ""]
    if not tree.schema.is_regression:
        top += [f"CLASSES = {literal(list(tree.schema.classes))}", ""]
    table = [*comment("#", _TABLE_NOTES), "NODES = {", *_entries(tree, known), "}\n"]
    functions = [
        _PREDICT_NUMBER if tree.schema.is_regression else _PREDICT_CLASS,
        _WALK.format(number='(_seconds if "date" in node else float)' if has_dates else "float"),
        *[_SECONDS] * has_dates,
    ]
    return "\n".join([*top, *table, *functions])


def _entries(tree: Tree, known: dict[str, Spellings]) -> Iterator[str]:
    for node in tree.preorder():
        indent = "    " + "  " * min(int(tree.node_depth[node]), DEEPEST_INDENT)
        if tree.is_leaf[node]:
            yield f"{indent}{node}: {literal({'answer': _answer(tree, node)})},  # {support_text(tree, node)}"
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
        question |= {"gaps": typed.gaps} if typed.gaps else {}
    else:
        question |= {"date": value_text(column, split.threshold)} if column.kind == "date" else {}
        question |= {"threshold": split.threshold, "at_most": children[0], "above": children[1]}
    if split.missing == FRACTIONAL:
        return question | {"missing": {child: float(tree.weight[child] / tree.weight[node]) for child in children}}
    return question | {"missing": {children[split.missing]: 1}}


def _answer(tree: Tree, node: int) -> float | dict[str, float]:
    estimate = tree.estimate[node].tolist()
    if tree.schema.is_regression:
        return estimate[0]
    return {label: share for label, share in zip(tree.schema.classes, estimate, strict=True) if share}


def literal(value: object) -> str:
    """Python source for a plain value, on one line and with double quotes."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, str):
        return one_line(json.dumps(value, ensure_ascii=False))  # JSON's escapes are Python's too
    if isinstance(value, float) and math.isinf(value):
        return f'float("{value}")'
    return repr(value)
