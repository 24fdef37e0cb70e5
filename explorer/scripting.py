"""The commands `fit` and `predict`, from Python."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from explorer.data.table import read_bytes
from explorer.notebook.selection import Selectable
from explorer.pipeline.file_to_tree import FileFit, follow_recipe
from explorer.pipeline.keywords import KEYWORDS, REPEATABLE, recipe_from_keywords
from explorer.pipeline.language_keyword import in_own_language, speaking
from explorer.pipeline.model import Model
from explorer.pipeline.persistence.json_records import one_of
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.scoring import OVERRIDES, score
from explorer.pipeline.source_file import Source
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.exports.formats import EXPORTS, OPTIONS, options_for
from explorer.render.exports.sql_dialects import DIALECTS
from explorer.render.exports.top_levels import top_levels_svg
from explorer.text.lists import comma_separated
from explorer.text.messages import Text, tr


class Exportable(Selectable):
    _defaults: Mapping[str, Any]  # the options of exports that were given with the table

    @in_own_language
    def export(
        self,
        format: str,
        dialect: str | None = None,
        *,
        variant: int | str | None = None,
        with_rows: bool | None = None,
    ) -> str:
        """Return what `tree-explorer fit --format FORMAT` writes with these flags, or else with those of the fit."""
        export = EXPORTS[one_of(EXPORTS, format, "format")]
        given = {"dialect": dialect, "variant": variant, "with_rows": with_rows}
        given |= {key: self._defaults.get(key) for key in export.options if given[key] is None}
        return export.write(self._model, self._train_test, **options_for(format, given))


class FittedTree(Exportable):
    """What `fit_file` returns. It prints as an outline, and a notebook shows it in the viewer."""

    def __init__(
        self, result: FileFit, defaults: Mapping[str, Any] | None = None, source: Source | None = None
    ) -> None:
        self._fit, self._defaults, self._source = result, defaults or {}, source

    def predict_file(self, path: str | os.PathLike[str], *, segment: bool = False, **options: Any) -> pd.DataFrame:
        """Return what `tree-explorer predict` writes: the file's cells as text, the prediction, the probabilities.

        The options say how to read the file, as those of `fit_file` do: `decimal=","`, `skip_last=1`.
        """
        with speaking(self._language):
            reading = _recipe("predict_file()", options, OVERRIDES).reading
            scored = score(self._fit.model, read_bytes(path), reading, segment)
            _warn(scored.warnings)
        return scored.frame

    def __str__(self) -> str:
        return self.export("text").rstrip()

    @in_own_language
    def _repr_svg_(self) -> str:
        return top_levels_svg(self._model)

    @property
    def _model(self) -> Model:
        return self._fit.model

    @property
    def _train_test(self) -> TrainTestSplit:
        return self._fit.train_test

    def _adopt(self, model: Model) -> None:
        self._fit = replace(self._fit, model=model)


def fit_file(path: str | os.PathLike[str], *, language: str | None = None, **options: Any) -> FittedTree:
    """Grow the tree that `tree-explorer fit` grows. The options are its flags: `max_depth=3`, `ignore=["id"]`."""
    with speaking(language):
        fitted = fit_source("fit_file()", Source(Path(path).name, read_bytes(path)), options)
        _warn(fitted._fit.warnings)
    fitted._language = language
    return fitted


def fit_source(function: str, source: Source, options: Mapping[str, Any]) -> FittedTree:
    """Follow the keywords of `fit_file`, which errors say were given to this function."""
    keywords = dict(options)
    defaults = {key: keywords.pop(key) for key in OPTIONS if key in keywords}
    if defaults.get("dialect") is not None:
        one_of(DIALECTS, defaults["dialect"], "dialect")
    return FittedTree(follow_recipe(source, _recipe(function, keywords, KEYWORDS)), defaults, source)


def _recipe(function: str, options: dict[str, Any], allowed: Sequence[str]) -> Recipe:
    for name, value in options.items():
        if name not in allowed:
            raise TypeError(
                tr(
                    "{function} has no option {name}. Its options are {options}.",
                    function=function,
                    name=repr(name),
                    options=comma_separated(allowed),
                )
            )
        if isinstance(value, str) and name in REPEATABLE:
            options[name] = [value]
    return recipe_from_keywords(options)


def _warn(messages: tuple[Text, ...]) -> None:
    for message in messages:
        warnings.warn(str(message), stacklevel=3)
