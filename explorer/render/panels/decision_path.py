"""One case's prediction, and the reason for it."""

import math
from dataclasses import replace

import numpy as np

from explorer.explain.decision_path import DecisionPath
from explorer.pipeline.train_test_split import Role, Subset
from explorer.render.colours import class_colour
from explorer.render.imported import NO_PREDICTION_ALONE
from explorer.render.markup import Markup, tag
from explorer.render.panels.metrics import share_bar
from explorer.text.amounts import weighted_rows_text
from explorer.text.conditions import answer_text, conditions_text, schema_for_value, value_text
from explorer.text.lists import all_of, sentences
from explorer.text.messages import Message, PluralMessage, Text, tr, tr_plural
from explorer.text.nodes import amount_text, class_name, distribution_text, outcome_text, prediction_text
from explorer.text.numbers import exact, percent, rounded
from explorer.text.stored_figures import shows_stored
from explorer.tree.arrays import Floats
from explorer.tree.condition import Condition, path_conditions
from explorer.tree.dataset import Schema
from explorer.tree.provenance import Counted
from explorer.tree.split import FRACTIONAL
from explorer.tree.tree import ROOT, Tree

CLASSES_SHOWN = 4
ENDS_SHOWN = 3
CATEGORIES_NAMED = 3

_ACTUAL_VALUE = {
    Role.TRAINING: Message("A training row; its actual value is {value}."),
    Role.HELD_OUT: Message("A held-out row; its actual value is {value}."),
    Role.GIVEN: Message("A given row; its actual value is {value}."),
    Role.TEST: Message("A test row; its actual value is {value}."),
}
_ACTUAL_CLASS = {
    Role.TRAINING: Message("A training row, really {label}: {mark}"),
    Role.HELD_OUT: Message("A held-out row, really {label}: {mark}"),
    Role.GIVEN: Message("A given row, really {label}: {mark}"),
    Role.TEST: Message("A test row, really {label}: {mark}"),
}


def verdict_html(decision_path: DecisionPath) -> Markup:
    """Return the case's prediction, with the probabilities of the likeliest classes."""
    tree, estimate = decision_path.tree, decision_path.estimate
    label = tag("span", tr("Predicted {target}", target=tree.schema.target.name))
    if tree.is_boosted:
        label = tag("span", tr("This tree adds to the score"))
    answer = tag("b", outcome_text(tree, decision_path.prediction))
    headline = tag("p", label, answer, kind="headline", tabindex="0")  # a long answer scrolls, by keyboard too
    if tree.schema.is_regression:
        return tag("div", headline, kind="verdict")
    likeliest = np.argsort(-estimate, kind="stable")
    n_possible = np.count_nonzero(estimate)
    shown = likeliest if len(estimate) <= CLASSES_SHOWN else likeliest[: min(n_possible, CLASSES_SHOWN - 1)]
    lines = [(tree.schema.classes[code], estimate[code], class_colour(tree.schema, code)) for code in sorted(shown)]
    if len(rest := likeliest[len(shown) :]):
        lines.append((tr_plural("{n} other", "{n} others", len(rest)), estimate[rest].sum(), "gray"))
    cells = (
        cell for name, p, colour in lines for cell in (tag("span", name, title=name), share_bar(round(p, 9), colour))
    )
    return tag("div", headline, tag("div", *cells, kind="probabilities"), kind="verdict")


def reason_html(decision_path: DecisionPath) -> Markup:
    """Return a line for each column asked about, however often, and then where the answer comes from."""
    tree, node = decision_path.tree, decision_path.last_whole
    steps = [tag("li", _step(decision_path, condition)) for condition in path_conditions(tree, node)]
    ending = _divided(decision_path) if len(decision_path.ends) > 1 else [tag("p", _ending(decision_path))]
    if tree.is_balanced:
        ending.append(tag("p", _weighing(tree)))
    if tree.error_costs is not None:
        ending.append(tag("p", _least_cost(tree, decision_path.estimate @ tree.error_costs)))
    return tag("div", tag("h3", tr("Why"), **{"aria-level": "2"}), tag("ul", *steps), *ending, kind="reason")


def _weighing(tree: Tree) -> str:
    if np.allclose(tree.value[ROOT], tree.value[ROOT, 0]):
        return tr("The probabilities weigh each class equally, so a rare class's rows count for more.")
    return tr("The probabilities count each row by the weight of its class.")


def _least_cost(tree: Tree, expected: Floats) -> str:
    costs = (
        Message("{cost} for “{label}”", cost=rounded(expected[code]), label=tree.schema.classes[code])
        for code in np.argsort(expected, kind="stable")[:CATEGORIES_NAMED]
    )
    return tr("The answer is the one of least expected cost: {costs}.", costs=all_of(costs))


def estimate_text(tree: Tree, estimate: Floats) -> str:
    """Word what an estimate predicts: a number, or a class with its probability."""
    outcome = tree.decide(estimate[None])[0]
    answer = outcome_text(tree, outcome)
    return answer if tree.schema.is_regression else f"{answer} ({percent(estimate[int(outcome)])})"


def truth_text(answering: Schema, prediction: float, subset: Subset, index: int) -> str:
    """Say what the target really is in this row of the subset, and whether a predicted class is right."""
    schema, actual = subset.data.schema, subset.data.y[index]
    if answering.is_regression:  # as a booster's tree always is, which is neither right nor wrong
        value = exact(float(actual)) if schema.is_regression else class_name(schema, int(actual))
        return str(_ACTUAL_VALUE[subset.role].filled(value=value))
    mark = tr("✓ right") if actual == prediction else tr("✗ wrong")
    return str(_ACTUAL_CLASS[subset.role].filled(label=class_name(schema, int(actual)), mark=mark))


