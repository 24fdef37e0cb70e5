"""What a visitor has asked to see."""

import secrets
import time
from dataclasses import dataclass, field, replace
from functools import cache

from explorer.builder.settings import Settings
from explorer.data.samples import SAMPLES, Group
from explorer.lessons.served import SERVED
from explorer.pipeline.explored import Explored
from explorer.pipeline.imported import ImportedModel
from explorer.pipeline.model import Model
from explorer.pipeline.rare_class import RareClass
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.source_file import Source
from explorer.text.language import ENGLISH
from explorer.text.messages import Message, Text

NODE_BYTES = 100
FIRST_SAMPLES = {"zh": "watermelon"}  # where a visitor starts, by language, if not on the first in the list


@cache
def sample_source(key: str) -> Source:
    return Source(SAMPLES[key].path.name, SAMPLES[key].read(), sample=key)


def new_key() -> str:
    """Later keys sort after earlier ones, and no other browser or run of the server has the same."""
    return f"{time.time_ns():x}{secrets.token_hex(2)}"


@dataclass(frozen=True)
class Job:
    source: Source | None  # None for a saved tree opened without its data
    recipe: Recipe
    needs_defaults: bool = False  # the table has not been read yet, so the recipe is still to be filled in
    test: Source | None = None  # a second file, in the place of held-out rows
    saved: Model | None = None  # shown as it was saved, not grown again
    given: Explored | None = None  # the rows that came with the saved tree, and the fitted model that it is from
    wants_best: bool = False  # the visitor asked for cross-validation's alpha
    started_on: str | None = None  # the target of an upload when it was last looked at for a rare class
    rare_class: RareClass | None = None  # whose settings the app started with
    key: str = field(default_factory=new_key, compare=False)  # the same through every change of settings

    @classmethod
    def for_file(cls, source: Source, criterion: str = Settings.criterion, target: str | None = None) -> "Job":
        recipe = Recipe(settings=Settings(criterion))
        target = SAMPLES[source.sample].target if source.sample else target
        return cls(source, replace(recipe, selection=replace(recipe.selection, target=target)), needs_defaults=True)

    @classmethod
    def first(cls, language: str = ENGLISH) -> "Job":
        return cls.for_file(sample_source(FIRST_SAMPLES.get(language, next(iter(SAMPLES)))))

    @classmethod
    def as_given(cls, explored: Explored) -> "Job":
        return cls(explored.source, explored.model.recipe, saved=explored.model, given=explored)

    def __post_init__(self) -> None:
        if not self.saved:  # the tree is to be grown again, from its file
            object.__setattr__(self, "given", None)

    @property
    def imported(self) -> ImportedModel | None:
        """The model that was fitted elsewhere, if the tree is one of its own."""
        return self.given.imported if self.given else None

    @property
    def sample(self) -> str | None:
        return self.source.sample if self.source else None

    @property
    def is_built_in(self) -> bool:
        """Whether the table is one that comes with the app, and so is small. A served one can be of any size."""
        return self.sample is not None and SAMPLES[self.sample].group is not Group.SERVED

    @property
    def served_tree(self) -> str | None:
        """Its key, if it is a saved tree from the folder of `serve --tables`."""
        return SERVED.key_of(self.saved)

    @property
    def table_id(self) -> str:
        """What the Table list and the address know it by."""
        return self.served_tree or self.sample or self.key

    @property
    def size(self) -> int:
        """Roughly how many bytes of the visitor's own it holds."""
        files = sum(len(file.raw) for file in (self.source, self.test) if file and not file.sample)
        tree = NODE_BYTES * len(self.saved.grown) + self.saved.grown.value.nbytes if self.saved else 0
        return files + tree * (len(self.imported) if self.imported else 1)

    @property
    def name(self) -> Text:
        if key := self.served_tree:
            return SERVED.trees[key].title
        if self.imported:
            return self.imported.name
        if self.source:
            return SAMPLES[self.source.sample].title if self.source.sample else self.source.name
        return Message("Saved tree of {file}", file=self.saved.source_name if self.saved else "")

    @property
    def is_public(self) -> bool:
        """Nothing of the visitor's own is in it, nor anything that depends on the clock."""
        is_timed = self.recipe.settings.time_limit is not None
        return bool(self.sample) and not (self.test or self.saved or self.recipe.moves or is_timed)

    @property
    def rows(self) -> tuple[object, ...]:
        """All that decides the training rows."""
        recipe = self.recipe
        digest = self.source.digest if self.source else None
        return (digest, recipe.reading, recipe.selection, recipe.held_out, self.given)

    @property
    def growth(self) -> tuple[object, ...]:
        """All that decides the splits, moves by hand aside. Costs and the words shown decide none."""
        unworded = replace(self, recipe=replace(self.recipe, selection=self.recipe.selection.unworded))
        return (unworded.rows, replace(self.recipe.settings, error_cost=()))

    @property
    def keeps_readable(self) -> bool:
        """Whether alpha is still the app's own choice for a rare class: the best among the trees of few leaves."""
        pruning = self.recipe.pruning
        return bool(self.rare_class and pruning.pruner.cross_validates and pruning.cv_metric and not self.wants_best)

    def at_alpha(self, alpha: float) -> "Job":
        return replace(self, recipe=self.recipe.at_alpha(alpha), wants_best=False)
