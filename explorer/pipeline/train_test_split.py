"""Which rows of a table a tree is trained on, and which are held out to test it."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.data.categories import Categories
from explorer.data.match_new_file import match_labelled
from explorer.data.table import Table
from explorer.data.table_to_dataset import Prepared, prepare
from explorer.errors import InputError
from explorer.evaluate.diagnostics import has_same_rows, leakage_warnings, repeat_warning
from explorer.pipeline.recipe import Recipe
from explorer.text.amounts import held_out_rows_text, test_rows_text, training_rows_text
from explorer.text.labels import Labelled
from explorer.text.messages import Message, Text
from explorer.tree.arrays import Bools, Ints
from explorer.tree.dataset import Column, Dataset, Schema

REGRESSION_STRATA = 10
MAX_SEED = 2**32 - 1


class Role(Labelled):
    """What a subset of the rows is for."""

    TRAINING = "training", Message("training")
    HELD_OUT = "held-out", Message("held-out")
    TEST = "test", Message("test")  # a second file

    def rows_text(self, n: float) -> Message:
        """Word a number of such rows: `250 held-out rows`."""
        amounts = {Role.TRAINING: training_rows_text, Role.HELD_OUT: held_out_rows_text, Role.TEST: test_rows_text}
        return amounts[self](n)


@dataclass(frozen=True, eq=False)
class Subset:
    """Some rows, as numbers for the engine and as typed for the reader."""

    role: Role
    data: Dataset
    table: Table
    table_rows: Ints  # (n_rows,) each row's position in `table`

    @property
    def rows_text(self) -> Message:
        return self.role.rows_text(len(self.data))


@dataclass(frozen=True, eq=False)
class TrainTestSplit:
    prepared: Prepared
    train: Subset
    test: Subset | None  # in the training rows' codes
    warnings: tuple[Text, ...]
    test_warnings: tuple[Text, ...] = ()  # about a second file
    repeats: Text | None = None  # the one among them that says that it repeats training rows

    @property
    def subsets(self) -> list[Subset]:
        return [self.train, self.test] if self.test else [self.train]

    def tested_on(self, table: Table) -> "TrainTestSplit":
        """Return this split with a second file in the place of the held-out rows."""
        data, rows, warnings = match_labelled(table, self.train.data.schema, self.prepared.formats)
        train, whole = self.train.data, self.prepared.dataset
        is_same_table = len(data) == len(whole) and has_same_rows(data, whole.recoded(train.schema))
        repeats = repeat_warning(train, data, is_same_table)
        warnings = (repeats, *warnings) if repeats else warnings
        return replace(self, test=Subset(Role.TEST, data, table, rows), test_warnings=warnings, repeats=repeats)


def split_train_test(table: Table, recipe: Recipe) -> TrainTestSplit:
    """Turn the recipe's columns of a table into numbers, and hold out its share of the rows."""
    prepared = prepare(table, recipe.selection, recipe.can_regress)
    data, rows = prepared.dataset, prepared.table_rows
    warnings: tuple[Text, ...] = (*prepared.warnings, *leakage_warnings(data))
    held = held_out(data, recipe.holdout, recipe.seed)
    if not held.any():
        return TrainTestSplit(prepared, Subset(Role.TRAINING, data, table, rows), None, warnings)
    train = _renumbered(data.take(np.flatnonzero(~held)), table)
    test = data.take(np.flatnonzero(held)).recoded(train.schema)
    return TrainTestSplit(
        prepared,
        Subset(Role.TRAINING, train, table, rows[~held]),
        Subset(Role.HELD_OUT, test, table, rows[held]),
        warnings,
    )


def _renumbered(data: Dataset, table: Table) -> Dataset:
    """Keep only the categories that occur, in the order that the file declares or else in that of these rows."""

    def ordered(met: Column, whole: Column) -> Column:
        values, occur = table.column(met.name).values, set(met.categories)
        is_declared = isinstance(values, Categories) and values.is_declared
        return replace(met, categories=tuple(filter(occur.__contains__, whole.categories))) if is_declared else met

    found = data.renumbered()
    met, whole = found.schema, data.schema
    schema = Schema(tuple(map(ordered, met.features, whole.features)), ordered(met.target, whole.target))
    return found if schema == met else data.recoded(schema)


def held_out(data: Dataset, share: float, seed: int) -> Bools:
    """Mark the rows to hold out, (n_rows,): a random `share` of each class, or of each decile of a numeric target.

    Each class's first row stays in training, so the tree knows every class, in the file's order.
    """
    if not 0 <= share < 1:
        raise InputError(
            Message(
                "The held-out share must be at least 0 and below 1, such as 0.25, but it is {share}.",
                share=f"{share:g}",
            )
        )
    if not 0 <= seed <= MAX_SEED:
        raise InputError(
            Message(
                "The seed must be a whole number from 0 to {most}, but it is {seed}.", most=f"{MAX_SEED:,}", seed=seed
            )
        )
    held = np.zeros(len(data), np.bool_)
    if share == 0:
        return held
    strata = data.y.astype(np.intp) if not data.schema.is_regression else _rank_strata(data)
    # RandomState, unlike Generator, promises the same numbers in every numpy version; links rely on that.
    draw = np.random.RandomState(seed).random_sample(len(data))
    _, firsts, sizes = np.unique(strata, return_index=True, return_counts=True)
    draw[firsts] = np.inf
    quotas = np.minimum(np.diff(np.floor(np.cumsum(sizes) * share + 0.5), prepend=0), sizes - 1)
    place_in_stratum = np.arange(len(data)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    held[np.lexsort((draw, strata))] = place_in_stratum < np.repeat(quotas, sizes)
    return held


def _rank_strata(data: Dataset) -> np.ndarray:
    n_strata = min(REGRESSION_STRATA, max(1, len(data) // REGRESSION_STRATA))
    return np.argsort(np.argsort(data.y, kind="stable")) * n_strata // len(data)
