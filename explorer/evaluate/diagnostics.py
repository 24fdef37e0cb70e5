"""Signs that a convincing tree is not to be trusted."""

import math

import numpy as np
from numpy.typing import NDArray

from explorer.builder.algorithms import algorithm_for
from explorer.builder.error_costs import row_losses
from explorer.builder.settings import Settings
from explorer.builder.specification import Specification
from explorer.builder.training_set import LIGHTEST_LEAF
from explorer.evaluate.cv_metrics import MEAN_COST, Metric, plain_metric
from explorer.interruption import checkpoint
from explorer.text.amounts import held_out_rows_text, test_rows_text, training_rows_text
from explorer.text.conditions import value_text
from explorer.text.lists import any_of, in_quotes, sentences
from explorer.text.messages import Message, Note, PluralMessage, Text
from explorer.text.numbers import count, rounded
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Column, Dataset
from explorer.tree.provenance import Proof
from explorer.tree.tree import Tree
from explorer.tree.weights import are_counts

LARGE_TABLE = 200  # rows; on fewer, one column may well decide the class honestly
ROWS_SAMPLED = 2000
LEAK_LOSS = 0.04  # a leaking column leaves under this share of the loss of guessing
LEAST_DISAGREEMENTS = 10  # a target that hardly varies says nothing about leakage
CHANCE_DEVIATIONS = 3  # repeated rows up to this far above their expected number are put down to chance
FAR_FROM_ONE = 2  # a mean weight so many times more or less


def leakage_warnings(data: Dataset) -> list[Message]:
    """Name the columns that alone all but give the target away.

    Sorted by such a column, nearly every row has its neighbour's target; in a random order they disagree often.
    """
    if len(data) < LARGE_TABLE:
        return []
    sample = data.take(np.random.RandomState(0).permutation(len(data))[:ROWS_SAMPLED])

    def disagreement(y: np.ndarray) -> float:
        checkpoint()
        return float(row_losses(data.schema, y[1:], y[:-1]).sum())

    if np.count_nonzero(np.diff(sample.y)) < LEAST_DISAGREEMENTS:
        return []
    by_chance = disagreement(sample.y)
    names = [
        in_quotes(column.name)
        for column, values in zip(data.schema.features, sample.X.T, strict=True)
        if disagreement(sample.y[np.argsort(values, kind="stable")]) < LEAK_LOSS * by_chance
    ]
    if not names:
        return []
    return [
        Message(
            "Possible leakage: {columns} alone predicts '{target}' almost perfectly. "
            "If it is only known once the answer is, leave it out.",
            columns=any_of(names, most=3),
            target=data.schema.target.name,
        )
    ]


def repeat_warning(train: Dataset, test: Dataset, is_same_table: bool = False) -> Text | None:
    """Count the test rows that equal a training row, target and all, if chance does not explain them.

    With few different rows, as on the Titanic, most new rows repeat an old one. Chance is therefore measured: a new row
    is as likely to have a twin in training as a training row is to have one among the others.
    """
    distinct, copies = np.unique(_fingerprints(train, test), return_counts=True)
    n_repeats = int(np.isin(_fingerprints(test, train), distinct).sum())
    chance = copies[copies > 1].sum() / len(train)
    expected = chance * len(test)
    # The last factor is for the error in `chance` itself, whose twins come in pairs.
    deviation = math.sqrt(expected * (1 - chance) * (1 + 2 * len(test) / len(train)))
    if not is_same_table and n_repeats <= expected + CHANCE_DEVIATIONS * deviation:
        return None
    repeats = PluralMessage(
        "{n} of the {rows} repeats a training row.",
        "{n} of the {rows} repeat a training row.",
        n_repeats,
        rows=test_rows_text(len(test)),
    )
    cause: Message | None
    if is_same_table:
        cause = Message("This is the table that the tree was grown on.")
    else:
        cause = Message("Chance explains about {some}.", some=f"{expected:,.0f}") if expected >= 1 else None
    return sentences(repeats, cause, Message("Rows that the tree has seen flatter its scores: test on new ones."))


def has_same_rows(first: Dataset, second: Dataset) -> bool:
    """Return whether two datasets in the same codes hold the same rows as often, in any order."""
    return len(first) == len(second) and np.array_equal(
        np.sort(_fingerprints(first, second)), np.sort(_fingerprints(second, first))
    )


