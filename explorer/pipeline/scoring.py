"""A new file with a tree's predictions beside its own cells."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.column_format import ColumnFormat
from explorer.data.column_names import unused_name
from explorer.data.match_new_file import match
from explorer.data.options import ReadOptions
from explorer.data.table import Table, parse_table
from explorer.errors import InputError
from explorer.evaluate.segments import NO_SEGMENT
from explorer.pipeline.model import Model
from explorer.pipeline.own_table import MISREAD_WHEN_SAVED, own_recipe
from explorer.pipeline.reworded import in_file_words
from explorer.pipeline.segments import segments_of
from explorer.text.messages import Message, PluralMessage, Text
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Column, Kind
from explorer.tree.routing import estimates
from explorer.tree.tree import Tree

PREDICTION, CONTRIBUTION, SEGMENT = "prediction", "contribution", "segment"
_LAYOUT = ("encoding", "separator", "header_row", "sheet")
# What can be said of a file to score. The kinds of its columns are the tree's.
OVERRIDES = (*_LAYOUT, "skip_last", "decimal", "day_first", "missing", "merge_spellings")


@dataclass(frozen=True, eq=False)
class Scored:
    frame: pd.DataFrame  # the file's cells as typed, the prediction, each class's probability, and any segment
    warnings: tuple[Text, ...]
    separator: str  # the file's own, to write it back with
    decimal: str


def asked_columns(tree: Tree) -> list[Column]:
    """Return the columns that the tree, as pruned, asks about."""
    return [tree.schema.features[j] for j in np.unique(tree.splits.feature[tree.asks])]


def score(model: Model, raw: bytes, reading: ReadOptions | None = None, segment: bool = False) -> Scored:
    """Read a file's bytes, match its columns to the model's by name, and predict each of its rows.

    With `segment`, each row also gets the number of its segment.
    """
    segments = segments_of(model) if segment else None
    tree, reading = in_file_words(model).tree, reading or ReadOptions()
    table = _read(model, raw, reading)
    chosen: dict[Kind, object] = {"numeric": reading.decimal, "date": reading.day_first}
    matched = match(
        table,
        tree.schema,
        [_overridden(form, reading) for form in model.formats],
        needed=[column.name for column in asked_columns(tree)],
        settled=[kind for kind, convention in chosen.items() if convention is not None],
    )
    cells, answers = table.cells().reset_index(drop=True), answer_columns(tree, matched.X)
    warnings = list(matched.warnings)
    if segments:
        numbers = pd.Series(segments.of_rows(matched.X), dtype="Int64")
        answers[SEGMENT] = numbers.mask(numbers == NO_SEGMENT)
        if n_outside := int(answers[SEGMENT].isna().sum()):
            warnings.append(
                PluralMessage(
                    "{n} row is in no segment: it has a category for which the tree has no branch.",
                    "{n} rows are in no segment: each has a category for which the tree has no branch.",
                    n_outside,
                )
            )
    renamed = _renamed_clashes(list(cells.columns), list(answers.columns))
    notes = (
        Message("The file already has a column '{old}', which is kept as '{new}'.", old=old, new=new)
        for old, new in renamed.items()
    )
    frame = pd.concat([cells.rename(columns=renamed), answers], axis=1)
    return Scored(frame, (*warnings, *notes), table.options.separator or ",", _decimal(model, table, reading))


def answer_columns(tree: Tree, X: Floats) -> pd.DataFrame:
    """Return each row's prediction and class probabilities. Programs read the headers, so they are not translated."""
    if tree.is_boosted:
        return pd.DataFrame({CONTRIBUTION: estimates(tree.as_answering, X)[:, 0]})
    estimated, classes = estimates(tree, X), tree.schema.target.categories_in_file
    if tree.schema.is_regression:
        return pd.DataFrame({PREDICTION: estimated[:, 0]})
    answers = pd.DataFrame(estimated, columns=[f"probability: {label}" for label in classes])
    answers.insert(0, PREDICTION, np.array(classes, object)[tree.decide(estimated).astype(np.intp)])
    return answers


def _read(model: Model, raw: bytes, reading: ReadOptions) -> Table:
    """Whatever had to be said about the training file's layout holds for this one too, if it finds the columns."""
    if reading == ReadOptions() and hashlib.sha256(raw).hexdigest() == model.source_digest:
        read = cache(partial(parse_table, raw))
        if recipe := own_recipe(model, read):
            return read(recipe.reading)
        table = read(model.recipe.reading)
        return replace(table, notes=(*table.notes, MISREAD_WHEN_SAVED))
    model = in_file_words(model)
    unsaid = [name for name in _LAYOUT if getattr(reading, name) is None]
    carried: dict[str, Any] = {name: getattr(model.recipe.reading, name) for name in unsaid}
    if (as_trained := replace(reading, **carried)) != reading:
        with suppress(InputError):
            table = parse_table(raw, as_trained)
            if {column.name for column in asked_columns(model.tree)} <= set(table.names):
                return table
    table = parse_table(raw, reading)
    if table.options.separator == " " and not reading.separator and " ".join(table.names) in model.tree.schema.names:
        return parse_table(raw, replace(reading, separator=","))  # one column, whose name and values have spaces
    return table


def _overridden(form: ColumnFormat, reading: ReadOptions) -> ColumnFormat:
    """Markers add to those of training, which a new file is likely to have as well."""
    return replace(
        form,
        decimal=reading.decimal or form.decimal,
        day_first=form.day_first if reading.day_first is None else reading.day_first,
        missing=(*form.markers, *reading.missing) if reading.missing else form.missing,
        merge_spellings=form.merge_spellings and reading.merge_spellings,
    )


def _decimal(model: Model, table: Table, reading: ReadOptions) -> str:
    """The file's decimal mark. If it has only whole numbers, its separator tells, or else the training file."""
    separator = table.options.separator
    if separator is None:
        return "."
    numbers = (column.values for column in table.columns if column.kind == "numeric" and not column.format.clock)
    if reading.decimal or any(
        isinstance(values, np.ndarray) and (np.floor(values) < values).any() for values in numbers
    ):
        return table.options.decimal or "."
    trained_on_commas = any(form.decimal == "," for form in model.formats)
    return "," if separator == ";" or (separator != "," and trained_on_commas) else "."


def _renamed_clashes(names: list[str], added: list[str]) -> dict[str, str]:
    """Return new names for the file's columns that are called like the added ones."""
    taken, renamed = {*names, *added}, {}
    for name in filter(set(added).__contains__, names):
        renamed[name] = unused_name(name, taken, " (input)")
        taken.add(renamed[name])
    return renamed
