"""One case's prediction, the reason for it, and what would change it."""

import math

import numpy as np

from explorer.explain.counterfactual import Counterfactual, Counterfactuals
from explorer.explain.counterfactual_changes import Change
from explorer.explain.decision_path import DecisionPath
from explorer.pipeline.train_test_split import Subset
from explorer.render.colours import class_colour
from explorer.render.markup import Markup, tag
from explorer.render.panels.metrics import share_bar
from explorer.text.conditions import answer_text, condition_text, conditions_text, value_text
from explorer.text.nodes import class_name, outcome_text, prediction_text
from explorer.text.numbers import exact, percent, rounded
from explorer.text.words import counted, listed
from explorer.tree.condition import Condition, path_conditions
from explorer.tree.dataset import Column
from explorer.tree.split import FRACTIONAL
from explorer.tree.tree import ROOT, Tree

CLASSES_SHOWN = 4
ENDS_SHOWN = 3
CATEGORIES_NAMED = 3


def verdict_html(decision_path: DecisionPath) -> Markup:
    tree, estimate = decision_path.tree, decision_path.estimate
    answer = tag("b", outcome_text(tree, decision_path.prediction))
    headline = tag("p", tag("span", f"Predicted {tree.schema.target.name}"), answer, kind="headline")
    if tree.schema.is_regression:
        return tag("div", headline, kind="verdict")
    likeliest = np.argsort(-estimate, kind="stable")
    n_possible = np.count_nonzero(estimate)
    shown = likeliest if len(estimate) <= CLASSES_SHOWN else likeliest[: min(n_possible, CLASSES_SHOWN - 1)]
    lines = [(tree.schema.classes[code], estimate[code], class_colour(tree.schema, code)) for code in sorted(shown)]
    if len(shown) < len(estimate):
        lines.append((f"{len(estimate) - len(shown):,} others", estimate[likeliest[len(shown) :]].sum(), "gray"))
    cells = (
        cell for name, p, colour in lines for cell in (tag("span", name, title=name), share_bar(round(p, 9), colour))
    )
    return tag("div", headline, tag("div", *cells, kind="chances"), kind="verdict")


def reason_html(decision_path: DecisionPath) -> Markup:
    """A line for each column asked about, however often; then where the answer comes from."""
    tree, node = decision_path.tree, decision_path.last_whole
    steps = [tag("li", *_step(decision_path, condition)) for condition in path_conditions(tree, node)]
    ending = _blend(decision_path) if len(decision_path.ends) > 1 else [tag("p", _ending(decision_path))]
    if tree.is_balanced:
        ending.append(tag("p", "The probabilities weigh each class equally, so a rare class's rows count for more."))
    return tag("div", tag("h3", "Why"), tag("ul", *steps), *ending, kind="reason")


def _step(decision_path: DecisionPath, condition: Condition) -> list[str]:
    schema, value = decision_path.tree.schema, float(decision_path.case[condition.feature])
    column, way = schema.features[condition.feature], answer_text(condition, schema, CATEGORIES_NAMED)
    fact = tag("b", f"{column.name} is {_value(column, value)}")
    if math.isnan(value) and condition.saw_missing:
        return [fact, f", so it goes as such rows did in training: {way}"]
    if math.isnan(value) or (column.is_categorical and value not in condition.categories):
        usual = "the way of missing values" if condition.saw_missing else "the way that most rows went"
        return [fact, f", which no training row here had, so it goes {usual}: {way}"]
    if column.is_categorical:
        return [fact] if way == _value(column, value) else [fact, f" (the branch for {way})"]
    return [fact, f", which is {way.removesuffix(' or missing')}"]


def _value(column: Column, value: float) -> str:
    return "unknown" if math.isnan(value) else value_text(column, value)


def _ending(decision_path: DecisionPath) -> str:
    tree, node = decision_path.tree, int(decision_path.ends[0])
    if not tree.is_leaf[node]:
        column, value = tree.column(node), decision_path.case[tree.splits.feature[node]]
        stop = f"The next question has no branch for {column.name} being {_value(column, value)}, so the case stops. "
        return stop + _evidence(tree, node)
    return "This tree is one leaf, so every case gets the same answer. " * (node == ROOT) + _evidence(tree, node)


