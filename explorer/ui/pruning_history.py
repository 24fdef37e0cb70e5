"""What the pruning method decided for the tree on screen. It is worked out by growing that tree again."""

from explorer.builder.fit import already_grown
from explorer.builder.progress import Progress
from explorer.explain.pruning_decisions import MethodDecisions
from explorer.pipeline.pruning_history import replayed_method, staged
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.ghost_cards import GhostCards
from explorer.text.messages import Message
from explorer.ui.cache import Scope
from explorer.ui.memory_needs.trees import room_to_grow
from explorer.ui.workspace import Workspace


def method_of(workspace: Workspace, train_test: TrainTestSplit) -> MethodDecisions | None:
    """Return the decisions of the method that pruned before alpha, if one did."""
    model = workspace.model

    def replayed(report: Progress) -> MethodDecisions | None:
        with room_to_grow(train_test.train.data, model.recipe.settings), already_grown(workspace.grown.found):
            return replayed_method(model, train_test, report)

    if not model.pruner.cuts:
        return None
    return workspace.cached(Scope.TREE, "pruning decisions", replayed, Message("Growing the unpruned tree"))


def ghosts_of(workspace: Workspace, train_test: TrainTestSplit) -> GhostCards | None:
    """Return the branches that it cut."""
    model = workspace.model
    if not (method := method_of(workspace, train_test)):
        return None
    return workspace.cached(
        Scope.VISITOR,
        ("ghosts", model.positive),
        lambda _: GhostCards(model.grown, staged(model, train_test, method.end()), train_test),
    )
