"""What is chosen in a tree: a node, an alpha, and one tree of an ensemble. Python and the widgets share it."""

import math
from abc import ABC, abstractmethod
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary, WeakSet

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.notebook import display
from explorer.pipeline.language_keyword import in_own_language
from explorer.pipeline.model import Model, require_member
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.text.messages import Message
from explorer.tree.arrays import Floats
from explorer.tree.routing import rows_at
from explorer.tree.tree import ROOT

if TYPE_CHECKING:
    from explorer.notebook.widget import TreeWidget

# Kept apart from the views, so that a view is pickled and copied without its widgets.
WIDGETS: "WeakKeyDictionary[Selectable, WeakSet[TreeWidget]]" = WeakKeyDictionary()


class Selectable(ABC):
    """A tree that shows itself in a notebook."""

    _wanted = ROOT  # the node that was last selected, which alpha may have pruned away since
    _language: str | None = None

    @property
    @abstractmethod
    def _model(self) -> Model:
        """The chosen tree, at the chosen alpha."""

    @property
    @abstractmethod
    def _train_test(self) -> TrainTestSplit | None: ...

    @abstractmethod
    def _adopt(self, model: Model) -> None:
        """Go on with the same tree under another recipe."""

    def _open_tree(self, index: int) -> None:
        """Go on with another tree of the model's ensemble."""
        raise NotImplementedError

    @property
    def node(self) -> int:
        """The selected node, numbered as `apply` numbers it. While it is pruned away, the leaf above it stands in."""
        numbers = self._model.grown.own_numbers
        return self._selected if numbers is None else int(numbers[self._selected])

    @node.setter
    @in_own_language
    def node(self, number: int) -> None:
        model = self._model
        numbers = np.arange(len(model.grown)) if model.grown.own_numbers is None else model.grown.own_numbers
        if not isinstance(number, Integral) or not len(found := np.flatnonzero(numbers == number)):
            refusal = Message("The tree has no node {node}. Its nodes have whole numbers from {first} to {last}.")
            raise InputError(refusal.filled(node=str(number), first=str(numbers.min()), last=str(numbers.max())))
        if model.path.gone_from(model.grown)[found[0]] <= model.step:
            raise InputError(Message("Node {node} is pruned away at this alpha. Lower alpha first.", node=str(number)))
        self._wanted = int(found[0])
        self._announce()

    @property
    def alpha(self) -> float:
        """How far the tree is pruned, as on the slider."""
        return float(self._model.alpha)

    @alpha.setter
    @in_own_language
    def alpha(self, alpha: float) -> None:
        if not isinstance(alpha, Real) or not 0 <= float(alpha) < math.inf:
            raise InputError(Message("Alpha is a number from 0 up, such as 2.5. The tree is unchanged."))
        self._adopt(self._model.at_alpha(float(alpha)))
        self._announce()

    @property
    def tree(self) -> int:
        """Which tree of an ensemble is shown, counted from 0. Another one starts unpruned, with its root selected."""
        return self._model.member.index if self._model.member else 0

    @tree.setter
    @in_own_language
    def tree(self, index: int) -> None:
        require_member(index, len(self._model.member.ensemble) if self._model.member else 1)
        if index != self.tree:
            self._open_tree(int(index))
            self._wanted = ROOT
            self._announce()

    @property
    @in_own_language
    def rows(self) -> pd.DataFrame:
        """The rows that reach the selected node, held-out ones too, in their own order and with their own index."""
        if (rows := self._rows_at(self._selected)) is None:
            raise InputError(Message("This view holds no rows. Pass them with the model: explore(model, X, y)."))
        return rows

    @in_own_language
    def widget(self, height: int = display.HEIGHT) -> "TreeWidget":
        """Return a new widget of this view, to lay out, to observe, or to wrap in `marimo.ui.anywidget`."""
        return display.widget_of(self, height)

    @property
    def _selected(self) -> int:
        model = self._model
        way = model.grown.path(self._wanted)
        return next((int(node) for node in way if model.path.leaf_from[node] <= model.step), self._wanted)

    @property
    def _cases(self) -> Floats | None:
        """(n_rows, n_features) all the rows that there are, with a target or without."""
        return self._train_test.prepared.dataset.X if self._train_test else None

    def _rows_at(self, node: int) -> pd.DataFrame | None:
        """Return a file's rows, with their positions in it as the index."""
        if (split := self._train_test) is None:
            return None
        found = [part.table_rows[rows_at(self._model.grown, part.data.X, node).index] for part in split.subsets]
        positions = np.unique(np.concatenate(found))
        return split.train.frame(positions).set_axis(positions)

    def _announce(self) -> None:
        for widget in list(WIDGETS.get(self, ())):
            widget.follow()

    @in_own_language
    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> display.Bundle:
        return display.bundle_of(self)

    @in_own_language
    def _ipython_display_(self) -> None:
        display.show_in_ipython(self)

    @in_own_language
    def _display_(self) -> Any:
        return display.for_marimo(self)
