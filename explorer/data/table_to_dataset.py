"""From a table and the user's choice of columns to the Dataset that a tree is grown on."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from explorer.data.categories import MISSING_CODE, Categories
from explorer.data.cells import flags, quoted, tidy
from explorer.data.class_warnings import missing_target_warnings, target_warnings
from explorer.data.column_format import ColumnFormat
from explorer.data.columns import TableColumn
from explorer.data.default_target import default_target, default_task, holds_few_amounts
from explorer.data.identifier_columns import FEW_NAMES, FEWEST_ROWS
from explorer.data.left_out_reasons import LeftOutReason, in_use_warning, left_out_warnings
from explorer.data.likely_targets import likelier_target_warnings
from explorer.data.limits import MAX_CLASSES
from explorer.data.numbers import is_number
from explorer.data.options import Selection
from explorer.data.row_weights import weightless_notes, weights_of
from explorer.data.table import Table
from explorer.data.weight_columns import likely_weight_column, weight_offer
from explorer.errors import InputError
from explorer.text.lists import all_of, sentences
from explorer.text.messages import Message, PluralMessage, Text
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import LARGEST_TARGET, SECONDS_PER_DAY, Column, Dataset, Schema, Task


@dataclass(frozen=True, eq=False)
class Prepared:
    dataset: Dataset  # the rows that have a target, and a weight above 0
    table_rows: Ints  # (len(dataset),) each row's position in the table
    ignored: dict[str, LeftOutReason]  # by column name
    formats: tuple[ColumnFormat, ...]  # one for each feature, then the target's
    warnings: tuple[Text, ...]

    @property
    def weight_column(self) -> str | None:
        return next((name for name, reason in self.ignored.items() if reason is LeftOutReason.WEIGHTS), None)


def prepare(table: Table, selection: Selection, can_regress: bool = True) -> Prepared:
    """Return the selected columns of the rows that have a target as a Dataset, with every warning about them."""
    if len(table.columns) == 1:
        raise InputError(
            Message(
                "The file has only one column, {column}, and a tree needs a target and at least one more. "
                "If there are several, choose the separator.",
                column=quoted(table.names[0]),
            )
        )
    name = default_target(table, selection.weight) if selection.target is None else selection.target
    task = selection.task or default_task(table, name, can_regress, selection.weight)
    target = target_column(table, name, task)
    rows = np.flatnonzero(
        target.values.codes != MISSING_CODE if isinstance(target.values, Categories) else np.isfinite(target.values)
    )
    if not len(rows):
        raise InputError(
            Message("The target {target} is empty: no row has a value. Choose another target.", target=quoted(name))
        )
    n_without_target = table.n_rows - len(rows)
    rows, weight, weight_warnings = _weighed(table, selection, target, rows)
    ignored = ignored_columns(table, selection, name)
    features = [
        table.as_categories(column) if column.feature_kind == "categorical" else column
        for column in table.columns
        if column.name != name and column.name not in ignored
    ]
    if not features:
        reasons = [
            Message("{column} ({reason})", column=quoted(other), reason=reason.label)
            for other, reason in ignored.items()
        ]
        raise InputError(
            Message(
                "No column is left to predict {target} from: {columns}. Include at least one.",
                target=quoted(name),
                columns=all_of(reasons, most=3),
            )
        )

    X = np.empty((len(rows), len(features)), order="F")  # filled, and later sorted, column by column
    described = []
    for j, column in enumerate(features):
        feature, X[:, j] = _encoded(column, rows)
        described.append(feature)
    outcome, y = _encoded(target, rows)
    dataset = Dataset(Schema(tuple(described), outcome), X, y.astype(np.intp) if outcome.is_categorical else y, weight)
    warnings = (
        *table.notes,
        *(likelier_target_warnings(table, name, selection.weight) if selection.target is None else ()),
        *weight_warnings,
        *marker_warnings(table),
        *(note for column in (*features, target) for note in column.notes),
        *left_out_warnings(ignored),
        *_choice_warnings(table, selection, name),
        *missing_target_warnings(name, n_without_target),
        *_never_repeating_warnings(features),
        *target_warnings(
            dataset, are_amounts=selection.task is None and holds_few_amounts(table, name, selection.weight)
        ),
    )
    return Prepared(dataset, rows, ignored, tuple(column.format for column in (*features, target)), warnings)


def target_column(table: Table, name: str, task: Task) -> TableColumn:
    """Return the column as classes or as numbers, or refuse one that cannot be that."""
    return _class_target(table, table.column(name)) if task == "classification" else _numeric_target(table.column(name))


def ignored_columns(table: Table, selection: Selection, target: str) -> dict[str, LeftOutReason]:
    """Return the columns, besides the target, that are not used, each with the reason."""
    ignore, include = ({table.column(name).name for name in names} for names in (selection.ignore, selection.include))
    reasons = {column.name: None if column.name in include else column.left_out for column in table.columns}
    reasons |= dict.fromkeys(ignore, LeftOutReason.BY_CHOICE)
    if selection.weight is not None and (weight := table.aliases.get(selection.weight, selection.weight)) in reasons:
        reasons[weight] = LeftOutReason.WEIGHTS
    return {name: reason for name, reason in reasons.items() if reason and name != target}


def _weighed(
    table: Table, selection: Selection, target: TableColumn, rows: Ints
) -> tuple[Ints, Floats | None, tuple[Text, ...]]:
    """Return those of these rows that weigh anything, their weights, and the warnings about them."""
    if selection.weight is None:
        name, settled = likely_weight_column(table), (selection.target, *selection.ignore, *selection.include)
        return rows, None, () if name is None or name in settled else (weight_offer(table, name),)
    column = table.column(selection.weight)
    if column.name == target.name:
        refusal = Message("{column} cannot be both the target and the row weights. Choose another column for one.")
        raise InputError(refusal.filled(column=quoted(column.name)))
    weights = weights_of(table, column.name, rows)
    return rows[weights > 0], weights[weights > 0], (*column.notes, *weightless_notes(weights))


def _class_target(table: Table, column: TableColumn) -> TableColumn:
    labels = table.as_categories(column)
    if labels.distinct > MAX_CLASSES:
        cause = PluralMessage(
            "{target} has {n} different value, and the limit is {limit} classes.",
            "{target} has {n} different values, and the limit is {limit} classes.",
            labels.distinct,
            target=quoted(column.name),
            limit=f"{MAX_CLASSES:,}",
        )
        remedy = (
            Message("Choose another target, or switch to regression.")
            if column.kind == "numeric"
            else Message("Choose another target.")
        )
        raise InputError(sentences(cause, remedy))
    return labels


def _numeric_target(column: TableColumn) -> TableColumn:
    name = quoted(column.name)
    if isinstance(column.values, Categories):
        word = next((label for label in column.values.labels[:1000].to_pylist() if not is_number(label)), None)
        if word is None:
            raise InputError(
                Message(
                    "Regression needs numbers, but {target} is read as categories. "
                    "Read it as numeric, or use classification.",
                    target=name,
                )
            )
        raise InputError(
            Message(
                "Regression needs numbers, but {target} holds text such as {example}. "
                "Switch to classification or choose another target.",
                target=name,
                example=quoted(word),
            )
        )
    if column.kind == "date":
        raise InputError(
            Message("Regression needs numbers, but {target} holds dates. Choose another target.", target=name)
        )
    if (np.abs(column.values[np.isfinite(column.values)]) > LARGEST_TARGET).any():
        raise InputError(
            Message(
                "{target} holds numbers beyond {limit}, too large for regression. Rescale it.",
                target=name,
                limit=f"{LARGEST_TARGET:g}",
            )
        )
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
        present, first = np.unique(codes[codes != MISSING_CODE], return_index=True)
        met = present if column.values.is_declared else present[np.argsort(first)]
    renumbered = np.full(len(labels) + 1, np.nan)  # MISSING_CODE lands on the extra last entry
    renumbered[met] = np.arange(len(met))
    return Column(column.name, "categorical", tuple(labels.take(met).to_pylist())), renumbered[codes]


def _choice_warnings(table: Table, selection: Selection, target: str) -> Iterator[Message]:
    for name in selection.include:
        reason = table.column(name).left_out
        if reason and reason.names_rows and name not in (target, *selection.ignore):
            yield in_use_warning(name, reason)
    if table.column(target).kind == "date":
        yield Message(
            "The target {target} holds dates, and each date counts as a class of its own.", target=quoted(target)
        )


def marker_warnings(table: Table) -> Iterator[Message]:
    """Yield a warning for each marker that may have been meant as a list. None is ever split, as -99,9 is one."""
    for marker in table.options.missing or ():
        if {",", ";"} & set(marker) and not any(_holds(column, marker) for column in table.columns):
            yield Message(
                "No cell is {marker}, so that marker for missing values has no effect. "
                "Give each marker on its own, as it is written in the cells.",
                marker=quoted(marker),
            )


def _holds(column: TableColumn, marker: str) -> bool:
    return bool(column.n_missing and flags(pc.equal(pc.utf8_lower(tidy(column.text)), marker.strip().lower())).any())


def _never_repeating_warnings(features: list[TableColumn]) -> Iterator[Message]:
    """In a table this small it may be chance, so such a column stays in."""
    for column in features:
        if column.kind == "categorical" and FEWEST_ROWS < column.distinct == len(column.text) < FEW_NAMES:
            yield Message(
                "{column} differs in every row. If it only names the rows, leave it out.", column=quoted(column.name)
            )
