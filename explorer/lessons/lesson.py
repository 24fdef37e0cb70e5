"""A lesson file, read and checked. docs/lessons.md gives the format."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.forest import ForestSettings
from explorer.data.samples import SAMPLES, key_for
from explorer.errors import InputError
from explorer.pipeline.keywords import KEYWORDS, REPEATABLE, recipe_from_keywords
from explorer.pipeline.persistence.json_records import from_json, not_among, one_of
from explorer.text.language import ENGLISH
from explorer.text.lists import comma_separated
from explorer.text.messages import Message, PluralMessage
from explorer.text.screens import ExplorePanel, LearnPanel, Screen, Tab, View, screen_named

FOLDER = Path(__file__).parent
LARGEST_FILE = 100_000  # bytes
MOST_STEPS = 30

# What a step can show: not the list of lessons, on which the Learn tab may stand.
SHOWABLE: tuple[Tab | ExplorePanel | LearnPanel, ...] = (
    *(tab for tab in Tab if tab is not Tab.LEARN),
    *ExplorePanel,
    *(panel for panel in LearnPanel if panel is not LearnPanel.LESSONS),
)


@dataclass(frozen=True)
class WrittenQuestion:
    """A step's `question`, as the file has it."""

    text: str
    answer: str  # one {placeholder}
    choices: tuple[str, ...] = ()
    tolerance: float | None = None  # for a number, in the unit in which the answer is shown
    hint: str | None = None  # said after a wrong reply
    explanation: str | None = None  # said with the answer


@dataclass(frozen=True)
class Step:
    """A `[[step]]` of the file. Its title and text are the author's own words, and pass through no catalogue."""

    title: str
    text: str  # with {placeholders} for its figures
    sample: str | None = None  # None: whichever table is open
    leaves: int | None = None  # prune to at most this many, whatever the settings say of alpha
    node: tuple[int, ...] | None = None  # the branches taken from the root, each counted from 1
    show: Tab | ExplorePanel | LearnPanel = Tab.EXPLORE
    view: View = View.DIAGRAM
    ask: bool = False  # for LearnPanel.WATCH: ask the room
    against: str | None = None  # for LearnPanel.SIDE_BY_SIDE: the criterion of the second tree
    column: str | None = None  # the one that the inspector's panels are about
    decision: int = 0  # for LearnPanel.WATCH_PRUNING: how many decisions have been made
    ghosts: bool = False  # draw what pruning has cut
    impurity: bool = False  # for ExplorePanel.ARITHMETIC: unfold the chart of the impurities
    question: WrittenQuestion | None = None
    # For the Forest panels, and for the figures about a forest:
    trees: int = ForestSettings.n_trees
    bagging: bool = False
    member: int = 1  # the open tree, counted from 1
    row: int | None = None  # of the table, counted from 1: the case that the trees answer


@dataclass(frozen=True)
class _Head:
    title: str
    about: str = ""
    sample: str | None = None
    formulas: bool = False


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    about: str
    steps: tuple[Step, ...]
    settings: tuple[dict[str, Any], ...]  # each step's recipe, as keywords
    raw: bytes
    has_formulas: bool = False  # if not, as in the files of version 0.1, a dollar sign is only that

    @property
    def needs_table(self) -> bool:
        """Whether some step runs on whichever table is open."""
        return any(step.sample is None for step in self.steps)


def built_in(language: str = ENGLISH) -> dict[str, Lesson]:
    """Return the lessons that come with the app, by file name, which gives their order.

    A translation has the same name, in a folder named after its language. A lesson with none is given in English.
    """
    return _lessons_in(FOLDER) if language == ENGLISH else built_in() | _lessons_in(FOLDER / language)


@cache
def _lessons_in(folder: Path) -> dict[str, Lesson]:
    return {path.name: read_lesson(path.read_bytes()) for path in sorted(folder.glob("*.toml"))}


