"""The impurity measures, in the form that the search needs.

A set of rows has a *merit*: up to a constant, minus its weight times its impurity. With class weights c that add
up to w, it is `Σ c·log c − w·log w` for entropy and `Σ c² / w` for Gini; for squared error it is `s² / w`, where s
is the sum of the targets. A split's gain is its branches' merits less that of their union, over the node's weight.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.tree.arrays import Floats, Ints
from explorer.tree.impurity import entropy, gini


@dataclass(frozen=True)
class Measure:
    """Amounts are whole numbers (see `Tally`), so raising 0 to 1 is all it takes to avoid log 0 and 0 / 0."""

    name: str
    of_classes: Callable[[Floats], Floats]  # the impurity itself, from class weights
    term: Callable[[Ints], Floats]  # of one class's amount
    base: Callable[[Ints], Floats]  # of the total amount
    combine: np.ufunc  # (sum of terms, base) -> merit
    is_quadratic: bool

    def merit(self, sums: Ints, amount: Ints) -> Floats:
        """From each class's amount, along the first axis, and their total."""
        return self.combine(self.term(sums).sum(axis=0), self.base(amount))


def _at_least_one(amounts: Ints) -> Floats:
    return np.maximum(amounts, 1).astype(np.float64)


def _n_log_n(amounts: Ints) -> Floats:
    n = _at_least_one(amounts)
    n *= np.log2(n)
    return n


def _square(amounts: Ints) -> Floats:
    return np.square(amounts, dtype=np.float64)


ENTROPY = Measure("entropy", entropy, _n_log_n, _n_log_n, np.subtract, is_quadratic=False)
GINI = Measure("Gini", gini, _square, _at_least_one, np.divide, is_quadratic=True)
SQUARED_ERROR = Measure("squared error", gini, _square, _at_least_one, np.divide, is_quadratic=True)
