"""`explore`: from whatever holds a tree, or from a table to grow one on, to its view."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.dataframe_to_dataset import as_target, label_of
from explorer.data.formats.file_formats import recognise
from explorer.data.table import read_bytes
from explorer.errors import InputError
from explorer.estimator import TreeClassifier, TreeRegressor
from explorer.importers import own_trees, refusals
from explorer.importers.files import import_file, is_model_file
from explorer.importers.hints import Hints
from explorer.importers.imported import Imported
from explorer.importers.models import import_model
from explorer.importers.pipelines.fitted import Fitted
from explorer.importers.pipelines.wrappers import Unwrapped, in_order, is_a, unwrap
from explorer.pipeline.estimator_trees import as_grown
from explorer.pipeline.explored import Explored
from explorer.pipeline.frames import frame_matrix, frame_source, with_frame
from explorer.pipeline.language_keyword import speaking
from explorer.pipeline.persistence.saved_tree import is_saved_tree, load
from explorer.pipeline.python_rows import Given, imported_model
from explorer.pipeline.source_file import Source
from explorer.scripting import FittedTree, fit_source
from explorer.text.messages import Message
from explorer.view import Predictor, TreeView

_OURS = (TreeClassifier, TreeRegressor)
_NOT_FOR_TABLES = Message("With a table, explore() takes a target's name and the keywords of fit_file, not {keyword}.")
_NO_MODEL = Message("explore() takes a model first. To grow a tree, pass a DataFrame and its target's name.")
_NOT_FOR_MODELS = Message("With a fitted model, explore() has no option {keyword}. Only a table takes settings.")


def explore(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    target: str | None = None,
    tree: int = 0,
    sample_weight: Any = None,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    positive: Any = None,
    language: str | None = None,
    **options: Any,
) -> TreeView:
    """Return a view of a fitted tree, or of one that is grown on a table. docs/models.md describes the arguments."""
    if language is None and isinstance(model, FittedTree):
        language = model._language
    with speaking(language):
        positive = None if positive is None else label_of(positive)
        if isinstance(model, str | os.PathLike):
            model = Source(Path(model).name, read_bytes(model))
        elif hasattr(model, "to_pandas"):
            model = pd.DataFrame(model.to_pandas())
        beside = {"sample_weight": sample_weight, "feature_names": feature_names, "class_names": class_names}
        if _is_table(model):
            _refuse(_NOT_FOR_TABLES, X=X, y=y, **beside)
            view = _grown(model, options | {"target": None if target is None else str(target), "positive": positive})
        else:
            _refuse(_NOT_FOR_MODELS, **options)
            X = X.to_pandas() if hasattr(X, "to_pandas") else X
            view = _of_model(model, _with_target(Given(X, target=target, **beside), y))
            view._X = X  # with the columns that the model does not use
        view.tree = tree
        if positive is not None:
            view._adopt(replace(view._model, recipe=replace(view._model.recipe, positive=positive)))
            _ = view._model.positive  # refuses a class that there is not
    view._language = language
    return view


def _is_table(thing: Any) -> bool:
    if not isinstance(thing, Source):
        return isinstance(thing, pd.DataFrame)
    if is_saved_tree(thing.raw) or is_model_file(thing.raw):
        return False
    recognise(thing.raw)  # refuses what is no table either, such as a pickle
    return True


def _refuse(refusal: Message, /, **keywords: Any) -> None:
    if given := [keyword for keyword, value in keywords.items() if value is not None]:
        raise TypeError(str(refusal.filled(keyword=repr(given[0]))))


def _with_target(given: Given, y: Any) -> Given:
    """Without y, `target` may name a column of X."""
    X = given.X
    if X is None and (y is not None or given.sample_weight is not None):
        raise InputError(Message("Targets and weights need their rows. Pass X as well."))
    if y is None and given.target is not None and isinstance(X, pd.DataFrame):
        if given.target not in X.columns:
            refusal = Message("X has no column {column}. Name one of its columns as the target, or pass y.")
            raise InputError(refusal.filled(column=repr(given.target)))
        X, y = X.drop(columns=given.target), X[given.target]
    return replace(given, X=X, y=None if y is None else as_target(y))


def _grown(table: pd.DataFrame | Source, options: dict[str, Any]) -> TreeView:
    is_file = isinstance(table, Source)
    source, options = (table, options) if isinstance(table, Source) else frame_source(table, options)
    fitted = fit_source("explore()", source, options)
    for message in fitted._fit.warnings:
        warnings.warn(str(message), stacklevel=3)
    return _of_file(Explored(fitted._model, fitted._train_test, source), None if is_file else table, fitted._defaults)


def _of_file(explored: Explored, X: Any = None, defaults: Any = None) -> TreeView:
    """The tree's columns are read from a DataFrame as they would be from a file."""
    predictor = Predictor(explored.model.grown, partial(frame_matrix, explored.model))
    return TreeView(explored, predictor, X, defaults or {})


def _of_model(model: Any, given: Given) -> TreeView:
    if isinstance(model, FittedTree):
        explored = Explored(model._model, model._train_test, model._source)
        return _of_file(with_frame(explored, given), defaults=model._defaults)
    if isinstance(model, Source) and is_saved_tree(model.raw):
        return _of_file(with_frame(Explored(load(model.raw)), given))
    return _of_fitted(unwrap(model), given)


def _of_fitted(unwrapped: Unwrapped, given: Given) -> TreeView:
    last = unwrapped.model
    if isinstance(last, np.ndarray | list):
        raise InputError(_NO_MODEL)
    inputs = None if given.X is None else unwrapped.transform(given.X)
    fitted, labels = Fitted(unwrapped, _imported(last, Hints.of(inputs, given.y))), _labels(last)
    given = replace(given, X=in_order(given.X, fitted.own_names))
    is_ours = isinstance(last, _OURS) and not unwrapped.steps and not fitted.has_dummies(given.X)
    if is_ours and (explored := as_grown(last, given)):
        return TreeView(explored, Predictor(last.full_tree_, last._matrix, labels))
    shown, trees = imported_model(fitted, given, inputs if unwrapped.steps else given.X), fitted.imported.ensemble.trees
    for note in fitted.imported.notes:
        warnings.warn(str(note), stacklevel=4)
    shown = replace(shown, name=last.name) if isinstance(last, Source) else shown
    return TreeView(Explored.member_of(shown), Predictor(trees[0], fitted.matrix, labels, trees))


def _imported(model: Any, hints: Hints) -> Imported:
    if isinstance(model, Source):
        return import_file(model.raw, hints)
    if isinstance(model, _OURS):
        if not hasattr(model, "tree_"):
            raise refusals.unfitted(type(model).__name__)
        return own_trees.from_estimator(model)
    if is_a(model, "BaseBagging") and isinstance(getattr(model, "estimators_", [None])[0], _OURS):
        return own_trees.from_bagging(model, hints)
    return import_model(model, hints)


def _labels(model: Any) -> Any:
    """The classes as the model's `predict` gives them, by their codes in its trees."""
    if isinstance(model, TreeClassifier):
        return model.classes_[model._class_codes.argsort()]
    return np.asarray(model.classes_) if hasattr(model, "classes_") else None
