"""What `explore` returns: one tree, with its rows if they were given."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.cli.launch import RunningApp
from explorer.errors import InputError, cause_of
from explorer.pipeline.explored import Explored
from explorer.pipeline.language_keyword import in_own_language
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.scripting import Exportable
from explorer.text.language import current_language
from explorer.text.messages import Message
from explorer.tree import routing
from explorer.tree.arrays import Floats, Ints
from explorer.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class Predictor:
    """The tree as its model uses it. Its nodes are those of the tree that is shown, but its columns may be encoded."""

    tree: Tree
    matrix: Callable[[Any], Floats]  # from rows as the user holds them
    labels: NDArray[Any] | None = None  # (n_classes,) the model's own values, by class code
    trees: Sequence[Tree] = ()  # of an ensemble: every member, as `tree` is one


@dataclass(eq=False, repr=False)
class TreeView(Exportable):
    """One tree to look at. docs/models.md says what is public."""

    _explored: Explored
    _predictor: Predictor
    _X: Any = None  # the rows as they were given, if any were
    _defaults: Mapping[str, Any] = field(default_factory=dict)  # of exports
    _app: RunningApp | None = None

    @property
    def _model(self) -> Model:
        """The model at the view's alpha, which every method goes by."""
        return self._explored.model

    @property
    def _train_test(self) -> TrainTestSplit | None:
        return self._explored.train_test

    @property
    def _cases(self) -> Floats | None:
        imported = self._explored.imported
        return imported.cases if imported and not self._train_test else super()._cases

    def _adopt(self, model: Model) -> None:
        self._explored = replace(self._explored, model=model)

    def _open_tree(self, index: int) -> None:
        assert self._explored.imported
        model, train_test = self._explored.imported.member(index)
        model = replace(model, recipe=replace(model.recipe, positive=self._model.recipe.positive))
        self._explored = replace(self._explored, model=model, train_test=train_test)
        self._predictor = replace(self._predictor, tree=self._predictor.trees[index])

    @in_own_language
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a saved tree, which the app and `tree-explorer predict` open. It holds no rows."""
        text = self.export("json")
        try:
            Path(path).write_text(text, encoding="utf-8")
        except OSError as error:
            refusal = Message("Cannot write {path}: {cause}. Check the path.")
            raise InputError(refusal.filled(path=os.fspath(path), cause=cause_of(error))) from None

    @in_own_language
    def open(self, *, port: int | None = None, browser: bool = True) -> str:
        """Start the app on this tree as it is now, for this computer only, and return its address."""
        self.close()
        self._app = RunningApp(self._explored, port, self._language and current_language())
        if browser:
            self._app.show()
        return self._app.address

    def close(self) -> None:
        """Stop the app that `open` started. Otherwise it ends with this program."""
        if self._app:
            self._app.stop()
            self._app = None

    @in_own_language
    def apply(self, X: Any) -> Ints:
        """Return the leaf of each row, by the number that the model's own library gives it."""
        tree = self._pruned()
        nodes = routing.final_nodes(tree, self._predictor.matrix(X))
        return nodes if tree.own_numbers is None else tree.own_numbers[nodes]

    @in_own_language
    def predict(self, X: Any) -> NDArray[Any]:
        """Return this tree's answer for each row: a class, a number, or what a booster's tree adds to the score."""
        tree, labels = self._pruned().as_answering, self._predictor.labels
        answers = routing.predict(tree, self._predictor.matrix(X))
        if tree.schema.is_regression:
            return answers
        labels = np.array(tree.schema.target.categories_in_file, object) if labels is None else labels
        return labels[answers.astype(np.intp)]

    def _pruned(self) -> Tree:
        return self._predictor.tree.cut(self._model.tree.is_leaf)

    def _rows_at(self, node: int) -> pd.DataFrame | None:
        """Return the rows that reach a node, held-out ones too, as they were given and with their own index."""
        if (X := self._X) is None:
            return super()._rows_at(node)
        rows = routing.rows_at(self._predictor.tree, self._predictor.matrix(X), node).index
        if hasattr(X, "toarray"):
            return pd.DataFrame(X.tocsr()[rows].toarray(), rows)
        return pd.DataFrame(X).iloc[rows]

    def __repr__(self) -> str:
        return self.export("text").rstrip()
