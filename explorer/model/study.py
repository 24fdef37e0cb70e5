"""A table made ready for a tree: its training rows and its held-out rows."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.cautions import leakage_warnings
from explorer.analysis.holdout import held_out
from explorer.data.matching import match_labelled
from explorer.data.prepare import Prepared, prepare
from explorer.data.table import Table
from explorer.model.recipe import Recipe
from explorer.tree.arrays import Ints
from explorer.tree.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Part:
    """Some rows, as numbers for the engine and as typed for the reader."""

    name: str  # "training", "held-out" or "test"
    data: Dataset
    table: Table
    table_rows: Ints  # (n_rows,) each row's position in `table`


@dataclass(frozen=True, eq=False)
class Study:
    prepared: Prepared
    train: Part
    test: Part | None  # in the training rows' codes
    warnings: tuple[str, ...]
    test_warnings: tuple[str, ...] = ()  # about a second file

    @property
    def parts(self) -> list[Part]:
        return [self.train, self.test] if self.test else [self.train]

    def tested_on(self, table: Table) -> "Study":
        """With a second file in the place of the held-out rows."""
        data, rows, warnings = match_labelled(table, self.train.data.schema, self.prepared.formats)
        return replace(self, test=Part("test", data, table, rows), test_warnings=warnings)


def make_study(table: Table, recipe: Recipe) -> Study:
    prepared = prepare(table, recipe.selection)
    data, rows = prepared.dataset, prepared.table_rows
    warnings = (*prepared.warnings, *leakage_warnings(data))
    held = held_out(data, recipe.holdout, recipe.seed)
    if not held.any():
        return Study(prepared, Part("training", data, table, rows), None, warnings)
    train = data.take(np.flatnonzero(~held)).renumbered()
    test = data.take(np.flatnonzero(held)).recoded(train.schema)
    return Study(
        prepared, Part("training", train, table, rows[~held]), Part("held-out", test, table, rows[held]), warnings
    )
