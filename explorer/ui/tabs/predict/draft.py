"""The case in a visitor's form, and the row that it came from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
import streamlit as st

from explorer.builder.progress import Progress
from explorer.data.matching import match
from explorer.explain.feature_statistics import FeatureStatistics, feature_statistics
from explorer.pipeline.single_case import Case, Value
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.tree.dataset import Column
from explorer.ui.cache import Cache
from explorer.ui.workspace import Workspace

T = TypeVar("T")


@dataclass
class Draft:
    tables: tuple[object, ...]  # what it is a case of; other tables get a new draft
    case: Case = field(default_factory=Case)
    row: int | None = None  # the position in its table of the row that filled it
    is_changed: bool = False  # since that row filled it
    in_test_file: bool = False
    added: list[str] = field(default_factory=list)  # columns that the visitor brought into the form

    def set(self, column: Column, value: Value) -> None:
        self.case, self.is_changed = self.case.changed(column, value), True

    def take(self, row: int | None) -> None:
        self.row, self.is_changed = row, False

    def clear(self) -> None:
        self.case, self.row = Case(), None

    def source(self, train_test: TrainTestSplit) -> Subset:
        """A part of the table whose rows fill the form."""
        return train_test.test if self.in_test_file and train_test.test else train_test.train

    def place(self, train_test: TrainTestSplit) -> tuple[Subset, int] | None:
        """The row's part and its index there; None for a row in neither, such as one without a target."""
        for subset in train_test.subsets:
            if subset.table is self.source(train_test).table and len(
                found := np.flatnonzero(subset.table_rows == self.row)
            ):
                return subset, int(found[0])
        return None

    def fill(self, workspace: Workspace, train_test: TrainTestSplit, row: int) -> None:
        schema, table = workspace.tree.schema, self.source(train_test).table
        if place := self.place(train_test):
            x = place[0].data.X[place[1]]
        else:
            key = ("every row", self.in_test_file)
            x = workspace.cached(key, lambda: match(table, schema, workspace.model.formats).X)[row]
        self.case = Case.of(schema, x, {column.name: column.text[row].as_py() for column in table.columns})


def draft_of(workspace: Workspace) -> Draft:
    """At first it holds a row that the tree never saw, if there is one. A row follows changes to the recipe."""
    job, train_test, choices = workspace.job, workspace.train_test, workspace.state.choices
    tables = (workspace.model.source_digest, job.recipe.reading, job.test, train_test is None)
    draft = choices.get("case")
    if not draft or draft.tables != tables:
        first = int(train_test.subsets[-1].table_rows[0]) if train_test else None
        draft = choices["case"] = Draft(tables, row=first, in_test_file=bool(job.test))
    if train_test and draft.row is not None and not draft.is_changed:
        draft.fill(workspace, train_test, draft.row)
    return draft


def privately(workspace: Workspace, name: str, key: Hashable, label: str, compute: Callable[[Progress], T]) -> T:
    """As `Workspace.slow`, for what follows from a visitor's case: a sample's cache is shared with other visitors."""
    cache = st.session_state.setdefault(f"last_{name}", Cache(1))
    return workspace.slow((workspace.grown, key), label, compute, cache)


def statistics(workspace: Workspace, feature: int) -> FeatureStatistics:
    habits: dict[int, FeatureStatistics] = workspace.cached(
        "habits", dict
    )  # one entry, or many columns would crowd out all else
    if feature not in habits:
        train = workspace.train_test.train.data if workspace.train_test else None
        habits[feature] = feature_statistics(workspace.model.grown, train, feature)
    return habits[feature]
