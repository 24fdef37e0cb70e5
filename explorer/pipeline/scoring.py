"""A new file with a tree's predictions beside its own cells."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.match_new_file import match
from explorer.data.options import ReadOptions
from explorer.data.table import Table, parse_table
from explorer.errors import InputError
from explorer.pipeline.model import Model
from explorer.text.messages import Message, Text
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Column
from explorer.tree.routing import estimates
from explorer.tree.tree import Tree

PREDICTION = "prediction"
_LAYOUT = ("encoding", "separator", "header_row", "sheet")


@dataclass(frozen=True, eq=False)
class Scored:
    frame: pd.DataFrame  # the file's cells as typed, then the prediction, then each class's probability
    warnings: tuple[Text, ...]


def asked_columns(tree: Tree) -> list[Column]:
    """Return the columns that the tree, as pruned, asks about."""
    return [tree.schema.features[j] for j in np.unique(tree.splits.feature[tree.asks])]


def score(model: Model, raw: bytes, reading: ReadOptions | None = None) -> Scored:
    """Read a file's bytes, match its columns to the model's by name, and predict each of its rows."""
    tree = model.tree
    table = _read(model, raw, reading or ReadOptions())
    matched = match(table, tree.schema, model.formats, needed=[column.name for column in asked_columns(tree)])
    cells, answers = table.cells().reset_index(drop=True), answer_columns(tree, matched.X)
    renamed = _renamed_clashes(list(cells.columns), list(answers.columns))
    notes = (
        Message("The file already has a column '{old}', which is kept as '{new}'.", old=old, new=new)
        for old, new in renamed.items()
    )
    return Scored(pd.concat([cells.rename(columns=renamed), answers], axis=1), (*matched.warnings, *notes))


def answer_columns(tree: Tree, X: Floats) -> pd.DataFrame:
    """Return each row's prediction and class probabilities. Programs read the headers, so they are not translated."""
    estimated, classes = estimates(tree, X), tree.schema.classes
    if tree.schema.is_regression:
        return pd.DataFrame({PREDICTION: estimated[:, 0]})
    answers = pd.DataFrame(estimated, columns=[f"probability: {label}" for label in classes])
    answers.insert(0, PREDICTION, np.array(classes, object)[tree.decide(estimated).astype(np.intp)])
    return answers


def _read(model: Model, raw: bytes, reading: ReadOptions) -> Table:
    """Whatever had to be said about the training file's layout holds for this one too, if it finds the columns."""
    unsaid = [name for name in _LAYOUT if getattr(reading, name) is None]
    carried: dict[str, Any] = {name: getattr(model.recipe.reading, name) for name in unsaid}
    if (as_trained := replace(reading, **carried)) != reading:
        with suppress(InputError):
            table = parse_table(raw, as_trained)
            if {column.name for column in asked_columns(model.tree)} <= set(table.names):
                return table
    return parse_table(raw, reading)


def _renamed_clashes(names: list[str], added: list[str]) -> dict[str, str]:
    """Return new names for the file's columns that are called like the added ones."""
    taken, renamed = {*names, *added}, {}
    for name in filter(set(added).__contains__, names):
        new = name
        while new in taken:
            new += " (input)"
        taken.add(new)
        renamed[name] = new
    return renamed