def _fingerprints(data: Dataset, other: Dataset) -> NDArray[np.uint64]:
    """(n_rows,) a 64-bit hash of each row, mixed as in SplitMix64. Missing values are all alike.

    Two tables of counts differ in nothing but their weights, so these count if the `other` rows have some too.
    """
    weights = [] if data.weight is None or other.weight is None else [data.weight]
    hashes = np.zeros(len(data), np.uint64)
    for values in (*data.X.T, data.y.astype(np.float64), *weights):
        checkpoint()
        hashes += np.where(np.isnan(values), np.nan, values + 0.0).view(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            hashes = (hashes ^ (hashes >> np.uint64(shift))) * np.uint64(factor)
    return hashes


def extrapolation_note(column: Column, value: float, trained_on: Floats, margin: float) -> Message | None:
    """Say so if a number or a date lies more than `margin` outside the column's training values."""
    known = trained_on[np.isfinite(trained_on)]
    if not len(known) or not (value < known.min() - margin or value > known.max() + margin):
        return None
    return Message(
        "{column} is {value}, far outside the training rows' {low} to {high}. The tree treats it like {nearest}.",
        column=column.name,
        value=value_text(column, value),
        low=value_text(column, known.min()),
        high=value_text(column, known.max()),
        nearest=value_text(column, np.clip(value, known.min(), known.max())),
    )


def stopped_search_warnings(tree: Tree) -> list[Message]:
    warning = Message(
        "The search was stopped before its end. This is the best tree that it had found, and it is not proved "
        "optimal. For a proof, allow more time, or use fewer rows or columns or a lower depth."
    )
    return [warning] if tree.provenance.proof is Proof.STOPPED else []


def tiny_value_warnings(data: Dataset, settings: Settings) -> list[Message]:
    """Name the columns whose values lie too close together for the algorithm to cut."""
    algorithm = algorithm_for(settings.criterion, data.schema)
    if not algorithm.thresholds.min_distance:
        return []
    return [
        Message(
            "{algorithm} only cuts between values that are more than {distance} apart, and no neighbouring values of "
            "'{column}' are. Multiply that column by a large number, or choose another criterion.",
            algorithm=algorithm.title,
            distance=np.format_float_positional(algorithm.thresholds.min_distance),
            column=column.name,
        )
        for column, values in zip(data.schema.features, data.X.T, strict=True)
        if not column.is_categorical and algorithm.thresholds.too_close(np.unique(values[~np.isnan(values)]))
    ]


def weight_scale_warnings(data: Dataset, specification: Specification, is_table_of_counts: bool) -> list[Text]:
    """Say so if the rows' weights are far from 1, where a setting takes a weight for a number of cases."""
    if data.weight is None:
        return []
    mean, settings = data.total_weight / len(data), specification.settings
    remedy = Message("If they are survey weights, divide them by their mean.")
    if data.weight.min() < LIGHTEST_LEAF and mean < 1 / FAR_FROM_ONE:
        cause = Message("Some rows weigh less than {least}, too little to be split.", least=f"{LIGHTEST_LEAF:f}")
        return [sentences(cause, remedy)]
    if not is_table_of_counts and are_counts(data.weight) and data.weight.min() > FAR_FROM_ONE:  # no case is single
        cause = Message(
            "Each row counts as {mean} cases on average, so intervals are very narrow, and leaves may hold few rows."
        )
        return [sentences(cause.filled(mean=count(round(mean))), remedy)]
    has_limit = (settings.min_leaf or algorithm_for(settings.criterion, data.schema).default_min_leaf) > 1
    if 1 / FAR_FROM_ONE <= mean <= FAR_FROM_ONE or not (has_limit or specification.pruning.pruner.prune):
        return []
    if has_limit:
        cause = Message("A row weighs {mean} on average, and the minimum leaf size counts weight, not rows.")
    else:
        cause = Message("A row weighs {mean} on average, and this pruning takes each unit of weight for a case.")
    warning = sentences(cause.filled(mean=rounded(mean)), remedy)
    return [Note(warning) if are_counts(data.weight) else warning]


def is_no_better(tree: Tree, loss: float, guessing: float) -> bool:
    """Weighted classes give up accuracy on purpose, so such a tree is not held to this."""
    return bool(loss >= guessing * (1 - 1e-10) > 0) and not tree.is_balanced


def guessing_warnings(tree: Tree, train: Dataset, test: Dataset | None, metric: Metric | None = None) -> list[Message]:
    """Say so if by this metric the tree does no better than a constant answer, on held-out rows if there are any."""
    data, metric = test or train, metric or (plain_metric(tree.schema) if tree.error_costs is None else MEAN_COST)
    loss, guessing = metric.loss(tree, data), metric.of_guessing(tree, data)
    if not is_no_better(tree, loss, guessing):
        return []
    return [
        Message(
            "This tree is no better than always guessing: on {rows} its {metric} is {score} against {baseline}. "
            "Try another alpha, or other columns.",
            rows=(held_out_rows_text if test else training_rows_text)(len(data)),
            metric=metric.term.name,
            score=metric.text(loss),
            baseline=metric.text(guessing),
        )
    ]
