"""What `serve` offers every visitor besides the samples. It is filled in before the app starts."""

from dataclasses import dataclass, field
from pathlib import Path

from explorer.data.samples import Sample
from explorer.lessons.lesson import Lesson, built_in
from explorer.pipeline.explored import Explored
from explorer.pipeline.model import Model
from explorer.text.language import ENGLISH


@dataclass(frozen=True, kw_only=True)
class ServedTable(Sample):
    """A table of the folder, which is a sample in all else. It keeps its bytes, so no link ever leads to the disk."""

    file: Path
    raw: bytes = field(repr=False)

    @property
    def path(self) -> Path:
        return self.file

    def read(self) -> bytes:
        return self.raw


@dataclass(frozen=True, eq=False)
class ServedTree:
    title: str  # its file's name
    model: Model


@dataclass
class Served:
    trees: dict[str, ServedTree] = field(default_factory=dict)  # by keys that no sample has
    lessons: dict[str, Lesson] = field(default_factory=dict)  # by file name, as `built_in` has them
    opened: dict[str, Explored] = field(default_factory=dict)  # by `view.open()`; the key is a secret of its link
    room: str | None = None  # the address at which other computers reach the app
    language: str | None = None  # in which every visitor starts, whatever their browser's

    def key_of(self, model: Model | None) -> str | None:
        """Return the key of a saved tree, if it is one of the folder's."""
        return next((key for key, tree in self.trees.items() if tree.model is model), None)


SERVED = Served()


def public_lessons(language: str = ENGLISH) -> dict[str, Lesson]:
    """Return the lessons that links can name, by file name."""
    return {name: lesson for name, lesson in (built_in(language) | SERVED.lessons).items() if not lesson.needs_table}
