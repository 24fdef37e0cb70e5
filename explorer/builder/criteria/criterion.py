"""What a split criterion provides: its impurity, that impurity's formula, and their names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.text.glossary import Term
from explorer.text.messages import Message
from explorer.tree.arrays import Floats, Ints

GAIN = Term(
    Message("gain"),
    Message("How much the split lowers the impurity: the node's own, less the weighted mean of its branches'."),
)
MOST_TERMS = 12  # written out in a formula


@dataclass(frozen=True)
class SumOverClasses:
    """A quick way to the proxy, where it is `combine(Σ term(class's amount), base(total amount))`.

    Amounts are whole numbers (see `NodeStatistics`), so raising 0 to 1 is all it takes to avoid log 0 and 0 / 0.
    """

    term: Callable[[Ints], Floats]
    base: Callable[[Ints], Floats]
    combine: np.ufunc
    is_quadratic: bool = False  # Σ amount² / total, for which two classes need one running sum


@dataclass(frozen=True)
class Criterion:
    term: Term  # the impurity's name, and its help
    impurity: Callable[[Floats], Floats]  # from class weights along the last axis, which may all be 0
    formula: Callable[[Sequence[str]], str]  # the same sum for a reader, from the classes' shares such as "9/15"
    gain: Term = GAIN
    weighted_name: Message | None = None  # of the branches' mean impurity, if it has a name of its own
    shortcut: SumOverClasses | None = None  # without one the search is slower, and finds the same splits

    def proxy(self, sums: Ints, amount: Ints) -> Floats:
        """Return minus the weight times the impurity, up to a constant, from each class's amount along the first axis.

        A split's gain is its branches' proxies less that of their union, over the node's weight.
        """
        if quick := self.shortcut:
            return quick.combine(quick.term(sums).sum(axis=0), quick.base(amount))
        return -amount * self.impurity(np.moveaxis(sums, 0, -1).astype(np.float64))


def at_least_one(amounts: Ints) -> Floats:
    return np.maximum(amounts, 1, dtype=np.float64)


def joined_terms(terms: Sequence[str], sign: str) -> str:
    """Write the terms of a formula with a sign between them, leaving out the last of very many."""
    return f" {sign} ".join(first_terms(terms))


def first_terms(terms: Sequence[str]) -> Sequence[str]:
    return [*terms[:MOST_TERMS], "…"] if len(terms) > MOST_TERMS else terms