def read_lesson(raw: bytes) -> Lesson:
    """Turn a file's bytes into a lesson, or refuse them. What needs a tree to check is left to `cues_of`."""
    document = _parsed(raw)
    tables, shared = document.pop("step", None), _settings(document)
    head = from_json(_Head, document, "lesson")
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables) or not tables:
        raise InputError(
            Message("The lesson has no steps. Begin each one with a line that says {line}.", line="[[step]]")
        )
    if len(tables) > MOST_STEPS:
        raise InputError(
            PluralMessage(
                "The lesson has {n} step, and the limit is {most}. Make it two lessons.",
                "The lesson has {n} steps, and the limit is {most}. Make it two lessons.",
                len(tables),
                most=MOST_STEPS,
            )
        )
    steps, settings = [], []
    for index, table in enumerate(tables):
        with errors_in_step(index):
            settings.append(shared | _settings(table))
            recipe_from_keywords(settings[-1])
            steps.append(_step({"sample": head.sample} | table))
    return Lesson(head.title, head.about, tuple(steps), tuple(settings), raw, head.formulas)


@contextmanager
def errors_in_step(index: int) -> Iterator[None]:
    """Make any `InputError` in the block name this step, which is counted from 0."""
    try:
        yield
    except InputError as error:
        raise InputError(Message("In step {number}: {error}", number=index + 1, error=error.message)) from error


def _parsed(raw: bytes) -> dict[str, Any]:
    if len(raw) > LARGEST_FILE:
        raise InputError(
            Message("This is too large to be a lesson: the limit is {most} kB.", most=LARGEST_FILE // 1000)
        )
    try:
        return tomllib.loads(raw.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError(Message("The lesson is not UTF-8 text. Save it again in that encoding.")) from error
    except (ValueError, RecursionError) as error:
        raise InputError(
            Message("The lesson is not valid TOML: {cause}. Compare it with a lesson that works.", cause=str(error))
        ) from error


def _settings(table: dict[str, Any]) -> dict[str, Any]:
    settings = table.pop("settings", {})
    if not isinstance(settings, dict):
        raise InputError(
            Message("'{field}' must be a table, such as {example}.", field="settings", example='{ criterion = "id3" }')
        )
    for keyword, value in settings.items():
        if keyword not in KEYWORDS:
            raise InputError(
                Message(
                    "There is no setting called '{name}'. The settings are {settings}.",
                    name=keyword,
                    settings=comma_separated(KEYWORDS),
                )
            )
        if keyword in REPEATABLE:
            from_json(tuple[str, ...], value, keyword)
    return settings


def _step(table: dict[str, Any]) -> Step:
    show, view = table.pop("show", Step.show), table.pop("view", Step.view)
    step = from_json(Step, table, "step")
    if step.sample is not None:
        step = replace(step, sample=one_of(SAMPLES, key_for(step.sample), "sample"))
    if step.against is not None:
        one_of(ALGORITHMS, step.against, "against")
    for name, count in {"leaves": step.leaves, "row": step.row}.items():
        if count is not None and count < 1:
            raise InputError(Message("'{field}' must be 1 or more.", field=name))
    if not 1 <= step.member <= ForestSettings(step.trees).n_trees:
        raise InputError(Message("Give the step a '{field}' from 1 to {most}.", field="member", most=step.trees))
    tolerance = step.question.tolerance if step.question else None
    for field, number in {"decision": step.decision, "tolerance": tolerance}.items():
        if number is not None and number < 0:
            raise InputError(Message("'{field}' must be 0 or more.", field=field))
    return replace(step, show=_screen(SHOWABLE, show, "show"), view=_screen(tuple(View), view, "view"))


def _screen(among: Sequence[Screen], name: object, field: str) -> Screen:
    if isinstance(name, str) and (screen := screen_named(name, among)):
        return screen
    raise not_among([screen.value for screen in among], field)
