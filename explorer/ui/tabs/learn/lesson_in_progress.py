"""A lesson under way: it sets up the app step by step, and at the end puts back what the visitor had."""

from dataclasses import dataclass, replace
from functools import cache

from explorer.data.samples import key_for
from explorer.lessons.cues import Cue, cues_of
from explorer.lessons.served import public_lessons
from explorer.text.language import ENGLISH, current_language, languages
from explorer.text.messages import Message
from explorer.text.screens import LearnPanel
from explorer.ui.job import Job, sample_source
from explorer.ui.state import Kept, OpenTabs, State
from explorer.ui.tabs.explore import impurity_panel
from explorer.ui.tabs.learn import side_by_side, watch_growth, watch_pruning
from explorer.ui.tabs.learn.forest import choices as forest
from explorer.ui.tabs.learn.shared import LearnViewState


@dataclass(frozen=True)
class LessonPosition:
    """A lesson that is ready to run, and one of its steps."""

    title: str
    cues: tuple[Cue, ...]
    index: int = 0
    name: str | None = None  # of its file, if links can name it

    @property
    def cue(self) -> Cue:
        return self.cues[self.index]


@dataclass
class LessonInProgress:
    before: State  # a copy from when the first lesson began, which holds the visitor's own panels and tabs
    at: LessonPosition
    job: Job  # as the present step set it up
    is_asking: bool = False  # whether going to `wanted` may discard the visitor's work
    wanted: LessonPosition | None = None
    reply: str = ""  # to the step's question, as it was typed or chosen
    shows_answer: bool = False
    language: str | None = None  # in which the step was last drawn


@dataclass
class LessonsState:
    """The one panel's state that a lesson does not set aside."""

    in_progress: LessonInProgress | None = None
    uploaded: bytes | None = None  # the visitor's own lesson file


@cache  # the same for every visitor who reads this language
def start_of(name: str, language: str | None = None) -> LessonPosition:
    """Return the first step of the public lesson with this file name."""
    lesson = public_lessons(language or ENGLISH)[name]
    if language and lesson is public_lessons()[name]:  # the original is worked out once, whoever reads it
        return start_of(name)
    return LessonPosition(lesson.title, cues_of(lesson), name=name)


def linked_step(stem: str, number: int) -> LessonPosition | None:
    """Return the step that a link names, counted from 1, if there is one."""
    name = f"{key_for(stem)}.toml"
    if name in public_lessons() and 1 <= number <= len(public_lessons()[name].steps):
        return replace(start_of(name, current_language()), index=number - 1)
    return None


def current_lesson(state: State) -> LessonInProgress | None:
    return state.of(LessonsState).in_progress


def follow_language(state: State, lesson: LessonInProgress) -> bool:
    """Put the step into the visitor's language, and return whether it had to be set up afresh.

    That is so when another language's table is on screen: after a switch, or by a link that was made in that language.
    """
    if not (name := lesson.at.name) or lesson.language == state.language:
        return False
    lesson.language, lesson.reply, lesson.is_asking = state.language, "", False
    lesson.at = at = replace(start_of(name, state.language), index=lesson.at.index)
    lesson.job = _job_of(at.cue, lesson.before)
    others = {public_lessons(language)[name].steps[at.index].sample for language in languages()} - {lesson.job.sample}
    if is_set_up := state.job.sample in others and not loss_warning(state, lesson):
        _show(state, lesson.before, at)
    return is_set_up


def loss_warning(state: State, lesson: LessonInProgress) -> Message | None:
    """Return a warning if going on would lose what the visitor has put on screen since the step was set up."""
    moves, kept = state.job.recipe.moves, (lesson.job, lesson.before.job, *state.tables.values())
    is_lost = moves and moves not in [job.recipe.moves for job in kept]
    return Message("Going on discards the tree that you made by hand.") if is_lost else None


def go(state: State, to: LessonPosition | None, insist: bool = False) -> None:
    """Show a step of any lesson, or with None leave the lessons. It asks first if the visitor's work would be lost."""
    lesson = current_lesson(state)
    if lesson and not insist and loss_warning(state, lesson):
        lesson.is_asking, lesson.wanted = True, to
    elif to:
        _show(state, lesson.before if lesson else replace(state), to)
    elif lesson:
        _restore(state, lesson.before)


def _job_of(cue: Cue, before: State) -> Job:
    return Job(sample_source(cue.step.sample) if cue.step.sample else before.job.source, cue.recipe)


def _show(state: State, before: State, at: LessonPosition) -> None:
    cue, step, lessons = at.cue, at.cue.step, state.of(LessonsState)
    state.accept(_job_of(cue, before))
    lessons.in_progress = LessonInProgress(before, at, state.job)
    # Each step starts with fresh panels, so that nothing chosen earlier hides what its text points at.
    state.panels, state.tabs = {LessonsState: lessons}, OpenTabs()
    state.open(step.show)
    state.go_to(cue.selected)
    state.view, state.ghosts = step.view, step.ghosts
    state.column = Kept(cue.selected, cue.column)
    state.of(LearnViewState).view = step.view
    watch_growth.cue(state, cue.split, step.ask and step.show is LearnPanel.WATCH)
    watch_pruning.cue(state, step.decision)
    impurity_panel.cue(state, step.impurity)
    side_by_side.cue(state, step.against)
    forest.cue(state, step.trees, step.bagging, step.member, step.row)


def _restore(state: State, before: State) -> None:
    state.of(LessonsState).in_progress = None
    state.job, state.last_good = before.job, before.last_good
    state.view, state.ghosts, state.panels, state.tabs = before.view, before.ghosts, before.panels, before.tabs
    state.column = before.column
    state.go_to(before.selected, before.zoom)
