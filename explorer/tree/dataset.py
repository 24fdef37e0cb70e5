"""A table as the engine sees it: numbers only, with a schema that says what they stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from explorer.tree.arrays import Floats, Ints

Kind = Literal["numeric", "date", "categorical"]
Task = Literal["classification", "regression"]
Comparison = Literal["<=", "float32 <=", "float32 <"]

UNSEEN = -1  # the code of a category or class that the schema does not list
SECONDS_PER_DAY = 86_400
LARGEST_TARGET = 1e150  # beyond it, sums of squared errors overflow


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind = "numeric"
    categories: tuple[str, ...] = ()  # in order of first appearance, unless `is_ordered`; a code is an index here
    has_time: bool = False  # a date column in which some value is not at midnight
    # `name` and `categories` are what a reader is shown. These hold the file's own words, where they differ.
    renamed_from: str | None = None
    relabelled_from: tuple[str, ...] = ()  # one for each category
    is_ordered: bool = False  # `categories` run from lowest to highest, and a split cuts them like their ranks
    # With plain thresholds, whole numbers and days are worded as `≤ 13` and `≥ 14`. The rows are the same either way.
    is_whole: bool = field(default=False, compare=False)
    # How another library compares its numbers. The thresholds already allow for that, so it only decides their wording.
    comparison: Comparison | None = field(default=None, compare=False)
    centre: float | None = field(default=None, compare=False)  # likewise: the number that a scaler turned into 0

    @property
    def name_in_file(self) -> str:
        return self.name if self.renamed_from is None else self.renamed_from

    @property
    def categories_in_file(self) -> tuple[str, ...]:
        return self.relabelled_from or self.categories

    @property
    def is_categorical(self) -> bool:
        return self.kind == "categorical"

    @property
    def is_nominal(self) -> bool:
        """Whether it has categories that may be grouped in any way."""
        return self.is_categorical and not self.is_ordered

    @property
    def in_file(self) -> "Column":
        """The same column in the file's own words."""
        return replace(
            self, name=self.name_in_file, categories=self.categories_in_file, renamed_from=None, relabelled_from=()
        )

    def with_only(self, codes: Sequence[int]) -> "Column":
        """With these of its categories, in this order."""
        old = tuple(self.relabelled_from[code] for code in codes) if self.relabelled_from else ()
        return replace(self, categories=tuple(self.categories[code] for code in codes), relabelled_from=old)


@dataclass(frozen=True)
class Schema:
    features: tuple[Column, ...]
    target: Column  # categorical for classification, numeric for regression

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.categories

    @cached_property
    def class_ranks(self) -> dict[int, int]:
        """Each class code's place among the sorted labels, which no reordering of the rows or relabelling changes."""
        labels = self.target.categories_in_file
        return {code: rank for rank, code in enumerate(sorted(range(len(labels)), key=labels.__getitem__))}

    @property
    def in_file(self) -> "Schema":
        """The same columns in the file's own words."""
        return Schema(tuple(column.in_file for column in self.features), self.target.in_file)

    @property
    def is_regression(self) -> bool:
        return not self.target.is_categorical

    @property
    def task(self) -> Task:
        return "regression" if self.is_regression else "classification"

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.features]


@dataclass(frozen=True, eq=False)
class Rows:
    """Some rows of a dataset, each with the part of it that is present."""

    index: Ints  # (n,)
    share: Floats  # (n,) 1 unless a missing value divided the row among branches

    @classmethod
    def whole(cls, n_rows: int) -> "Rows":
        return cls(np.arange(n_rows), np.ones(n_rows))


@dataclass(frozen=True, eq=False)
class Dataset:
    schema: Schema
    # (n_rows, n_features) a number, a date's seconds since 1970, or a category's code; NaN where missing
    X: Floats
    y: Floats | Ints  # (n_rows,) the target's number, or its class code; never missing
    weight: Floats | None = None  # (n_rows,) above 0; None if every row weighs 1. The builder counts by it

    def __len__(self) -> int:
        return len(self.y)

    @property
    def total_weight(self) -> float:
        return len(self) if self.weight is None else float(self.weight.sum())

    @property
    def row_weights(self) -> Floats:
        """(n_rows,) `weight`, or else ones."""
        return np.ones(len(self)) if self.weight is None else self.weight

    def weight_of(self, rows: Rows) -> Floats:
        """Return the weight that each of these rows has where it is, before any weighing of the classes."""
        return rows.share if self.weight is None else rows.share * self.weight[rows.index]

    def take(self, rows: Ints) -> "Dataset":
        """These rows, with the same codes."""
        return Dataset(self.schema, self.X[rows], self.y[rows], None if self.weight is None else self.weight[rows])

    def balancing_weights(self) -> Floats:
        """(n_rows,) factors on the rows' weights that give each class present the same total, and keep their sum."""
        _, label = np.unique(self.y, return_inverse=True)
        sizes = np.bincount(label, self.weight)
        return self.total_weight / (len(sizes) * sizes[label])

    def renumbered(self) -> "Dataset":
        """As if these rows were the whole file: ties are broken by order of first appearance."""
        features = tuple(_as_met(column, self.X[:, j]) for j, column in enumerate(self.schema.features))
        return self.recoded(Schema(features, _as_met(self.schema.target, self.y)))

    def recoded(self, schema: Schema) -> "Dataset":
        """The same rows in the codes of another schema of the same columns."""
        if schema == self.schema:
            return self
        X = self.X.copy()
        for j, (old, new) in enumerate(zip(self.schema.features, schema.features, strict=True)):
            if old.categories_in_file != new.categories_in_file:
                known = ~np.isnan(X[:, j])
                X[known, j] = _translate(X[known, j], old, new)
        y = self.y if schema.is_regression else _translate(self.y, self.schema.target, schema.target)
        return Dataset(schema, X, y, self.weight)


def _as_met(column: Column, values: Floats | Ints) -> Column:
    if not column.is_nominal:
        return column
    codes = values[values >= 0].astype(np.intp)
    first = np.full(len(column.categories), len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    met = np.argsort(first)[: np.count_nonzero(first < len(codes))]
    return column.with_only(met.tolist())


def _translate(codes: Floats | Ints, old: Column, new: Column) -> Ints:
    code_of = {category: code for code, category in enumerate(new.categories_in_file)}
    # The extra last entry is where an index of UNSEEN (-1) lands.
    table = np.array([*(code_of.get(category, UNSEEN) for category in old.categories_in_file), UNSEEN])
    return table[codes.astype(np.intp)]
