"""A lesson under way: it sets up the app step by step, and at the end puts back what the visitor had."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from explorer.lessons.lesson import SCREENS
from explorer.lessons.script import Cue
from explorer.ui.job import Job, sample_source
from explorer.ui.learn import compare, watch
from explorer.ui.learn.shared import VIEW
from explorer.ui.state import State

COURSE = "course"  # among the visitor's choices


@dataclass
class Course:
    state: State
    before: State  # a copy, from when the first lesson began
    title: str = ""
    cues: tuple[Cue, ...] = ()
    index: int = 0
    job: Job | None = None  # as the present step set it up
    waiting: Callable[[], None] | None = None  # a move that would discard the visitor's work, until they agree

    @classmethod
    def of(cls, state: State) -> "Course | None":
        return state.choices.get(COURSE)

    @classmethod
    def start(cls, state: State, title: str, cues: tuple[Cue, ...]) -> None:
        course = cls.of(state) or cls(state, replace(state, choices=dict(state.choices)))

        def begin() -> None:
            state.choices[COURSE], course.title, course.cues = course, title, cues
            course._show(0)

        course._unless_it_discards(begin)

    @property
    def own_work(self) -> str | None:
        """What the visitor has put on screen since the step was set up, if going on would lose it."""
        job = self.state.job
        if self.job is None:
            return None
        if job.recipe.moves and job.recipe.moves != self.job.recipe.moves:
            return "the tree that you made by hand"
        is_theirs = job.source is None or not job.source.sample
        return "the file that you opened" if is_theirs and job.source is not self.job.source else None

    def go(self, index: int) -> None:
        self._unless_it_discards(lambda: self._show(index))

    def leave(self) -> None:
        self._unless_it_discards(self._restore)

    def answer(self, goes_on: bool) -> None:
        move, self.waiting = self.waiting, None
        if move and goes_on:
            move()

    def _unless_it_discards(self, move: Callable[[], None]) -> None:
        self.waiting = move
        if not self.own_work:
            self.answer(goes_on=True)

    def _show(self, index: int) -> None:
        state, cue, step = self.state, self.cues[index], self.cues[index].step
        self.index = index
        self.job = Job(sample_source(step.sample) if step.sample else self.before.job.source, cue.recipe)
        state.accept(self.job)
        state.go_to(cue.selected)
        state.view, state.ghosts = step.view, False
        state.choices |= SCREENS[step.show] | {VIEW: step.view}
        for stale in ("history", "draft", "rival"):
            state.choices.pop(stale, None)
        watch.cue(state, cue.split, step.ask)
        compare.cue(state, step.against)

    def _restore(self) -> None:
        state, before = self.state, self.before
        state.job, state.own, state.last_good, state.pending = before.job, before.own, before.last_good, None
        state.view, state.ghosts, state.choices = before.view, before.ghosts, before.choices
        state.go_to(before.selected, before.zoom)
