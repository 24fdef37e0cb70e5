"""What every panel is handed: the tree on screen, its rows, the selection, and a cache for what follows from them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from explorer.builder.growth.methods import IMPORTED
from explorer.builder.progress import Progress
from explorer.evaluate.cross_validation import FOLDS, CrossValidation, why_not_cross_validated
from explorer.pipeline.cost import is_costly
from explorer.pipeline.file_to_tree import validate
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.viewer.alpha_slider import AlphaSlider
from explorer.render.viewer.scene import Scene
from explorer.text.language import current_language
from explorer.text.messages import Message, Text, tr
from explorer.tree.address import address, node_at
from explorer.tree.dataset import Rows
from explorer.tree.provenance import Proof
from explorer.tree.routing import rows_at
from explorer.tree.tree import Tree
from explorer.ui.cache import SHARED_CACHES, Cache, Scope
from explorer.ui.job import Job
from explorer.ui.memory_needs.trees import room_to_grow
from explorer.ui.progress import WORKING, ProgressBar
from explorer.ui.state import State

T = TypeVar("T")
RESULTS_KEPT = 48  # for one tree


@dataclass(frozen=True, eq=False)
class Grown:
    """A tree before alpha pruning, with all that was worked out from it. They are kept and dropped together."""

    model: Model
    warnings: tuple[Text, ...]
    cost: float  # of growing it again
    found: Tree | None = None  # by the search for the optimal tree, before any pruner
    results: Cache = field(default_factory=lambda: Cache(RESULTS_KEPT))  # those of Scope.TREE
    validation: Cache = field(default_factory=lambda: Cache(4))  # by metric; apart, so that nothing crowds it out


@dataclass(frozen=True, eq=False)
class Workspace:
    state: State
    job: Job  # the state's job, or its last good one
    train_test: TrainTestSplit | None  # None for a saved tree opened without its data
    model: Model  # at the alpha on screen
    grown: Grown
    progress: ProgressBar
    notes: tuple[Text, ...] = ()  # warnings to show above the tree

    @property
    def tree(self) -> Tree:
        return self.model.tree

    @cached_property
    def node(self) -> int:
        """The selected node, or its nearest ancestor that pruning has left."""
        return node_at(self.tree, self.state.selected)

    def select(self, node: int) -> None:
        self.state.selected = address(self.model.grown, node)

    def set_alpha(self, alpha: float) -> None:
        self.update(lambda job: job.at_alpha(alpha))

    def ask_for_best_alpha(self) -> None:
        self.update(lambda job: replace(job, wants_best=True))

    def update(self, change: Callable[[Job], Job]) -> None:
        """Change the job on screen, which during an error is the last good one."""
        state = self.state
        is_current = state.job is state.last_good
        state.last_good = change(state.last_good or self.job)
        if is_current:
            state.job = state.last_good

    def cached(self, scope: Scope, key: Hashable, compute: Callable[[Progress], T], label: Text = WORKING) -> T:
        """Return a result that depends only on what the scope names and on `key`, such as a node or a step.

        `compute` may report its progress, which is shown with the label.
        """
        if scope is Scope.ROWS:
            cache = (SHARED_CACHES if self.job.sample else self.state.caches).from_rows
            key = (self.job.rows, self.tree.schema.task, key)
        elif scope is Scope.TREE:
            cache = self.grown.results
        else:
            wording = (current_language(), self.model.positive, self.model.metric)
            cache = self.state.private_results.get((self.grown, wording), lambda _: Cache(RESULTS_KEPT))
        return self.progress.through(cache, key, compute, label)

    def rows_at(self, train_test: TrainTestSplit, node: int) -> Rows:
        """Return the training rows that reach a node."""
        return self.cached(
            Scope.TREE, ("rows", node), lambda _: rows_at(self.model.grown, train_test.train.data.X, node)
        )

    @property
    def scene(self) -> Scene:
        return self.cached(Scope.VISITOR, "scene", lambda _: Scene.of(self.model, self.train_test))

    @property
    def slider(self) -> AlphaSlider:
        return self.cached(Scope.VISITOR, "slider", lambda _: AlphaSlider(self.model, self.train_test))

    @property
    def why_not_validated(self) -> Message | None:
        """Why this tree cannot be cross-validated, if it cannot."""
        if self.model.grown.is_imported:
            return IMPORTED.why_not_cross_validated
        if self.train_test is None:
            return Message("Cross-validation needs the rows, and a saved tree holds none.")
        if self.model.grown.provenance.proof is Proof.STOPPED and self.model.recipe.settings.time_limit is None:
            return Message("Cross-validation would repeat the search ten times. Search on first, or set a time limit.")
        return why_not_cross_validated(self.train_test.train.data, self.model.recipe.specification)

    @property
    def can_validate(self) -> bool:
        return self.why_not_validated is None

    @property
    def validation_waits(self) -> bool:
        """Whether cross-validation costs enough to wait for a click."""
        return is_costly(self.grown.cost, FOLDS)

    @property
    def is_validated(self) -> bool:
        return self.model.metric in self.grown.validation

    def validation_on_request(self) -> CrossValidation | None:
        """Cross-validate because the visitor asks for it, with a button by which they can think better of it."""
        with self.progress.stoppable(tr("Stop"), lambda: self.update(lambda job: replace(job, wants_best=False))):
            return self.validation(insist=True)

    def validation(self, insist: bool = False) -> CrossValidation | None:
        """Return None if this tree cannot be cross-validated, or if that is costly and nobody has insisted yet."""
        is_waiting = self.validation_waits and not insist and not self.is_validated
        if not (train_test := self.train_test) or not self.can_validate or is_waiting:
            return None

        def scores(report: Progress) -> CrossValidation:
            with room_to_grow(train_test.train.data, self.model.recipe.settings):
                return validate(self.model, train_test, report)

        label = Message("Cross-validating: growing ten trees")
        return self.progress.through(self.grown.validation, self.model.metric, scores, label)
