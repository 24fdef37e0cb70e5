"""Undo and redo for a tree made by hand."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from explorer.builder.growth.manual import Move
from explorer.builder.specification import Pruning
from explorer.tree.address import Address
from explorer.ui.state import State


@dataclass(frozen=True)
class Version:
    moves: tuple[Move, ...]  # none for the algorithm's own tree
    pruning: Pruning = field(default_factory=Pruning)
    selected: Address = ()

    @classmethod
    def shown(cls, state: State) -> "Version":
        return cls(state.job.recipe.moves, state.job.recipe.pruning, state.selected)


@dataclass
class History:
    """Whole versions are kept, so that starting over can be undone like any move."""

    subject: Hashable = None  # the rows and settings that the moves were made on
    # That of the algorithm's tree, which comes back when no move is left.
    usual_pruning: Pruning = field(default_factory=Pruning)
    past: list[Version] = field(default_factory=list)
    future: list[Version] = field(default_factory=list)

    @classmethod
    def of(cls, state: State, usual_pruning: Pruning) -> "History":
        """Return the visitor's history, which starts afresh when the rows or the settings have changed."""
        history = state.of(cls)
        if history.subject != state.job.growth:
            history.subject, history.usual_pruning = state.job.growth, usual_pruning
            history.past, history.future = [], []
        if not state.job.recipe.moves:
            history.usual_pruning = state.job.recipe.pruning
        return history

    def make(self, state: State, version: Version) -> None:
        self.past.append(Version.shown(state))
        self.future.clear()
        self._show(state, version)

    def undo(self, state: State) -> None:
        now = Version.shown(state)
        if self.past or now.moves:
            self.future.append(now)
            # A tree that was opened from a file has no past, but it has its moves.
            self._show(state, self.past.pop() if self.past else Version(now.moves[:-1], selected=now.moves[-1].at))

    def redo(self, state: State) -> None:
        if self.future:
            self.past.append(Version.shown(state))
            self._show(state, self.future.pop())

    def _show(self, state: State, version: Version) -> None:
        state.change(moves=version.moves, pruning=version.pruning if version.moves else self.usual_pruning)
        state.go_to(version.selected)
