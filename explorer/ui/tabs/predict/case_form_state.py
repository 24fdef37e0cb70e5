"""The case in a visitor's form, and the row that it came from."""

from dataclasses import dataclass, field

import numpy as np

from explorer.data.match_new_file import match
from explorer.explain.feature_statistics import FeatureStatistics, feature_statistics
from explorer.pipeline.single_case import Case, Value
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.tree.dataset import Column
from explorer.ui.cache import Scope
from explorer.ui.state import Kept
from explorer.ui.workspace import Workspace


@dataclass
class CaseForm:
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
        """Return a subset of the table whose rows fill the form."""
        return train_test.test if self.in_test_file and train_test.test else train_test.train

    def place(self, train_test: TrainTestSplit) -> tuple[Subset, int] | None:
        """Return the row's subset and its index there, or None for a row in neither, such as one without a target."""
        for subset in train_test.subsets:
            found = np.flatnonzero(subset.table_rows == self.row)
            if subset.table is self.source(train_test).table and len(found):
                return subset, int(found[0])
        return None

    def fill(self, workspace: Workspace, train_test: TrainTestSplit, row: int) -> None:
        schema, table = workspace.tree.schema, self.source(train_test).table
        if place := self.place(train_test):
            x = place[0].data.X[place[1]]
        else:
            key = ("every row", self.in_test_file)
            x = workspace.cached(Scope.TREE, key, lambda _: match(table, schema, workspace.model.formats).X)[row]
        self.case = Case.of(schema, x, {column.name: column.text[row].as_py() for column in table.columns})


@dataclass
class PredictState:
    form: Kept[CaseForm] = field(default_factory=Kept)  # other tables get a new one


def form_of(workspace: Workspace) -> CaseForm:
    """Return the visitor's form. At first it holds a row that the tree never saw, if there is one."""
    job, train_test, kept = workspace.job, workspace.train_test, workspace.state.of(PredictState).form
    tables = (workspace.model.source_digest, job.recipe.reading, job.test, train_test is None)
    if not (form := kept.get(tables)):
        first = int(train_test.subsets[-1].table_rows[0]) if train_test else None
        kept.keep(tables, form := CaseForm(row=first, in_test_file=bool(job.test)))
    if train_test and form.row is not None and not form.is_changed:  # each time, to follow changes to the recipe
        form.fill(workspace, train_test, form.row)
    return form


def statistics_of(workspace: Workspace, feature: int) -> FeatureStatistics:
    # One entry for all the columns, or many of them would crowd out all else.
    known: dict[int, FeatureStatistics] = workspace.cached(Scope.TREE, "feature statistics", lambda _: {})
    if feature not in known:
        train = workspace.train_test.train.data if workspace.train_test else None
        known[feature] = feature_statistics(workspace.model.grown, train, feature)
    return known[feature]
