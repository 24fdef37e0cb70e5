"""Finding a fitted model's columns and its target in a table that it has never seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.data.categories import Categories
from explorer.data.cells import quoted
from explorer.data.default_target import default_target
from explorer.data.numbers import is_number
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.importers.hints import by_spelling
from explorer.importers.imported import Reading
from explorer.importers.pipelines.rewritten_splits import Input
from explorer.pipeline.held_out_rows import categories_of
from explorer.text.lists import all_of
from explorer.text.messages import Message
from explorer.tree.dataset import Column

_TRUTH = {"false": 0.0, "true": 1.0}


def target_in(table: Table, own: Column | None, features: Sequence[str]) -> str:
    """Return the column of the model's own target, or else the likeliest of those that are no feature."""
    if own and own.name_in_file in table.names:
        return own.name_in_file
    others = [column for column in table.columns if column.name not in features]
    if not others:
        refusal = Message("The table holds only the model's own columns. Add the column that the model predicts.")
        raise InputError(refusal)
    if own and own.is_categorical:
        others = [column for column in others if column.distinct == len(own.categories)] or others
    elif own:
        others = [column for column in others if column.kind == "numeric"] or others
    return default_target(replace(table, columns=tuple(others)), None)


def by_position(readings: Sequence[Reading], table: Table, target: str) -> list[Reading]:
    """Name the columns of a model that knows no names after the table's, without any that only name the rows."""
    others = [column for column in table.columns if column.name != target]
    for columns in (others, [column for column in others if not column.left_out]):
        if len(columns) == len(readings):
            pairs = zip(readings, columns, strict=True)
            return [replace(each, column=replace(each.column, name=column.name)) for each, column in pairs]
    refusal = Message(
        "The model does not name its columns, so they go by position. It has {wanted}, but the table has {given} "
        "beside the target. Use a table with just the model's columns, in their order."
    )
    raise InputError(refusal.filled(wanted=len(readings), given=len(others)))


def as_spelled(readings: Sequence[Reading], table: Table) -> list[Reading]:
    """Return the readings under the table's names."""
    names = by_spelling(table.names)

    def spelled(column: Column) -> Column:
        return column if column.renamed_from else replace(column, name=names.get(column.name, column.name))

    return [replace(each, column=spelled(each.column)) for each in readings]


def unencoded(readings: Sequence[Reading], table: Table) -> tuple[list[Reading], list[Input]] | None:
    """Return the table's own columns for the model's, and how those follow from them, if any were made numbers.

    The model may have `island_Dream` where the table has `island`, or 0 and 1 where it has false and true.
    """
    shown: dict[str, Reading] = {}
    inputs = []
    for reading in readings:
        reading, each = _encoded_from(reading.column, table) or (reading, Input(0))
        shown.setdefault(reading.column.name, reading)
        inputs.append(replace(each, feature=list(shown).index(reading.column.name)))
    return (list(shown.values()), inputs) if any(each.by_code is not None for each in inputs) else None


def _encoded_from(column: Column, table: Table) -> tuple[Reading, Input] | None:
    name, names = column.name_in_file, {own.replace(" ", "_"): own for own in table.names}  # as LightGBM spells them
    if column.kind != "numeric":
        return None
    if own := names.get(name.replace(" ", "_")):
        values = table.column(own).values
        labels = values.labels[:3].to_pylist() if isinstance(values, Categories) else []
        if not labels or not {label.lower() for label in labels} <= _TRUTH.keys():
            return None
        by_code = np.array([_TRUTH[label.lower()] for label in labels])
        return Reading(Column(own, "categorical", tuple(labels))), Input(0, by_code=by_code)
    for spelled in sorted(names, key=len, reverse=True):
        if name.replace(" ", "_").startswith(f"{spelled}_"):
            values = categories_of(table, table.column(names[spelled]))
            labels, wanted = values.labels.to_pylist(), name[len(spelled) + 1 :].replace(" ", "_")
            by_code = np.array([label.replace(" ", "_") == wanted for label in labels], np.float64)
            if by_code.any() or table.column(names[spelled]).kind == "categorical":
                each = Input(0, float(wanted == "nan"), by_code=by_code, is_one_hot=True)
                return Reading(Column(names[spelled], "categorical", tuple(labels))), each
    return None


def with_classes(target: Column, labels: Sequence[str]) -> tuple[Column, list[Message]]:
    """Return the target with these labels if the model only numbers its classes, and a note that says so."""
    numbers = [str(number) for number in range(len(target.categories))]
    if sorted(target.categories_in_file) != sorted(numbers) or len(labels) != len(numbers) or {*labels} == {*numbers}:
        return target, []
    ordered = sorted(labels, key=float) if all(map(is_number, labels)) else sorted(labels)
    classes = tuple(ordered[int(number)] for number in target.categories_in_file)
    note = Message("The model numbers its classes from 0. They are taken to be {classes}, in that order.")
    shown = target.categories if target.relabelled_from else classes
    target = replace(target, categories=shown, relabelled_from=classes if target.relabelled_from else ())
    return target, [note.filled(classes=all_of(map(quoted, ordered), most=6))]


def unknown_class(target: Column, label: str) -> InputError:
    refusal = Message("{target} holds {label}, but the model's classes are {classes}. Use rows of those classes.")
    classes = all_of(map(quoted, target.categories_in_file), most=6)
    return InputError(refusal.filled(target=quoted(target.name), label=quoted(label), classes=classes))
