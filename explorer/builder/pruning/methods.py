"""The table of the ways to prune a tree. Cost-complexity pruning, by alpha, can follow any of them."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.builder.progress import Progress
from explorer.builder.pruning.by_validation import ValidationVerdicts, pre_pruning, reduced_error_pruning
from explorer.builder.pruning.error_based import prune_by_errors
from explorer.builder.settings import Settings
from explorer.errors import InputError
from explorer.text.messages import Message
from explorer.tree.dataset import Dataset, Schema
from explorer.tree.tree import Tree

NO_PRUNER = "none"
_OPTIMISTIC = Message("the held-out score is optimistic")


@dataclass(frozen=True)
class Pruner:
    key: str  # as flags, links and saved files name it
    title: Message
    help: Message
    # From a grown tree and its training rows to a smaller tree, whose new leaves have the origin PRUNED.
    prune: Callable[[Tree, Dataset, Settings, Progress | None], Tree] | None = None
    why_a_leaf: Message | None = None  # said of each of those leaves
    remark: Message | None = None  # shown beside such a tree's scores
    cross_validates: bool = False  # cross-validation chooses alpha
    needs_classes: bool = False
    # In the place of `prune`: from a grown tree, validation rows and `prune_ties` to a verdict on each split.
    judge: Callable[[Tree, Dataset, bool], ValidationVerdicts] | None = None
    can_prune_ties: bool = False

    @property
    def cuts(self) -> bool:
        """Whether it changes the grown tree before any alpha."""
        return bool(self.prune or self.judge)

    def suits(self, is_regression: bool) -> bool:
        return not (self.needs_classes and is_regression)

    def require_suitable(self, schema: Schema) -> None:
        if not self.suits(schema.is_regression):
            raise InputError(
                Message(
                    "The pruning method '{method}' counts wrong classes, but the task is regression. "
                    "Prune by alpha or by cross-validation instead.",
                    method=self.key,
                )
            )


PRUNERS = {
    pruner.key: pruner
    for pruner in (
        Pruner(NO_PRUNER, Message("Alpha, set by hand"), Message("Only the alpha that you give prunes the tree.")),
        Pruner(
            "cv",
            Message("Alpha, cross-validated"),
            Message("Cross-validation chooses the smallest tree within one standard error of the top score."),
            cross_validates=True,
        ),
        Pruner(
            "error-based",
            Message("Error-based (C4.5)"),
            Message("Branches are cut or raised by a pessimistic estimate of their errors, before alpha applies."),
            prune_by_errors,
            why_a_leaf=Message("Error-based pruning cut it: its estimated errors are no worse than its branches'."),
            remark=Message("after error-based pruning"),
            needs_classes=True,
        ),
        Pruner(
            "pre",
            Message("Pre-pruning"),
            Message("From the root down, a split is made only if the held-out rows fare better with it."),
            why_a_leaf=Message("Pre-pruning stopped here: the held-out rows fare no better if it is split."),
            remark=_OPTIMISTIC,
            judge=lambda tree, validation, _: pre_pruning(tree, validation),
        ),
        Pruner(
            "reduced-error",
            Message("Reduced-error pruning"),
            Message("From the leaves up, a subtree becomes a leaf if the held-out rows fare better without it."),
            why_a_leaf=Message("Reduced-error pruning cut it: the held-out rows fare no worse without its branches."),
            remark=_OPTIMISTIC,
            judge=reduced_error_pruning,
            can_prune_ties=True,
        ),
    )
}


def pruner_named(key: object) -> Pruner:
    if not isinstance(key, str) or key not in PRUNERS:
        raise InputError(
            Message(
                "There is no pruning called {name}. Choose one of {choices}.",
                name=repr(key),
                choices=", ".join(PRUNERS),
            )
        )
    return PRUNERS[key]
