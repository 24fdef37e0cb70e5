"""What every panel is handed: the tree on screen, its rows, the selection, and a cache for what follows from them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from explorer.builder.progress import Progress
from explorer.evaluate.cross_validation import CrossValidation
from explorer.pipeline.defaults import LARGE_TABLE
from explorer.pipeline.file_to_tree import validate
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.viewer.alpha_slider import AlphaSlider
from explorer.render.viewer.scene import Scene
from explorer.tree.address import address, node_at
from explorer.tree.dataset import Rows
from explorer.tree.routing import rows_at
from explorer.tree.tree import Tree
from explorer.ui.cache import Cache
from explorer.ui.job import Job
from explorer.ui.progress import ProgressBar
from explorer.ui.state import State

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Grown:
    """A tree before alpha pruning, with all that was worked out from it. They are kept and dropped together."""

    model: Model
    lasting: Cache = field(default_factory=lambda: Cache(8))  # needed on every drawing, or costly
    passing: Cache = field(default_factory=lambda: Cache(48))  # the panels' results


@dataclass(frozen=True, eq=False)
class Workspace:
    state: State
    job: Job  # the state's job, or its last good one
    train_test: TrainTestSplit | None  # None for a saved tree opened without its data
    model: Model  # at the alpha on screen
    grown: Grown
    progress: ProgressBar
    notes: tuple[str, ...] = ()  # warnings to show above the tree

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

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A result that depends on the grown tree, its rows and `key`. Put the step or the node in the key if used."""
        return self.grown.passing.get(key, compute)

    def slow(self, key: Hashable, label: str, compute: Callable[[Progress], T], cache: Cache | None = None) -> T:
        """As `cached`, for work that reports its progress."""

        def run() -> T:
            with self.progress.running(label) as progress:
                return compute(progress)

        return (cache or self.grown.passing).get(key, run)

    def rows_at(self, train_test: TrainTestSplit, node: int) -> Rows:
        """The training rows that reach a node."""
        return self.cached(("rows", node), lambda: rows_at(self.model.grown, train_test.train.data.X, node))

    @property
    def scene(self) -> Scene:
        model, train = self.model, self.train_test.train.data if self.train_test else None
        return self.grown.lasting.get("scene", lambda: Scene(model.grown, model.algorithm, model.path, train))

    @property
    def stops(self) -> AlphaSlider:
        return self.grown.lasting.get("stops", lambda: AlphaSlider(self.model, self.train_test))

    @property
    def can_validate(self) -> bool:
        return self.train_test is not None and len(self.train_test.train.data) > 1 and not self.model.recipe.moves

    @property
    def is_large(self) -> bool:
        """Costly work waits for a click."""
        return self.train_test is not None and len(self.train_test.prepared.dataset) > LARGE_TABLE

    @property
    def is_validated(self) -> bool:
        return "validation" in self.grown.lasting

    def validation(self, insist: bool = False) -> CrossValidation | None:
        """None if this tree cannot be cross-validated, or if the table is large and nobody has insisted yet."""
        if (
            not (train_test := self.train_test)
            or not self.can_validate
            or (self.is_large and not insist and not self.is_validated)
        ):
            return None
        label = "Cross-validating: growing ten trees"
        return self.slow(
            "validation", label, lambda report: validate(self.model, train_test, report), self.grown.lasting
        )
