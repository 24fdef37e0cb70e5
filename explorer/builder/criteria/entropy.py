"""Entropy as a criterion. Its gain is the information gain, and its proxy is `Σ c·log c − w·log w`."""

from collections.abc import Sequence

import numpy as np

from explorer.builder.criteria.criterion import Criterion, SumOverClasses, at_least_one, joined_terms
from explorer.text.glossary import Term
from explorer.text.messages import Message
from explorer.tree.arrays import Floats, Ints
from explorer.tree.impurity import entropy


def _formula(shares: Sequence[str]) -> str:
    return "− " + joined_terms([f"{share} log₂ {share}" for share in shares], "−")


def _n_log_n(amounts: Ints) -> Floats:
    n = at_least_one(amounts)
    n *= np.log2(n)
    return n


ENTROPY_SUM = SumOverClasses(_n_log_n, _n_log_n, np.subtract)
ENTROPY = Criterion(
    Term(
        Message("entropy"),
        Message("How mixed the classes are, in bits: 0 when all rows agree, 1 for two classes half and half."),
    ),
    entropy,
    _formula,
    weighted_name=Message("conditional entropy"),
    shortcut=ENTROPY_SUM,
)
