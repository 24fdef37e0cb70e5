"""Everything that one visitor has chosen, in one object. Widgets only mirror it, so links and lessons can set it."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from explorer.data.samples import SAMPLES
from explorer.pipeline.defaults import SMALL_TABLE, with_starting_pruning
from explorer.pipeline.source_file import Source
from explorer.render.viewer.scene import VIEWS
from explorer.tree.address import Address
from explorer.tree.tree import Tree
from explorer.ui.cache import Caches
from explorer.ui.job import Job, sample_source


@dataclass
class State:
    job: Job = field(default_factory=lambda: Job.for_file(sample_source(next(iter(SAMPLES)))))
    last_good: Job | None = None  # shown while `job` gives an error
    own: Job | None = None  # the visitor's previous table of their own, as they left it
    pending: Job | None = None  # a change that would discard a hand-made tree, and waits for a yes

    selected: Address = ()
    zoom: Address = ()
    looked_at: Tree | None = None  # the tree in which those two were chosen; None takes them as they are
    view: str = VIEWS[0]
    ghosts: bool = False
    presenting: bool = False
    is_new: bool = True  # the address that the visitor came by is still to be followed

    choices: dict[str, Any] = field(default_factory=dict)  # open tabs, and panels' own small settings, by widget key
    messages: list[str] = field(default_factory=list)  # said once, at the next drawing
    caches: Caches = field(default_factory=lambda: Caches(tables=3, train_tests=3, trees=6))  # freed when they leave

    def propose(self, job: Job) -> None:
        """Show this job, unless that would silently throw away a tree made by hand."""
        is_other_tree = job.growth != self.job.growth or job.saved not in (None, self.job.saved)
        if self.job.recipe.moves and is_other_tree:
            self.pending = job
        else:
            self.accept(job)

    def accept(self, job: Job) -> None:
        if job.source is not self.job.source:
            self.selected = self.zoom = ()
            if not self.job.sample and not self.job.needs_defaults:  # a file that was never read is not worth keeping
                self.own = self.job
            elif job is self.own:
                self.own = None
        self.job, self.pending = job, None

    def discard_moves(self) -> None:
        """Go ahead with the pending change."""
        if job := self.pending:
            is_same_work = job.recipe.moves == self.job.recipe.moves and not job.saved
            recipe = replace(job.recipe, moves=())
            recipe = with_starting_pruning(recipe, SMALL_TABLE) if recipe.holdout else recipe
            self.accept(replace(job, recipe=recipe) if is_same_work else job)

    def change(self, **parts: Any) -> None:
        """Replace parts of the recipe. A saved tree then no longer stands for it, so the tree is grown again."""
        self.propose(replace(self.job, recipe=replace(self.job.recipe, **parts), saved=None, wants_best=False))

    def open_file(self, source: Source) -> None:
        self.propose(Job.for_file(source, self.job.recipe.settings.criterion))

    def keep(self, key: str, subject: object, value: Any) -> None:
        """Remember a choice that means something only for this subject: a tree, a node, a table."""
        self.choices[key] = subject, value

    def kept(self, key: str, subject: object, default: Any = None) -> Any:
        about, value = self.choices.get(key, (None, default))
        return value if about == subject else default

    def go_to(self, selected: Address, zoom: Address = ()) -> None:
        """Select a node of whichever tree is drawn next."""
        self.selected, self.zoom, self.looked_at = selected, zoom, None


def visitor_state() -> State:
    if "state" not in st.session_state:
        st.session_state["state"] = State()
    return st.session_state["state"]
