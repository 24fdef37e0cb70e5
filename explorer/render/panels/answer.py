"""One case's prediction, the reason for it, and what would change it."""

import math

import numpy as np

from explorer.analysis.changes import Change
from explorer.analysis.journey import Journey
from explorer.analysis.what_if import Suggestion, WhatIf
from explorer.model.study import Part
from explorer.render.colours import class_colour
from explorer.render.panels.markup import Markup, tag
from explorer.render.panels.scorecard import share_bar
from explorer.render.phrases import class_name
from explorer.tree import words
from explorer.tree.condition import Condition, path_conditions
from explorer.tree.dataset import Column
from explorer.tree.split import BLEND
from explorer.tree.tree import ROOT, Tree

CLASSES_SHOWN = 4
ENDS_SHOWN = 3
CATEGORIES_NAMED = 3


def verdict_html(journey: Journey) -> Markup:
    tree, estimate = journey.tree, journey.estimate
    answer = tag("b", words.outcome_text(tree, journey.prediction))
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


def reason_html(journey: Journey) -> Markup:
    """A line for each column asked about, however often; then where the answer comes from."""
    tree, node = journey.tree, journey.last_whole
    steps = [tag("li", *_step(journey, condition)) for condition in path_conditions(tree, node)]
    ending = _blend(journey) if len(journey.ends) > 1 else [tag("p", _ending(journey))]
    if tree.is_balanced:
        ending.append(tag("p", "The probabilities weigh each class equally, so a rare class's rows count for more."))
    return tag("div", tag("h3", "Why"), tag("ul", *steps), *ending, kind="reason")


def _step(journey: Journey, condition: Condition) -> list[str]:
    schema, value = journey.tree.schema, float(journey.case[condition.feature])
    column, way = schema.features[condition.feature], words.answer_text(condition, schema, CATEGORIES_NAMED)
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
    return "unknown" if math.isnan(value) else words.value_text(column, value)


def _ending(journey: Journey) -> str:
    tree, node = journey.tree, int(journey.ends[0])
    if not tree.is_leaf[node]:
        column, value = tree.column(node), journey.case[tree.splits.feature[node]]
        stop = f"The next question has no branch for {column.name} being {_value(column, value)}, so the case stops. "
        return stop + _evidence(tree, node)
    return "This tree is one leaf, so every case gets the same answer. " * (node == ROOT) + _evidence(tree, node)


def _evidence(tree: Tree, node: int) -> str:
    rows, answer = words.counted(tree.n_rows[node], "training row"), words.prediction_text(tree, node)
    if tree.schema.is_regression:
        return f"That is the mean of the {rows} here, give or take {words.rounded(tree.spread(node))}."
    agreeing = words.counted(tree.counts[node, int(tree.prediction[node])], "is", "are")
    return f"Of the {rows} here, {agreeing} “{answer}”."


def _blend(journey: Journey) -> list[Markup]:
    tree, top = journey.tree, journey.last_whole
    asked = [
        tree.splits.feature[node]
        for node in journey.nodes
        if tree.splits.missing[node] == BLEND and not tree.is_leaf[node]
    ]
    names = list(
        dict.fromkeys(tree.schema.features[feature].name for feature in asked if math.isnan(journey.case[feature]))
    )
    unknown = tag("b", f"{words.listed(names, 'and', CATEGORIES_NAMED)} {'are' if len(names) > 1 else 'is'} unknown")
    settled = set(path_conditions(tree, top))

    def end(node: int, share: float) -> Markup:
        conditions = [condition for condition in path_conditions(tree, node) if condition not in settled]
        way = words.conditions_text(conditions, tree.schema, CATEGORIES_NAMED)
        return tag("li", f"{words.percent(share)}: {way}, giving ", tag("b", _answer(tree, tree.estimate[node])))

    ends = [end(node, share) for node, share in zip(journey.ends[:ENDS_SHOWN].tolist(), journey.shares, strict=False)]
    if rest := len(journey.ends) - len(ends):
        ends.append(tag("li", f"{words.percent(journey.shares[-rest:].sum())}: {words.counted(rest, 'other way')}"))
    blended = ", so each branch is followed, and counts by its share of the training rows:"
    return [tag("p", unknown, blended), tag("ul", *ends)]


def _answer(tree: Tree, estimate: np.ndarray) -> str:
    answer = words.outcome_text(tree, tree.decide(estimate[None])[0])
    return answer if tree.schema.is_regression else f"{answer} ({words.percent(estimate.max())})"


def suggestion_html(journey: Journey, suggestion: Suggestion) -> Markup:
    tree = journey.tree
    changes = [part for change in suggestion.changes for part in (" and ", *_change(journey, change))][1:]
    direction = ""
    if tree.schema.is_regression:
        direction = "higher: " if suggestion.estimate[0] > journey.estimate[0] else "lower: "
    answer = tag("b", _answer(tree, suggestion.estimate))
    return tag("p", "With ", *changes, f", it would be {direction}", answer, ".", kind="suggestion")


def lacking_text(journey: Journey, found: WhatIf) -> str:
    """Why there are not more suggestions, if that needs saying."""
    if not found.is_complete:
        return "With so much unknown there are too many ways to try them all. Fill in more values to see others."
    if not found.suggestions:
        return "None: this tree gives the same answer whatever the values."
    if journey.tree.schema.is_regression and len(found.suggestions) == 1:
        return f"No change makes it {'lower' if found.suggestions[0].estimate[0] > journey.estimate[0] else 'higher'}."
    return ""


def _change(journey: Journey, change: Change) -> list[str]:
    schema = journey.tree.schema
    column, value = schema.features[change.feature], change.value
    if math.isnan(value):
        return [tag("b", f"{column.name} unknown")]
    if not column.is_categorical:
        condition = words.condition_text(change.alike, schema).replace(
            f"{column.name} is known", f"{column.name} known"
        )
        return [tag("b", condition), f" (say {_value(column, value)})"]
    others = [column.categories[code] for code in change.alike.categories if code != value]
    alternatives = f" (or {words.listed(others, most=CATEGORIES_NAMED - 1)})" * bool(others)
    return [tag("b", f"{column.name} = {_value(column, value)}"), alternatives]


def truth_text(journey: Journey, part: Part, index: int) -> str:
    """What a row of the table really is."""
    schema, actual = journey.tree.schema, part.data.y[index]
    if schema.is_regression:
        return f"A {part.name} row; its actual value is {words.exact(float(actual))}."
    mark = "✓ right" if actual == journey.prediction else "✗ wrong"
    return f"A {part.name} row, really {class_name(schema, int(actual))}: {mark}"
