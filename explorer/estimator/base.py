"""What the classifier and the regressor share: their parameters, fitting, and the fitted tree."""

import warnings
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from explorer.builder.fit import fit_tree, provenance_of
from explorer.builder.leaf_share import with_leaf_share
from explorer.builder.pruning.cost_complexity import pruning_path
from explorer.builder.settings import Settings
from explorer.builder.specification import Pruning, Specification
from explorer.data import dataframe_to_dataset
from explorer.data.sample_weights import weighed
from explorer.errors import InputError
from explorer.estimator.display import NotebookDisplay
from explorer.estimator.protocol import ScikitLearnProtocol, scikit_learns
from explorer.evaluate.cross_validation import chosen_alpha
from explorer.evaluate.diagnostics import stopped_search_warnings, tiny_value_warnings
from explorer.evaluate.feature_importance import impurity_importance
from explorer.text.messages import Message, tr
from explorer.tree import routing
from explorer.tree.arrays import Floats, Ints
from explorer.tree.provenance import UNRECORDED
from explorer.tree.pruning_path import PruningPath
from explorer.tree.tree import Tree


class TreeEstimator(ScikitLearnProtocol, NotebookDisplay):
    def __init__(
        self,
        criterion: str = "cart",
        *,
        max_depth: int | None = None,
        min_leaf: int | None = None,
        min_gain: float = 0.0,
        prune: str = "none",
        alpha: float = 0.0,
        cost: str = "impurity",
        max_leaves: int | None = None,
        min_weight_fraction_leaf: float = 0.0,
        time_limit: float | None = None,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.min_gain = min_gain
        self.prune = prune
        self.alpha = alpha
        self.cost = cost
        self.max_leaves = max_leaves
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.time_limit = time_limit

    @cached_property
    def path_(self) -> PruningPath:
        """Every tree that alpha can make of `full_tree_`. It is worked out when first needed."""
        return pruning_path(self.full_tree_, self._fitted_cost)

    @property
    def feature_importances_(self) -> Floats:
        """(n_features,) each column's share of the impurity that the pruned tree's splits remove."""
        return impurity_importance(self._fitted_tree())

    def get_n_leaves(self) -> int:
        return self._fitted_tree().n_leaves

    def get_depth(self) -> int:
        return self._fitted_tree().depth

    def apply(self, X: Any) -> Ints:
        """Return the node of `tree_` at which each row ends, or most of a row that is divided among branches."""
        return routing.final_nodes(self._fitted_tree(), self._matrix(X))

    def decision_path(self, X: Any) -> Any:
        """Return a sparse (n_rows, n_nodes) matrix: 1 where a row, or a part of it, passes a node of `tree_`."""
        from scipy.sparse import csr_matrix

        tree, matrix = self._fitted_tree(), self._matrix(X)
        row, node = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)]
        for batch, levels in routing.descents(tree, matrix):
            row += [batch.start + visits.row for visits, _ in levels]
            node += [visits.node for visits, _ in levels]
        cells = np.concatenate(row), np.concatenate(node)
        return csr_matrix((np.ones_like(cells[0]), cells), shape=(len(matrix), len(tree)))

    def export(self, format: str, dialect: str | None = None) -> str:
        """Return the pruned tree in one of the formats of `tree-explorer fit` that need no rows."""
        from explorer.exploring import explore

        self._fitted_tree()
        return explore(self).export(format, dialect)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Version 0.1 had fewer parameters, and pickled trees with no provenance. Its parameters give that."""
        vars(self).update(type(self)().get_params() | state)
        for name in ("tree_", "full_tree_"):
            if name in state and state[name].provenance is UNRECORDED:
                with suppress(InputError):  # they may have been set to anything since
                    setattr(self, name, replace(state[name], provenance=provenance_of(self._specification())))

    def _fit(self, X: Any, target: "pd.Series[Any]", sample_weight: Any, **of_classes: Any) -> None:
        is_weighed = sample_weight is not None or bool(of_classes.get("class_weight"))
        specification = self._specification(min_leaf_in_rows=is_weighed and self.min_leaf is not None, **of_classes)
        if specification.pruning.pruner.judge:
            refusal = Message("An estimator holds no rows out, so it cannot prune by '{method}'. Use {function}.")
            raise InputError(refusal.filled(method=self.prune, function="fit_file"))
        table = dataframe_to_dataset.as_table(X)
        if not table.shape[1]:
            raise InputError(  # scikit-learn's checks match this English
                Message(
                    "X has 0 feature(s) (shape={shape}) while a minimum of 1 is required. Add a column.",
                    shape=str(table.shape),
                )
            )
        data = weighed(dataframe_to_dataset.dataset_of(table, target, self._task), target, sample_weight)
        if self.min_weight_fraction_leaf != 0:
            settings = with_leaf_share(specification.settings, data, self.min_weight_fraction_leaf)
            specification = replace(specification, settings=settings)
        fit = fit_tree(data, specification)
        for message in (*tiny_value_warnings(data, specification.settings), *stopped_search_warnings(fit.grown)):
            warnings.warn(str(message), stacklevel=3)
        for stale in ("path_", "feature_names_in_"):
            vars(self).pop(stale, None)
        self.tree_ = self.full_tree_ = fit.grown
        self._fitted_specification = specification
        self._fitted_cost, self.alpha_ = self.cost, chosen_alpha(data, fit)
        if self.alpha_:
            self.path_ = fit.path
            self.tree_ = fit.path.pruned(fit.grown, fit.path.step_at(self.alpha_))
        self.n_features_in_ = table.shape[1]
        if names := dataframe_to_dataset.names_of(table):
            self.feature_names_in_ = np.array(names, object)

    def _specification(self, **weighing: Any) -> Specification:
        limits: dict[str, Any] = {"max_leaves": self.max_leaves, "time_limit": self.time_limit}
        settings = Settings(self.criterion, self.max_depth, self.min_leaf, self.min_gain, **limits, **weighing)
        return Specification(settings, Pruning(self.prune, self.alpha, self.cost))

    def _fitted_tree(self) -> Tree:
        if not hasattr(self, "tree_"):
            message = tr("This {estimator} has no tree yet. Call fit.", estimator=type(self).__name__)
            raise scikit_learns("NotFittedError", InputError)(message)
        return self.tree_

    def _matrix(self, X: Any) -> Floats:
        """Columns are matched by name if both tables have names, and otherwise by position."""
        schema, table = self._fitted_tree().schema, dataframe_to_dataset.as_table(X)
        if (
            hasattr(self, "feature_names_in_")
            and isinstance(table, pd.DataFrame)
            and dataframe_to_dataset.names_of(table)
        ):
            if absent := [name for name in schema.names if name not in table.columns]:
                raise InputError(
                    Message(
                        "X has no column {column}, which the tree was fitted on. Add it, even if empty.",
                        column=repr(absent[0]),
                    )
                )
            table = table[schema.names]
        if table.shape[1] != self.n_features_in_:
            raise InputError(  # scikit-learn's checks match this English, even its "1 features"
                Message(
                    "X has {given} features, but {estimator} is expecting {expected} features as input. "
                    "Pass the columns that it was fitted on.",
                    given=table.shape[1],
                    estimator=type(self).__name__,
                    expected=self.n_features_in_,
                )
            )
        return dataframe_to_dataset.matrix_of(table, schema)
