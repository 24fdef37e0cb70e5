"""A recipe as flat keywords: the flags of `fit` and the arguments of `fit_file`."""

from collections.abc import Mapping
from typing import Any, get_args

from explorer.errors import InputError
from explorer.pipeline.persistence.saved_tree import recipe_from_json, recipe_to_json
from explorer.pipeline.recipe import Recipe
from explorer.text.messages import Message
from explorer.tree.dataset import Kind

KINDS: tuple[str, ...] = get_args(Kind)
_READING = ("encoding", "separator", "header_row", "sheet", "decimal", "day_first", "missing", "merge_spellings")
# Where each keyword stands in a recipe: its section ("" for the recipe itself) and its field.
_PLACES = {
    **{name: ("selection", name) for name in ("target", "task", "ignore", "include")},
    **{name: ("settings", name) for name in ("criterion", "max_depth", "min_leaf", "min_gain", "balance")},
    **{name: ("", name) for name in ("holdout", "seed")},
    "prune": ("pruning", "method"),
    **{name: ("pruning", name) for name in ("alpha", "cost")},
    **{name: ("reading", name) for name in _READING},
    "moves": ("", "moves"),
}
KEYWORDS = (*_PLACES, *KINDS)
REPEATABLE = ("ignore", "include", "missing", *KINDS)  # lists of text


def recipe_from_keywords(keywords: Mapping[str, Any]) -> Recipe:
    """Build a recipe from any of the KEYWORDS, whose values are checked as a saved file's are."""
    nested: dict[str, Any] = {"reading": {"kinds": _kinds(keywords)}}
    for keyword, value in keywords.items():
        if keyword not in KINDS:
            section, name = _PLACES[keyword]
            (nested.setdefault(section, {}) if section else nested)[name] = value
    return recipe_from_json(nested)


def keywords_of(recipe: Recipe) -> dict[str, Any]:
    """Return the recipe's keywords that differ from the defaults, with JSON values."""
    mine, defaults = _flat(recipe), _flat(Recipe())
    return {keyword: value for keyword, value in mine.items() if value != defaults[keyword]}


def _flat(recipe: Recipe) -> dict[str, Any]:
    nested = recipe_to_json(recipe)
    placed = {keyword: (nested[section] if section else nested)[name] for keyword, (section, name) in _PLACES.items()}
    return placed | {kind: [name for name, its in dict(recipe.reading.kinds).items() if its == kind] for kind in KINDS}


def _kinds(keywords: Mapping[str, Any]) -> list[tuple[str, str]]:
    kinds: dict[str, str] = {}
    for kind in KINDS:
        for name in keywords.get(kind, ()):
            if kinds.setdefault(name, kind) != kind:
                raise InputError(
                    # Translators: {first} and {second} are options as they were typed, such as numeric.
                    Message(
                        "'{column}' cannot be both {first} and {second}. Choose one.",
                        column=name,
                        first=kinds[name],
                        second=kind,
                    )
                )
    return list(kinds.items())