def _step(decision_path: DecisionPath, condition: Condition) -> Text:
    schema, value = decision_path.tree.schema, float(decision_path.case[condition.feature])
    schema = schema_for_value(schema, condition.feature, value)
    column, way = schema.features[condition.feature], answer_text(condition, schema, CATEGORIES_NAMED)
    fact = tag("b", tr("{column} is {value}", column=column.name, value=value_text(column, value)))
    is_unseen = math.isnan(value) or (column.is_categorical and value not in condition.categories)
    if decision_path.tree.is_imported and math.isnan(value):
        step = Message("{fact}, so it goes the way that the model sends missing values: {way}")
    elif decision_path.tree.is_imported and is_unseen:
        step = Message("{fact}, so it goes the way that the model sends any other category: {way}")
    elif math.isnan(value) and condition.saw_missing:
        # Translators: here and in the next few, {fact} is such as "age is 30" and {way} such as "≤ 45".
        step = Message("{fact}, so it goes as such rows did in training: {way}")
    elif is_unseen and condition.saw_missing:
        step = Message("{fact}, which no training row here had, so it goes the way of missing values: {way}")
    elif is_unseen:
        step = Message("{fact}, which no training row here had, so it goes the way that most rows went: {way}")
    elif not column.is_categorical:
        known_way = answer_text(replace(condition, takes_missing=False), schema)
        return Message("{fact}, which is {way}", fact=fact, way=known_way)
    elif len(condition.categories) > 1 or (condition.takes_missing and condition.saw_missing):
        step = Message("{fact} (the branch for {way})")
    else:
        return fact
    return step.filled(fact=fact, way=way)


def _are_missing(columns: list[str]) -> Message:
    names = all_of(columns, CATEGORIES_NAMED)
    return PluralMessage("{columns} is missing", "{columns} are missing", len(columns), columns=names)


def _ending(decision_path: DecisionPath) -> Text:
    tree, node = decision_path.tree, int(decision_path.ends[0])
    if tree.is_leaf[node]:
        lone = tr("This tree is one leaf, so every case gets the same answer.") if node == ROOT else None
        return sentences(lone, _evidence(tree, node))
    column, value = tree.column(node), decision_path.case[tree.splits.feature[node]]
    stop = tr(
        "The next question has no branch for {column} being {value}, so the case stops.",
        column=column.name,
        value=value_text(column, value),
    )
    return sentences(stop, _evidence(tree, node))


def _imported_evidence(tree: Tree, node: int) -> Text:
    if tree.is_boosted:
        return NO_PREDICTION_ALONE
    if shows_stored(tree):
        facts = Message("The model stores {amount} here: {distribution}.")
        if tree.schema.is_regression:
            facts = Message("The model stores {amount} here.")
    elif tree.is_empty[node]:
        return tr("That is the model's own answer. None of the given rows comes this way.")
    else:
        facts = Message("That is the model's own answer. Of the given rows, this leaf has {amount}: {distribution}.")
    return facts.filled(amount=amount_text(tree, tree.n_rows[node]), distribution=distribution_text(tree, node))


def _evidence(tree: Tree, node: int) -> Text:
    if tree.provenance.counted is not Counted.TRAINING_ROWS or tree.own_estimates is not None:
        return _imported_evidence(tree, node)
    if tree.is_empty[node]:
        lead = tr("No training row comes this way, so the split above answers.")
        return sentences(lead, _evidence(tree, int(tree.parent[node])))
    rows = (Role.TRAINING.rows_text if tree.row_counts is None else weighted_rows_text)(tree.n_rows[node])
    if tree.schema.is_regression:
        return tr(
            "That is the mean of the {rows} here, with a standard deviation of {deviation}.",
            rows=rows,
            deviation=rounded(tree.standard_deviation(node)),
        )
    return tr_plural(
        "Of the {rows} here, {n} is “{label}”.",
        "Of the {rows} here, {n} are “{label}”.",
        tree.counts_at(node)[int(tree.prediction[node])],
        rows=rows,
        label=prediction_text(tree, node),
    )


def _divided(decision_path: DecisionPath) -> list[Markup]:
    """The missing values that divide the case into fractional instances, and where the heaviest of those end."""
    tree, case = decision_path.tree, decision_path.case
    asked = [
        tree.splits.feature[node]
        for node in decision_path.nodes
        if tree.splits.missing[node] == FRACTIONAL and not tree.is_leaf[node]
    ]
    missing = list(dict.fromkeys(tree.schema.names[feature] for feature in asked if math.isnan(case[feature])))
    settled = set(path_conditions(tree, decision_path.last_whole))

    def end(node: int, share: float) -> Message:
        conditions = [condition for condition in path_conditions(tree, node) if condition not in settled]
        return Message(
            "{share}: {conditions}, giving {answer}",
            share=percent(share),
            conditions=conditions_text(conditions, tree.schema, CATEGORIES_NAMED),
            answer=tag("b", estimate_text(tree, tree.estimate_at(node))),
        )

    heaviest = zip(decision_path.ends[:ENDS_SHOWN].tolist(), decision_path.shares, strict=False)
    ends = [end(node, share) for node, share in heaviest]
    if n_others := len(decision_path.ends) - len(ends):
        share = percent(decision_path.shares[-n_others:].sum())
        ends.append(PluralMessage("{share}: {n} other way", "{share}: {n} other ways", n_others, share=share))
    lead = Message(
        "{fact}, so each branch is followed, and counts by its share of the training rows:",
        fact=tag("b", _are_missing(missing)),
    )
    return [tag("p", lead), tag("ul", *(tag("li", end) for end in ends))]
