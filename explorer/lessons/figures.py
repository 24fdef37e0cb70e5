"""The figures that a lesson's text can ask for. A placeholder is only ever looked up in these two tables."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from explorer.analysis.scores import guessing_loss, mean_loss, score_text
from explorer.errors import InputError
from explorer.learn.rivals import Rival, cut_gains, rivals
from explorer.model.fitting import validate
from explorer.model.model import Model
from explorer.model.study import Part, Study
from explorer.render.panels.ranking import ranked
from explorer.render.phrases import figure, gain_text, mix_text
from explorer.tree import words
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
    study: Study
    node: int

    @property
    def tree(self) -> Tree:
        return self.model.tree

    @cached_property
    def rows(self) -> Rows:
        return rows_at(self.tree, self.study.train.data.X, self.node)

    @cached_property
    def rivals(self) -> list[Rival]:
        return rivals(self.study.train.data, self.model.recipe.settings, self.rows)

    @property
    def held_out(self) -> Part:
        if self.study.test is None:
            raise InputError("no rows are held out. Add holdout = 0.25 to the settings.")
        return self.study.test

    def score(self, loss: float) -> str:
        return score_text(loss, self.tree.schema)

    def gain(self, amount: float) -> str:
        return gain_text(amount, self.tree.schema)

    def rival(self, name: str | None) -> Rival:
        """The named column, or with no name the best one."""
        names = self.tree.schema.names
        if name is not None and name not in names:
            raise InputError(f"'{name}' is not a column in use. Those are {words.listed(names, 'and', most=12)}.")
        rival = ranked(self.rivals)[0] if name is None else self.rivals[names.index(name)]
        if rival.split is None:
            raise InputError(f"'{names[rival.feature]}' offers no split at this node.")
        return rival


def _of_classes(stage: Stage, measure: Callable[[Floats], Floats]) -> str:
    if stage.tree.schema.is_regression:
        raise InputError("that needs classes, but the tree predicts a number. Use {squared_error}.")
    return figure(float(measure(stage.tree.value[stage.node])))


def _variance(stage: Stage) -> float:
    if not stage.tree.schema.is_regression:
        raise InputError("that needs a numeric target. Use {entropy} or {gini}.")
    return float(stage.tree.impurity[stage.node])


def _split(rival: Rival) -> Split:
    return rival.split or Split(rival.feature)


def _threshold(stage: Stage, rival: Rival) -> str:
    return words.value_text(stage.tree.schema.features[_numeric(stage, rival)], _split(rival).threshold)


def _cuts(stage: Stage, rival: Rival) -> str:
    data, settings = stage.study.train.data, stage.model.recipe.settings
    return f"{len(cut_gains(data, settings, stage.rows, _numeric(stage, rival))[0]):,}"


def _numeric(stage: Stage, rival: Rival) -> int:
    if (column := stage.tree.schema.features[rival.feature]).is_categorical:
        raise InputError(f"'{column.name}' holds categories, so it has no thresholds.")
    return rival.feature


def _split_info(rival: Rival) -> float:
    if not rival.split_info:
        raise InputError("CART has no split information. Choose the criterion id3, gain-ratio or c4.5.")
    return rival.split_info


FIGURES: dict[str, Callable[[Stage], str]] = {
    # Of the selected node
    "node": lambda s: words.path_text(s.tree, s.node, most=3),
    "rows": lambda s: words.count(s.tree.n_rows[s.node]),
    "mix": lambda s: mix_text(s.tree, s.node),
    "prediction": lambda s: words.prediction_text(s.tree, s.node),
    "entropy": lambda s: _of_classes(s, entropy),
    "gini": lambda s: _of_classes(s, gini),
    "squared_error": lambda s: words.rounded(_variance(s)),
    "spread": lambda s: words.rounded(math.sqrt(_variance(s))),
    # Of the whole tree
    "target": lambda s: s.tree.schema.target.name,
    "leaves": lambda s: f"{s.tree.n_leaves:,}",
    "depth": lambda s: f"{s.tree.depth:,}",
    "alpha": lambda s: words.exact(s.model.alpha),
    "training_rows": lambda s: f"{len(s.study.train.data):,}",
    "held_out_rows": lambda s: f"{len(s.held_out.data):,}",
    "training": lambda s: s.score(mean_loss(s.tree, s.study.train.data)),
    "held_out": lambda s: s.score(mean_loss(s.tree, s.held_out.data)),
    "guessing": lambda s: s.score(guessing_loss(s.tree, s.study.parts[-1].data)),
    "cross_validated": lambda s: s.score(float(validate(s.model, s.study).losses[s.model.step])),
}
# Of one column's best split at the selected node
COLUMN_FIGURES: dict[str, Callable[[Stage, Rival], str]] = {
    "column": lambda s, rival: s.tree.schema.names[rival.feature],
    "gain": lambda s, rival: s.gain(rival.gain),
    "split_info": lambda s, rival: figure(_split_info(rival)),
    "ratio": lambda s, rival: figure(rival.gain / _split_info(rival)),
    "branches": lambda s, rival: f"{_split(rival).n_branches:,}",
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
            return COLUMN_FIGURES[name](stage, stage.rival(parts["column"]))
        if parts["column"]:
            raise InputError(f"'{name}' is not about a column.")
        return FIGURES[name](stage)
    except InputError as error:
        raise InputError(f"{{{placeholder}}} cannot be filled in: {error}") from error
