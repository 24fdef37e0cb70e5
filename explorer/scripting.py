"""The commands `fit` and `predict`, from Python."""

import os
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.table import read_bytes
from explorer.pipeline.file_to_tree import FileFit, follow_recipe
from explorer.pipeline.keywords import KEYWORDS, REPEATABLE, recipe_from_keywords
from explorer.pipeline.persistence.json_records import one_of
from explorer.pipeline.scoring import score
from explorer.pipeline.source_file import Source
from explorer.render.exports.formats import EXPORTS
from explorer.text.lists import comma_separated
from explorer.text.messages import Text, tr


class FittedTree:
    """What `fit_file` returns. It prints as an outline, and a notebook shows it as a picture."""

    def __init__(self, result: FileFit) -> None:
        self._fit = result

    def export(self, format: str) -> str:
        """Return what `tree-explorer fit --format FORMAT` writes."""
        return EXPORTS[one_of(EXPORTS, format, "format")].write(self._fit.model, self._fit.train_test)

    def predict_file(self, path: str | os.PathLike[str]) -> pd.DataFrame:
        """Return what `tree-explorer predict` writes: the file's cells as text, the prediction, the probabilities."""
        scored = score(self._fit.model, read_bytes(path))
        _warn(scored.warnings)
        return scored.frame

    def __str__(self) -> str:
        return self.export("text").rstrip()

    def _repr_svg_(self) -> str:
        return self.export("svg")


def fit_file(path: str | os.PathLike[str], **options: Any) -> FittedTree:
    """Grow the tree that `tree-explorer fit` grows. The options are its flags: `max_depth=3`, `ignore=["id"]`."""
    for name, value in options.items():
        if name not in KEYWORDS:
            raise TypeError(
                tr(
                    "{function} has no option {name}. Its options are {options}.",
                    function="fit_file()",
                    name=repr(name),
                    options=comma_separated(KEYWORDS),
                )
            )
        if isinstance(value, np.generic):
            options[name] = value.item()
        if isinstance(value, str) and name in REPEATABLE:
            options[name] = [value]
    result = follow_recipe(Source(Path(path).name, read_bytes(path)), recipe_from_keywords(options))
    _warn(result.warnings)
    return FittedTree(result)


def _warn(messages: tuple[Text, ...]) -> None:
    for message in messages:
        warnings.warn(str(message), stacklevel=3)
