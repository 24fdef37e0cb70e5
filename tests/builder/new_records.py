"""A criterion and a pruner that the product lacks, written as docs/contributing.md says to."""

from dataclasses import replace

import numpy as np

from explorer.builder.algorithms import Algorithm
from explorer.builder.criteria.criterion import Criterion
from explorer.builder.pruning.methods import Pruner
from explorer.text.glossary import Term
from explorer.text.messages import Message
from explorer.tree.impurity import shares
from explorer.tree.tree import Origin

MISCLASSIFICATION = Criterion(
    Term(Message("error rate"), Message("The share of the rows outside the largest class.")),
    impurity=lambda weights: 1 - shares(weights).max(axis=-1),
    formula=lambda fractions: f"1 − max({', '.join(fractions)})",
)
BY_ERRORS = Algorithm("by-errors", Message("CART (errors)"), Message("By the error rate."), MISCLASSIFICATION)


def cut_to_a_stump(tree, data, settings, progress):
    below_root = ~tree.is_leaf & (tree.node_depth > 0)
    return replace(tree, origin=np.where(below_root, Origin.PRUNED, tree.origin)).cut(below_root)


STUMP = Pruner("stump", Message("To a stump"), Message("One split."), cut_to_a_stump, Message("Only the root splits."))
