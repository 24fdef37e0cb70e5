"""The column or the class that a setting names. Settings use the file's own words, or else those that are shown."""

from collections.abc import Sequence

from explorer.errors import InputError
from explorer.text.lists import any_of, in_quotes
from explorer.text.messages import Message
from explorer.tree.dataset import Schema

MOST_LISTED = 8


def feature_named(schema: Schema, name: str) -> int:
    """Return a feature's position, or refuse a name that no column in use has."""
    refusal = Message("No column in use is called '{name}'. Choose {choices}.")
    return _place(name, [column.name_in_file for column in schema.features], schema.names, refusal)


def class_named(schema: Schema, label: str) -> int:
    """Return a class's code, or refuse a label that no training row has."""
    if schema.is_regression:
        refusal = Message("There is no class '{name}': the task is regression on '{target}'.")
        raise InputError(refusal.filled(name=label, target=schema.target.name))
    refusal = Message("No training row has the class '{name}'. Choose {choices}.")
    return _place(label, schema.target.categories_in_file, schema.classes, refusal)


def _place(name: str, in_file: Sequence[str], shown: Sequence[str], refusal: Message) -> int:
    for words in (in_file, shown):
        if name in words:
            return words.index(name)
    alike = [place for place, word in enumerate(in_file) if word.casefold() == name.strip().casefold()]
    if len(alike) != 1:
        raise InputError(refusal.filled(name=name, choices=any_of(map(in_quotes, in_file), MOST_LISTED)))
    return alike[0]
