"""A lesson under way: it sets up the app step by step, and at the end puts back what the visitor had."""

from dataclasses import dataclass, replace
from functools import cache

from explorer.lessons.lesson import SCREENS, built_in
from explorer.lessons.script import Cue, cues_of
from explorer.ui.job import Job, sample_source
from explorer.ui.state import State
from explorer.ui.tabs.learn import compare
from explorer.ui.tabs.learn import watch_growth as watch
from explorer.ui.tabs.learn.shared import VIEW

COURSE = "course"  # among the visitor's choices


@dataclass(frozen=True)
class Bookmark:
    title: str
    cues: tuple[Cue, ...]
    index: int = 0
    name: str | None = None  # of a built-in lesson's file


@dataclass
class Course:
    before: State  # a copy, from when the first lesson began
    at: Bookmark
    job: Job  # as the present step set it up
    is_asking: bool = False  # whether going to `wanted` may discard the visitor's work
    wanted: Bookmark | None = None


@cache  # the same for every visitor
def start_of(name: str) -> Bookmark:
    lesson = built_in()[name]
    return Bookmark(lesson.title, cues_of(lesson), name=name)


def course_of(state: State) -> Course | None:
    return state.choices.get(COURSE)


def own_work(state: State, course: Course) -> str | None:
    """What the visitor has put on screen since the step was set up, if going on would lose it."""
    job, kept = state.job, [job for job in (course.job, course.before.job, course.before.own) if job]
    if job.recipe.moves and job.recipe.moves not in [other.recipe.moves for other in kept]:
        return "the tree that you made by hand"
    is_new_file = not job.sample and job.source not in [other.source for other in kept]
    return "the file that you opened" if is_new_file else None


def go(state: State, to: Bookmark | None, insist: bool = False) -> None:
    """Show a step of any lesson, or with None leave the lessons."""
    course = course_of(state)
    if course and not insist and own_work(state, course):
        course.is_asking, course.wanted = True, to
    elif to:
        _show(state, course.before if course else replace(state, choices=dict(state.choices)), to)
    elif course:
        _restore(state, course.before)


def _show(state: State, before: State, at: Bookmark) -> None:
    cue = at.cues[at.index]
    step = cue.step
    state.accept(Job(sample_source(step.sample) if step.sample else before.job.source, cue.recipe))
    state.go_to(cue.selected)
    state.view, state.ghosts = step.view, False
    state.choices |= SCREENS[step.show] | {VIEW: step.view, COURSE: Course(before, at, state.job)}
    for stale in ("history", "hand_split", "case", "rival"):
        state.choices.pop(stale, None)
    watch.cue(state, cue.split, step.ask)
    compare.cue(state, step.against)


def _restore(state: State, before: State) -> None:
    state.job, state.own, state.last_good = before.job, before.own or state.own, before.last_good
    state.view, state.ghosts, state.choices = before.view, before.ghosts, before.choices
    state.go_to(before.selected, before.zoom)
