"""A recipe as the parameters of a web address. They are the keywords of the command line's `fit`."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from explorer.data.options import ReadOptions
from explorer.data.table import Table
from explorer.errors import InputError
from explorer.pipeline.defaults import starting_recipe
from explorer.pipeline.keywords import KEYWORDS, REPEATABLE, keywords_of, recipe_from_keywords
from explorer.pipeline.recipe import Recipe
from explorer.text.messages import Message

Parameters = Mapping[str, Sequence[str]]

_TEXT = ("target", "task", "criterion", "prune", "cost", "encoding", "separator", "sheet", "decimal")  # others are JSON


def recipe_parameters(recipe: Recipe) -> dict[str, list[str]]:
    """Return the parameters of a link to this recipe.

    What the app would otherwise choose is always spelt out, so the link outlives a change of the defaults.
    """
    pinned: dict[str, Any] = {
        "criterion": recipe.settings.criterion,
        "holdout": recipe.holdout,
        "prune": recipe.pruning.method,
    }
    keywords: dict[str, Any] = {**keywords_of(recipe), **pinned, "alpha": recipe.pruning.alpha}
    return {
        name: (list(value) or [""]) if name in REPEATABLE else [value if name in _TEXT else _json(value)]
        for name in KEYWORDS
        if (value := keywords.get(name)) is not None
    }


def recipe_in(parameters: Parameters, read: Callable[[ReadOptions], Table], target: str) -> Recipe:
    """Return the recipe that a link means. `read` gives its sample's table, and `target` is that sample's usual one.

    Whatever the link leaves unsaid is as the app would start on the table, once that is read as the link says.
    """
    given = {name: _value(name, parameters[name]) for name in KEYWORDS if parameters.get(name)}
    wanted = recipe_from_keywords(given)
    table = read(wanted.reading)
    if target in table.names:  # with another header row it is not, and one is suggested
        wanted = recipe_from_keywords({"target": target} | given)
    start = starting_recipe(table, wanted)
    if "alpha" in given:
        start = start.at_alpha(0.0)
    return recipe_from_keywords(keywords_of(replace(start, settings=wanted.settings)) | given)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _value(name: str, texts: Sequence[str]) -> Any:
    if name in REPEATABLE:
        return [text for text in texts if text]
    try:
        return texts[-1] if name in _TEXT else json.loads(texts[-1])
    except (ValueError, RecursionError):
        raise InputError(Message("The parameter {name} cannot be read.", name=name)) from None
