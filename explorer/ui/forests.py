"""The forests that panels ask for. They are kept with the training rows, so no change to the tree grows one again."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from explorer.builder.forest import Forest, ForestSettings, grow_forest, member_settings
from explorer.builder.progress import Progress
from explorer.evaluate.out_of_bag import ForestVotes, VoteCount, Votes, forest_votes, votes_on
from explorer.pipeline.train_test_split import Subset
from explorer.pipeline.yardstick import Yardstick, forest_asked, on_training_rows, on_unseen_rows
from explorer.render.exports.formats import Export
from explorer.text.messages import Message
from explorer.ui.cache import Scope
from explorer.ui.memory_needs.trees import can_keep_forest, room_for_forest, room_to_vote
from explorer.ui.workspace import Workspace

GROWING = Message("Growing the forest")


@dataclass(frozen=True, eq=False)
class GrownForest:
    forest: Forest
    out_of_bag: Votes


def forest_of(workspace: Workspace, asked: ForestSettings, grow: Callable[[Progress], GrownForest]) -> GrownForest:
    """Return this forest of the workspace's rows, whichever panel grew it; or else `grow` it."""
    return workspace.cached(Scope.ROWS, ("forest", _key(workspace, asked)), grow, GROWING)


def votes_of(workspace: Workspace) -> ForestVotes:
    """Return the votes of the forest that the recipe asks for. The trees of a large one are not kept."""
    assert workspace.train_test
    recipe, subsets = workspace.model.recipe, [subset.data for subset in workspace.train_test.subsets]
    asked, train, test = forest_asked(recipe), subsets[0], subsets[1] if subsets[1:] else None

    def grow(report: Progress) -> GrownForest:
        count = VoteCount(train, asked)
        with room_for_forest(train, asked.n_trees) as most_bytes:
            forest = grow_forest(train, recipe.settings, asked, report, most_bytes, count.add)
        return GrownForest(forest, count.votes())

    def vote(report: Progress) -> ForestVotes:
        if not can_keep_forest(train, asked.n_trees):
            with room_to_vote(asked.n_trees, *subsets):
                return forest_votes(train, test, recipe.settings, asked, report)
        grown = forest_of(workspace, asked, grow)
        with room_to_vote(asked.n_trees, *subsets):
            return ForestVotes(grown.out_of_bag, None if test is None else votes_on(grown.forest, test, report))

    scope = Scope.TREE if workspace.job.test else Scope.ROWS  # a test file is the visitor's own
    return workspace.cached(scope, ("votes", _key(workspace, asked)), vote, GROWING)


def yardstick_of(workspace: Workspace, subset: Subset) -> Yardstick:
    """Compare the tree on screen with that forest, on one subset of the rows."""
    assert workspace.train_test
    if subset is workspace.train_test.test:
        return on_unseen_rows(workspace.model, subset, votes_of(workspace))
    return on_training_rows(workspace.model, subset, votes_of(workspace), workspace.validation(insist=True))


def forest_keywords(workspace: Workspace, export: Export) -> dict[str, Any]:
    """Return what an export needs of that forest, so that it does not grow another."""
    if not (export.from_forest and workspace.model.recipe.forest and workspace.train_test):
        return {}
    if export.from_forest == "votes":
        return {"votes": votes_of(workspace)}
    return {"yardstick": yardstick_of(workspace, workspace.train_test.subsets[-1])}


def _key(workspace: Workspace, asked: ForestSettings) -> Hashable:
    return asked, member_settings(workspace.model.recipe.settings)
