"""A lesson file, read and checked. docs/lessons.md gives the format."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from explorer.builder.algorithms import ALGORITHMS
from explorer.data.samples import SAMPLES
from explorer.errors import InputError
from explorer.pipeline.keywords import KEYWORDS, REPEATABLE, recipe_from_keywords
from explorer.pipeline.persistence.json_records import from_json, one_of
from explorer.render.viewer.scene import VIEWS

LARGEST_FILE = 100_000  # bytes
MOST_STEPS = 30

DETAIL_TABS = ("Why this split?", "Arithmetic", "Rows", "Pruning")
LEARN_TABS = ("Watch it grow", "Grow it by hand", "Compare the algorithms", "Side by side", "Stability")
# What a step can show, and the tabs that are opened for it.
SCREENS: dict[str, dict[str, str]] = {
    **{name: {"tab": name} for name in ("Explore", "Data", "Evaluate", "Predict", "Export")},
    **{name: {"tab": "Explore", "detail": name} for name in DETAIL_TABS},
    **{name: {"tab": "Learn", "learn": name} for name in LEARN_TABS},
}


@dataclass(frozen=True)
class Step:
    title: str
    text: str  # with {placeholders} for its figures
    sample: str | None = None  # None: whichever table is open
    leaves: int | None = None  # prune to at most this many, whatever the settings say of alpha
    node: tuple[int, ...] | None = None  # the branches taken from the root, each counted from 1
    show: str = "Explore"
    view: str = "Diagram"
    ask: bool = False  # "Watch it grow": ask the room
    against: str | None = None  # "Side by side": the criterion of the second tree


@dataclass(frozen=True)
class _Head:
    title: str
    about: str = ""
    sample: str | None = None


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    about: str
    steps: tuple[Step, ...]
    settings: tuple[dict[str, Any], ...]  # each step's recipe, as keywords
    raw: bytes


@cache
def built_in() -> dict[str, Lesson]:
    """By file name, which gives their order."""
    paths = sorted((path for path in files(__package__).iterdir() if path.name.endswith(".toml")), key=str)
    return {path.name: read_lesson(path.read_bytes()) for path in paths}


def read_lesson(raw: bytes) -> Lesson:
    document = _parsed(raw)
    tables, shared = document.pop("step", None), _settings(document)
    head = from_json(_Head, document, "lesson")
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables) or not tables:
        raise InputError("The lesson has no steps. Begin each one with a line that says [[step]].")
    if len(tables) > MOST_STEPS:
        raise InputError(f"The lesson has {len(tables)} steps, and the limit is {MOST_STEPS}. Make it two lessons.")
    steps, settings = [], []
    for index, table in enumerate(tables):
        with blaming(index):
            settings.append(shared | _settings(table))
            recipe_from_keywords(settings[-1])
            steps.append(_checked(from_json(Step, {"sample": head.sample} | table, "step")))
    return Lesson(head.title, head.about, tuple(steps), tuple(settings), raw)


@contextmanager
def blaming(index: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In step {index + 1}: {error}") from error


def _parsed(raw: bytes) -> dict[str, Any]:
    if len(raw) > LARGEST_FILE:
        raise InputError(f"This is too large to be a lesson: the limit is {LARGEST_FILE // 1000} kB.")
    try:
        return tomllib.loads(raw.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError("The lesson is not UTF-8 text. Save it again in that encoding.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"The lesson is not valid TOML: {error}. Compare it with a lesson that works.") from error


def _settings(table: dict[str, Any]) -> dict[str, Any]:
    settings = table.pop("settings", {})
    if not isinstance(settings, dict):
        raise InputError("""'settings' must be a table, such as { criterion = "id3" }.""")
    for keyword, value in settings.items():
        if keyword not in KEYWORDS:
            raise InputError(f"There is no setting called '{keyword}'. The settings are {', '.join(KEYWORDS)}.")
        if keyword in REPEATABLE:
            from_json(tuple[str, ...], value, keyword)
    return settings


def _checked(step: Step) -> Step:
    one_of(SCREENS, step.show, "show")
    one_of(VIEWS, step.view, "view")
    if step.sample is not None:
        one_of(SAMPLES, step.sample, "sample")
    if step.against is not None:
        one_of(ALGORITHMS, step.against, "against")
    if step.leaves is not None and step.leaves < 1:
        raise InputError("'leaves' must be 1 or more.")
    return step