def _evidence(tree: Tree, node: int) -> str:
    rows, answer = counted(tree.n_rows[node], "training row"), prediction_text(tree, node)
    if tree.schema.is_regression:
        return f"That is the mean of the {rows} here, give or take {rounded(tree.standard_deviation(node))}."
    agreeing = counted(tree.counts[node, int(tree.prediction[node])], "is", "are")
    return f"Of the {rows} here, {agreeing} “{answer}”."


def _blend(decision_path: DecisionPath) -> list[Markup]:
    tree, top = decision_path.tree, decision_path.last_whole
    asked = [
        tree.splits.feature[node]
        for node in decision_path.nodes
        if tree.splits.missing[node] == FRACTIONAL and not tree.is_leaf[node]
    ]
    names = list(
        dict.fromkeys(
            tree.schema.features[feature].name for feature in asked if math.isnan(decision_path.case[feature])
        )
    )
    unknown = tag("b", f"{listed(names, 'and', CATEGORIES_NAMED)} {'are' if len(names) > 1 else 'is'} unknown")
    settled = set(path_conditions(tree, top))

    def end(node: int, share: float) -> Markup:
        conditions = [condition for condition in path_conditions(tree, node) if condition not in settled]
        way = conditions_text(conditions, tree.schema, CATEGORIES_NAMED)
        return tag("li", f"{percent(share)}: {way}, giving ", tag("b", _answer(tree, tree.estimate[node])))

    ends = [
        end(node, share)
        for node, share in zip(decision_path.ends[:ENDS_SHOWN].tolist(), decision_path.shares, strict=False)
    ]
    if rest := len(decision_path.ends) - len(ends):
        ends.append(tag("li", f"{percent(decision_path.shares[-rest:].sum())}: {counted(rest, 'other way')}"))
    blended = ", so each branch is followed, and counts by its share of the training rows:"
    return [tag("p", unknown, blended), tag("ul", *ends)]


def _answer(tree: Tree, estimate: np.ndarray) -> str:
    answer = outcome_text(tree, tree.decide(estimate[None])[0])
    return answer if tree.schema.is_regression else f"{answer} ({percent(estimate.max())})"


def counterfactual_html(decision_path: DecisionPath, counterfactual: Counterfactual) -> Markup:
    tree = decision_path.tree
    changes = [part for change in counterfactual.changes for part in (" and ", *_change(decision_path, change))][1:]
    direction = ""
    if tree.schema.is_regression:
        direction = "higher: " if counterfactual.estimate[0] > decision_path.estimate[0] else "lower: "
    answer = tag("b", _answer(tree, counterfactual.estimate))
    return tag("p", "With ", *changes, f", it would be {direction}", answer, ".", kind="suggestion")


def lacking_text(decision_path: DecisionPath, found: Counterfactuals) -> str:
    """Why there are not more suggestions, if that needs saying."""
    if not found.is_complete:
        return "With so much unknown there are too many ways to try them all. Fill in more values to see others."
    if not found.found:
        return "None: this tree gives the same answer whatever the values."
    if decision_path.tree.schema.is_regression and len(found.found) == 1:
        return f"No change makes it {'lower' if found.found[0].estimate[0] > decision_path.estimate[0] else 'higher'}."
    return ""


def _change(decision_path: DecisionPath, change: Change) -> list[str]:
    schema = decision_path.tree.schema
    column, value = schema.features[change.feature], change.value
    if math.isnan(value):
        return [tag("b", f"{column.name} unknown")]
    if not column.is_categorical:
        condition = condition_text(change.alike, schema).replace(f"{column.name} is known", f"{column.name} known")
        return [tag("b", condition), f" (say {_value(column, value)})"]
    others = [column.categories[code] for code in change.alike.categories if code != value]
    alternatives = f" (or {listed(others, most=CATEGORIES_NAMED - 1)})" * bool(others)
    return [tag("b", f"{column.name} = {_value(column, value)}"), alternatives]


def truth_text(decision_path: DecisionPath, part: Subset, index: int) -> str:
    """What a row of the table really is."""
    schema, actual = decision_path.tree.schema, part.data.y[index]
    if schema.is_regression:
        return f"A {part.role} row; its actual value is {exact(float(actual))}."
    mark = "✓ right" if actual == decision_path.prediction else "✗ wrong"
    return f"A {part.role} row, really {class_name(schema, int(actual))}: {mark}"
