"""What the user is told about the target: rows that lack it, and classes that are too few, rare or lopsided."""

import re
from collections.abc import Iterator

import numpy as np

from explorer.data.cells import quoted
from explorer.data.numbers import is_number
from explorer.text.amounts import rows_text
from explorer.text.lists import all_of
from explorer.text.messages import Message, PluralMessage
from explorer.text.numbers import percent
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Dataset
from explorer.tree.weights import are_counts

RARE_ROWS, RARE_SHARE = 5, 0.02  # a very rare class has fewer rows than both
HEAVY_SHARE = 0.9
FEW_NUMBERS = 5  # so many classes may well have a row each


def missing_target_warnings(target: str, n_dropped: int) -> Iterator[Message]:
    """Yield a warning if any rows were dropped for having no target."""
    if n_dropped:
        yield PluralMessage(
            "{n} row without a value for the target {target} is left out.",
            "{n} rows without a value for the target {target} are left out.",
            n_dropped,
            target=quoted(target),
        )


def target_warnings(dataset: Dataset, are_amounts: bool = False) -> Iterator[Message]:
    """Yield a warning for each way in which this target gives a tree little to learn.

    `are_amounts` says that its values would be predicted by regression, if the criterion could.
    """
    target, name = dataset.schema.target, quoted(dataset.schema.target.name)
    is_constant = (dataset.y == dataset.y[0]).all()
    if len(dataset) == 1:
        yield Message("There is only one row, so there is nothing to split: the tree is a single leaf.")
    elif is_constant and target.is_categorical:
        yield Message(
            "{target} has only one class, {label}, so there is nothing to tell apart: the tree is a single leaf.",
            target=name,
            label=quoted(target.categories[0]),
        )
    elif is_constant:
        yield Message(
            "{target} has only one value, so there is nothing to tell apart: the tree is a single leaf.", target=name
        )
    elif target.is_categorical and are_amounts:
        yield Message(
            "{target} holds amounts, but this algorithm only predicts classes, so each amount is a class of its own "
            "and accuracy says little. CART can predict them as numbers.",
            target=name,
        )
    elif target.is_categorical:
        yield from _class_warnings(name, target.categories, *_class_sizes(dataset))


def _class_sizes(dataset: Dataset) -> tuple[Floats, Floats]:
    """Return each class's cases, which are its rows unless a column counts them, and its share of the weight."""
    label, weight = dataset.y.astype(np.intp), dataset.weight
    cases = np.bincount(label, weight if weight is not None and are_counts(weight) else None)
    return cases.astype(np.float64), np.bincount(label, weight) / dataset.total_weight


def _class_warnings(name: Message, classes: tuple[str, ...], counts: Floats, shares: Floats) -> Iterator[Message]:
    n_rows = int(counts.sum())
    rare = np.flatnonzero((counts < RARE_ROWS) & (counts < RARE_SHARE * n_rows))
    if len(classes) > max(FEW_NUMBERS, 0.75 * n_rows) and all(map(is_number, classes)):
        yield Message(
            "Each number in {target} is a class of its own, and few of them repeat. "
            "If they are amounts, switch to regression.",
            target=name,
        )
    elif len(classes) > max(10, n_rows / 2):
        yield PluralMessage(
            "{target} has {n} class in {rows}: too few of each. Is it the right target?",
            "{target} has {n} classes in {rows}: too few of each. Is it the right target?",
            len(classes),
            target=name,
            rows=rows_text(n_rows),
        )
    elif len(rare):
        examples = [
            PluralMessage("{label} ({n} row)", "{label} ({n} rows)", counts[code], label=quoted(classes[code]))
            for code in rare
        ]
        yield Message(
            "Very rare in {target}: {classes}. A tree cannot learn a class from so few rows; check for typing slips.",
            target=name,
            classes=all_of(examples, most=3),
        )
    if (share := shares.max()) >= HEAVY_SHARE:
        yield Message(
            "{share} of the rows are {label}, so always guessing that is right {share} of the time. "
            "Judge the tree by the other classes, or weigh the classes equally.",
            share=percent(share),
            label=quoted(classes[shares.argmax()]),
        )
    spellings: dict[float, str] = {}
    for label in filter(re.compile(r"-?[0-9]+(\.[0-9]*)?").fullmatch, classes):
        if (other := spellings.setdefault(float(label), label)) != label:
            yield Message(
                "In {target}, {first} and {second} are different classes, as they are typed.",
                target=name,
                first=quoted(other),
                second=quoted(label),
            )
            break
