"""From a table and the user's choice of columns to the Dataset that a tree is grown on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.data.categories import GAP, Categories
from explorer.data.cells import quoted
from explorer.data.column_format import ColumnFormat
from explorer.data.columns import TableColumn
from explorer.data.identifiers import EMPTY, FEW_NAMES, FEWEST_ROWS
from explorer.data.limits import MAX_CLASSES
from explorer.data.numbers import is_number
from explorer.data.options import Selection
from explorer.data.table import Table
from explorer.data.targets import default_task
from explorer.errors import InputError
from explorer.text.numbers import percent
from explorer.text.words import counted, listed
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import SECONDS_PER_DAY, Column, Dataset, Schema, Task

BY_CHOICE = "left out by choice"
RARE_ROWS, RARE_SHARE = 5, 0.02  # a very rare class has fewer rows than both
HEAVY_SHARE = 0.9
LARGEST_TARGET = 1e150  # its square must be a number too


@dataclass(frozen=True, eq=False)
class Prepared:
    dataset: Dataset  # the rows that have a target
    table_rows: Ints  # (len(dataset),) each row's position in the table
    ignored: dict[str, str]  # name -> reason
    formats: tuple[ColumnFormat, ...]  # one for each feature, then the target's
    warnings: tuple[str, ...]


def prepare(table: Table, selection: Selection) -> Prepared:
    if len(table.columns) == 1:
        raise InputError(
            f"The file has only one column, {quoted(table.names[0])}, and a tree needs a target and at least one "
            "more. If there are several, choose the separator."
        )
    name = table.names[-1] if selection.target is None else selection.target
    target = _target(table, table.column(name), selection.task or default_task(table, name))
    rows = np.flatnonzero(
        target.values.codes != GAP if isinstance(target.values, Categories) else np.isfinite(target.values)
    )
    if not len(rows):
        raise InputError(f"The target {quoted(name)} is empty: no row has a value. Choose another target.")
    ignored = ignored_columns(table, selection, name)
    features = [
        table.as_categories(column) if column.feature_kind == "categorical" else column
        for column in table.columns
        if column.name != name and column.name not in ignored
    ]
    if not features:
        reasons = listed([f"{quoted(other)} is {reason}" for other, reason in ignored.items()], "and", most=3)
        raise InputError(f"No column is left to predict {quoted(name)} from: {reasons}. Include at least one.")

    X = np.empty((len(rows), len(features)), order="F")  # filled, and later sorted, column by column
    described = []
    for j, column in enumerate(features):
        feature, X[:, j] = _encoded(column, rows)
        described.append(feature)
    outcome, y = _encoded(target, rows)
    dataset = Dataset(Schema(tuple(described), outcome), X, y.astype(np.intp) if outcome.is_categorical else y)
    warnings = (
        *table.notes,
        *(note for column in (*features, target) for note in column.notes),
        *_left_out_warnings(ignored),
        *_choice_warnings(table, selection, name),
        *dropped_warnings(name, table.n_rows - len(rows)),
        *_never_repeating_warnings(features),
        *_target_warnings(dataset),
    )
    return Prepared(dataset, rows, ignored, tuple(column.format for column in (*features, target)), warnings)


def ignored_columns(table: Table, selection: Selection, target: str) -> dict[str, str]:
    """The columns, besides the target, that are not used, each with the reason."""
    ignore, include = ({table.column(name).name for name in names} for names in (selection.ignore, selection.include))
    reasons = {
        column.name: BY_CHOICE if column.name in ignore else None if column.name in include else column.left_out
        for column in table.columns
    }
    return {name: reason for name, reason in reasons.items() if reason and name != target}


def dropped_warnings(target: str, n_dropped: int) -> Iterator[str]:
    if n_dropped:
        verb = "is" if n_dropped == 1 else "are"
        yield f"{counted(n_dropped, 'row')} without a value for the target {quoted(target)} {verb} left out."


def _target(table: Table, column: TableColumn, task: Task) -> TableColumn:
    name = quoted(column.name)
    if task == "classification":
        labels = table.as_categories(column)
        if labels.distinct > MAX_CLASSES:
            raise InputError(
                f"{name} has {labels.distinct:,} different values, and the limit is {MAX_CLASSES:,} classes. "
                f"Choose another target{', or switch to regression' if column.kind == 'numeric' else ''}."
            )
        return labels
    if isinstance(column.values, Categories):
        word = next((label for label in column.values.labels[:1000].to_pylist() if not is_number(label)), None)
        raise InputError(
            f"Regression needs numbers, but {name} is read as categories. Read it as numeric, or use classification."
            if word is None
            else f"Regression needs numbers, but {name} holds text such as {quoted(word)}. "
            "Switch to classification or choose another target."
        )
    if column.kind == "date":
        raise InputError(f"Regression needs numbers, but {name} holds dates. Choose another target.")
    if (np.abs(column.values[np.isfinite(column.values)]) > LARGEST_TARGET).any():
        raise InputError(f"{name} holds numbers beyond {LARGEST_TARGET:g}, too large for regression. Rescale it.")
    return column


def _encoded(column: TableColumn, rows: Ints) -> tuple[Column, Floats]:
    if not isinstance(column.values, Categories):
        values = column.values if len(rows) == len(column.values) else column.values[rows]
        has_time = column.kind == "date" and bool((values % SECONDS_PER_DAY > 0).any())
        return Column(column.name, column.kind, has_time=has_time), values
    labels, codes = column.values.labels, column.values.codes
    met = np.arange(len(labels))
    if len(rows) < len(codes):
        codes = codes[rows]
        present, first = np.unique(codes[codes != GAP], return_index=True)
        met = present[np.argsort(first)]
    renumbered = np.full(len(labels) + 1, np.nan)  # GAP lands on the extra last entry
    renumbered[met] = np.arange(len(met))
    return Column(column.name, "categorical", tuple(labels.take(met).to_pylist())), renumbered[codes]


def _left_out_warnings(ignored: dict[str, str]) -> Iterator[str]:
    by_reason = defaultdict(list)
    for name, reason in ignored.items():
        if reason != BY_CHOICE:
            by_reason[reason].append(quoted(name))
    for reason, names in by_reason.items():
        subject = f"{names[0]} is left out: it" if len(names) == 1 else f"{listed(names, 'and', 8)} are left out: each"
        lesson = "" if reason == EMPTY else ", with which a tree could only memorise the rows"
        yield f"{subject} is {reason}{lesson}."


def _choice_warnings(table: Table, selection: Selection, target: str) -> Iterator[str]:
    for name in selection.include:
        if (reason := table.column(name).left_out) not in (None, EMPTY) and name not in (target, *selection.ignore):
            yield f"{quoted(name)} is in use, though it is {reason}: a split on it only memorises the rows."
    if table.column(target).kind == "date":
        yield f"The target {quoted(target)} holds dates, and each date counts as a class of its own."


def _never_repeating_warnings(features: list[TableColumn]) -> Iterator[str]:
    """In a table this small it may be chance, so such a column stays in."""
    for column in features:
        if column.kind == "categorical" and FEWEST_ROWS < column.distinct == len(column.text) < FEW_NAMES:
            yield f"{quoted(column.name)} differs in every row. If it only names the rows, leave it out."


def _target_warnings(dataset: Dataset) -> Iterator[str]:
    target, n_rows = dataset.schema.target, len(dataset)
    name = quoted(target.name)
    if n_rows == 1:
        yield "There is only one row, so there is nothing to split: the tree is a single leaf."
    elif (dataset.y == dataset.y[0]).all():
        only = f"one class, {quoted(target.categories[0])}" if target.is_categorical else "one value"
        yield f"{name} has only {only}, so there is nothing to tell apart: the tree is a single leaf."
    elif target.is_categorical:
        yield from _class_warnings(name, target.categories, np.bincount(dataset.y.astype(np.intp)))


def _class_warnings(name: str, classes: tuple[str, ...], counts: Ints) -> Iterator[str]:
    n_rows = int(counts.sum())
    rare = np.flatnonzero((counts < RARE_ROWS) & (counts < RARE_SHARE * n_rows))
    if len(classes) > max(10, n_rows / 2):
        yield f"{name} has {len(classes):,} classes in {n_rows:,} rows: too few of each. Is it the right target?"
    elif len(rare):
        examples = listed([f"{quoted(classes[code])} ({counted(counts[code], 'row')})" for code in rare], "and", 3)
        yield f"Very rare in {name}: {examples}. A tree cannot learn a class from so few rows; check for typing slips."
    if (share := counts.max() / n_rows) >= HEAVY_SHARE:
        yield (
            f"{percent(share)} of the rows are {quoted(classes[counts.argmax()])}, so always guessing that is right "
            f"{percent(share)} of the time. Judge the tree by the other classes, or weigh the classes equally."
        )
    spellings: dict[float, str] = {}
    for label in filter(re.compile(r"-?[0-9]+(\.[0-9]*)?").fullmatch, classes):
        if (other := spellings.setdefault(float(label), label)) != label:
            yield f"In {name}, {quoted(other)} and {quoted(label)} are different classes, as they are typed."
            break
