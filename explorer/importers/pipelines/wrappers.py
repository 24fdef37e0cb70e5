"""The model at the end of a pipeline or a search, and the steps that its rows pass on the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from explorer.data.dataframe_to_dataset import names_of
from explorer.errors import InputError
from explorer.importers.hints import by_spelling
from explorer.text.lists import all_of
from explorer.text.messages import Message


@dataclass(frozen=True, eq=False)
class Unwrapped:
    model: Any
    steps: tuple[Any, ...] = ()  # fitted transformers, first to last

    def transform(self, X: Any) -> Any:
        """Return rows as the model gets them."""
        X = in_order(X, list(getattr(self.steps[0], "feature_names_in_", ())) if self.steps else None)
        for step in self.steps:
            try:
                X = step.transform(X)
            except (ValueError, TypeError, KeyError) as error:
                refusal = Message("The pipeline's {step} cannot take these rows: {cause}")
                raise InputError(refusal.filled(step=type(step).__name__, cause=str(error))) from error
        return X


def in_order(X: Any, names: Sequence[str] | None) -> Any:
    """Return the columns of these names, if X has names too. Otherwise columns go by position."""
    X = X.to_pandas() if hasattr(X, "to_pandas") else X
    if not names or not isinstance(X, pd.DataFrame) or not (given := names_of(X)):
        return X
    spelled = by_spelling(given)
    if absent := [name for name in names if name not in spelled]:
        refusal = Message("X lacks {columns}, which the model was fitted on. Pass the columns that it was fitted on.")
        raise InputError(refusal.filled(columns=all_of(map(repr, absent), most=8)))
    return X[[spelled[name] for name in names]]


def kind_of(thing: object) -> str:
    """Return the name of a class of scikit-learn's own, or else "": a subclass may do anything."""
    return type(thing).__name__ if type(thing).__module__.startswith("sklearn.") else ""


def is_a(thing: object, name: str) -> bool:
    """Return whether it is of a class of scikit-learn's or of a subclass, without importing that."""
    return any(base.__name__ == name and base.__module__.startswith("sklearn.") for base in type(thing).__mro__)


def transformers_of(steps: list[tuple[str, Any]]) -> list[Any]:
    """Return those of a pipeline's steps that change rows at prediction. A sampler acts only in fitting."""
    return [step for _, step in steps if hasattr(step, "transform")]


def unwrap(model: Any) -> Unwrapped:
    """Follow pipelines to their last step and searches to their best model, however they are nested."""
    steps: list[Any] = []
    while True:
        if is_a(model, "Pipeline"):
            steps += transformers_of(model.steps[:-1])
            model = model.steps[-1][1]
        elif is_a(model, "BaseSearchCV"):
            if not hasattr(model, "best_estimator_"):
                refusal = Message("This {search} holds no fitted model. Fit it, with {setting}.")
                raise InputError(refusal.filled(search=type(model).__name__, setting="refit=True"))
            model = model.best_estimator_
        elif is_a(model, "FrozenEstimator"):
            model = model.estimator
        else:
            return Unwrapped(model, tuple(steps))
