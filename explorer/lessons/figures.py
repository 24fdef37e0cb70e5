"""The figures that a lesson's text can ask for. A placeholder is only ever looked up in these two tables."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from explorer.errors import InputError
from explorer.evaluate.metrics import guessing_loss, mean_loss, score_text
from explorer.explain.competitors import Competitor, competitors, cut_gains
from explorer.pipeline.file_to_tree import validate
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.panels.competitors import ranked
from explorer.text.conditions import path_text, value_text
from explorer.text.nodes import distribution_text, gain_text, prediction_text
from explorer.text.numbers import count, exact, figure, rounded
from explorer.text.words import listed
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Rows
from explorer.tree.impurity import entropy, gini
from explorer.tree.routing import rows_at
from explorer.tree.split import Split
from explorer.tree.tree import Tree

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_PARTS = re.compile(r"(?P<name>\w+)(?::(?P<column>.+?))?(?:@(?P<step>[0-9]{1,3}))?", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Stage:
    """A step's tree, its rows and its selected node."""

    model: Model
    train_test: TrainTestSplit
    node: int

    @property
    def tree(self) -> Tree:
        return self.model.tree

    @cached_property
    def rows(self) -> Rows:
        return rows_at(self.tree, self.train_test.train.data.X, self.node)

    @cached_property
    def competitors(self) -> list[Competitor]:
        return competitors(self.train_test.train.data, self.model.recipe.settings, self.rows)

    @property
    def held_out(self) -> Subset:
        if self.train_test.test is None:
            raise InputError("no rows are held out. Add holdout = 0.25 to the settings.")
        return self.train_test.test

    def score(self, loss: float) -> str:
        return score_text(loss, self.tree.schema)

    def gain(self, amount: float) -> str:
        return gain_text(amount, self.tree.schema)

    def competitor(self, name: str | None) -> Competitor:
        """The named column, or with no name the best one."""
        names = self.tree.schema.names
        if name is not None and name not in names:
            raise InputError(f"'{name}' is not a column in use. Those are {listed(names, 'and', most=12)}.")
        competitor = ranked(self.competitors)[0] if name is None else self.competitors[names.index(name)]
        if competitor.split is None:
            raise InputError(f"'{names[competitor.feature]}' offers no split at this node.")
        return competitor


def _of_classes(stage: Stage, measure: Callable[[Floats], Floats]) -> str:
    if stage.tree.schema.is_regression:
        raise InputError("that needs classes, but the tree predicts a number. Use {squared_error}.")
    return figure(float(measure(stage.tree.value[stage.node])))


def _variance(stage: Stage) -> float:
    if not stage.tree.schema.is_regression:
        raise InputError("that needs a numeric target. Use {entropy} or {gini}.")
    return float(stage.tree.impurity[stage.node])


def _split(competitor: Competitor) -> Split:
    return competitor.split or Split(competitor.feature)


def _threshold(stage: Stage, competitor: Competitor) -> str:
    return value_text(stage.tree.schema.features[_numeric(stage, competitor)], _split(competitor).threshold)


def _cuts(stage: Stage, competitor: Competitor) -> str:
    data, settings = stage.train_test.train.data, stage.model.recipe.settings
    return f"{len(cut_gains(data, settings, stage.rows, _numeric(stage, competitor))[0]):,}"


def _numeric(stage: Stage, competitor: Competitor) -> int:
    if (column := stage.tree.schema.features[competitor.feature]).is_categorical:
        raise InputError(f"'{column.name}' holds categories, so it has no thresholds.")
    return competitor.feature


def _split_info(competitor: Competitor) -> float:
    if not competitor.split_info:
        raise InputError("CART has no split information. Choose the criterion id3, gain-ratio or c4.5.")
    return competitor.split_info


FIGURES: dict[str, Callable[[Stage], str]] = {
    # Of the selected node
    "node": lambda s: path_text(s.tree, s.node, most=3),
    "rows": lambda s: count(s.tree.n_rows[s.node]),
    "mix": lambda s: distribution_text(s.tree, s.node),
    "prediction": lambda s: prediction_text(s.tree, s.node),
    "entropy": lambda s: _of_classes(s, entropy),
    "gini": lambda s: _of_classes(s, gini),
    "squared_error": lambda s: rounded(_variance(s)),
    "spread": lambda s: rounded(math.sqrt(_variance(s))),
    # Of the whole tree
    "target": lambda s: s.tree.schema.target.name,
    "leaves": lambda s: f"{s.tree.n_leaves:,}",
    "depth": lambda s: f"{s.tree.depth:,}",
    "alpha": lambda s: exact(s.model.alpha),
    "training_rows": lambda s: f"{len(s.train_test.train.data):,}",
    "held_out_rows": lambda s: f"{len(s.held_out.data):,}",
    "training": lambda s: s.score(mean_loss(s.tree, s.train_test.train.data)),
    "held_out": lambda s: s.score(mean_loss(s.tree, s.held_out.data)),
    "guessing": lambda s: s.score(guessing_loss(s.tree, s.train_test.subsets[-1].data)),
    "cross_validated": lambda s: s.score(float(validate(s.model, s.train_test).losses[s.model.step])),
}
# Of one column's best split at the selected node
COLUMN_FIGURES: dict[str, Callable[[Stage, Competitor], str]] = {
    "column": lambda s, competitor: s.tree.schema.names[competitor.feature],
    "gain": lambda s, competitor: s.gain(competitor.gain),
    "split_info": lambda s, competitor: figure(_split_info(competitor)),
    "ratio": lambda s, competitor: figure(competitor.gain / _split_info(competitor)),
    "branches": lambda s, competitor: f"{_split(competitor).n_branches:,}",
    "threshold": _threshold,
    "cuts": _cuts,
}


def figure_for(placeholder: str, stages: Sequence[Stage], index: int) -> str:
    """`placeholder` is `name`, `name:column`, or either with `@` and the number of another step."""
    try:
        parts = _PARTS.fullmatch(placeholder)
        if not parts or parts["name"] not in FIGURES | COLUMN_FIGURES:
            raise InputError(f"there is no such figure. The figures are {', '.join(FIGURES | COLUMN_FIGURES)}.")
        if not 1 <= (number := int(parts["step"] or index + 1)) <= len(stages):
            raise InputError(f"the lesson has no step {number}.")
        name, stage = parts["name"], stages[number - 1]
        if name in COLUMN_FIGURES:
            return COLUMN_FIGURES[name](stage, stage.competitor(parts["column"]))
        if parts["column"]:
            raise InputError(f"'{name}' is not about a column.")
        return FIGURES[name](stage)
    except InputError as error:
        raise InputError(f"{{{placeholder}}} cannot be filled in: {error}") from error
