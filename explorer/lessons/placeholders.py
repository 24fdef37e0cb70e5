"""The figures that a lesson's `{placeholders}` stand for. A placeholder is only ever looked up in these two tables."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.criteria.gain_ratio import gain_ratio
from explorer.errors import InputError
from explorer.evaluate.metrics import guessing_loss, mean_loss, score_text
from explorer.explain.competitors import Competitor, competitors, cut_gains
from explorer.pipeline.file_to_tree import validate
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.panels.competitors import ranked
from explorer.text.conditions import path_text, value_text
from explorer.text.lists import all_of, any_of, comma_separated, sentences
from explorer.text.messages import Escape, Message, Text, Wording
from explorer.text.nodes import distribution_text, gain_text, prediction_text
from explorer.text.numbers import count, exact, figure, rounded
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Rows
from explorer.tree.impurity import entropy, gini
from explorer.tree.routing import rows_at
from explorer.tree.split import Split
from explorer.tree.tree import Tree

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_SYNTAX = re.compile(r"(?P<name>\w+)(?::(?P<column>.+?))?(?:@(?P<step>[0-9]{1,3}))?", re.DOTALL)


@dataclass(frozen=True, eq=False)
class FittedStep:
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
            raise InputError(Message("No rows are held out. Add {setting} to the settings.", setting="holdout = 0.25"))
        return self.train_test.test

    def score(self, loss: float) -> str:
        return score_text(loss, self.tree.schema)

    def gain(self, amount: float) -> str:
        return gain_text(amount, self.tree.schema)

    def competitor(self, name: str | None) -> Competitor:
        """Return the named column's best split at the node, or with no name the best of all."""
        names = self.tree.schema.names
        if name is not None and name not in names:
            raise InputError(
                Message(
                    "'{column}' is not a column in use. Those are {columns}.",
                    column=name,
                    columns=all_of(names, most=12),
                )
            )
        competitor = ranked(self.competitors)[0] if name is None else self.competitors[names.index(name)]
        if competitor.split is None:
            raise InputError(
                Message("'{column}' has no candidate split at this node.", column=names[competitor.feature])
            )
        return competitor


@dataclass(frozen=True)
class _NodeText(Wording):
    """A figure that is prose. It waits to be worded, as visitors in any language share a built-in lesson's cues."""

    word: Callable[[Tree, int], str]
    tree: Tree
    node: int

    def worded(self, escape: Escape | None = None) -> str:
        text = self.word(self.tree, self.node)
        return escape(text) if escape else text


def _class_impurity(step: FittedStep, impurity: Callable[[Floats], Floats]) -> str:
    if step.tree.schema.is_regression:
        raise InputError(
            Message(
                "That needs classes, but the tree predicts a number. Use {placeholder}.", placeholder="{squared_error}"
            )
        )
    return figure(float(impurity(step.tree.value[step.node])))


def _regression_tree(step: FittedStep) -> Tree:
    if not step.tree.schema.is_regression:
        raise InputError(
            Message("That needs a numeric target. Use {placeholders}.", placeholders=any_of(["{entropy}", "{gini}"]))
        )
    return step.tree


def _split(competitor: Competitor) -> Split:
    return competitor.split or Split(competitor.feature)


def _threshold(step: FittedStep, competitor: Competitor) -> str:
    return value_text(step.tree.schema.features[_numeric(step, competitor)], _split(competitor).threshold)


def _cuts(step: FittedStep, competitor: Competitor) -> str:
    data, settings = step.train_test.train.data, step.model.recipe.settings
    return f"{len(cut_gains(data, settings, step.rows, _numeric(step, competitor))[0]):,}"


def _numeric(step: FittedStep, competitor: Competitor) -> int:
    if (column := step.tree.schema.features[competitor.feature]).is_categorical:
        raise InputError(Message("'{column}' holds categories, so it has no thresholds.", column=column.name))
    return competitor.feature


def _split_information(step: FittedStep, competitor: Competitor) -> float:
    if not step.model.algorithm.has_split_information:
        raise InputError(
            Message(
                "{algorithm} has no split information. Choose the criterion {others}.",
                algorithm=step.model.algorithm.title,
                others=any_of(key for key, other in ALGORITHMS.items() if other.has_split_information),
            )
        )
    return competitor.split_info


FIGURES: dict[str, Callable[[FittedStep], Text]] = {
    # Of the selected node
    "node": lambda s: _NodeText(partial(path_text, most=3), s.tree, s.node),
    "rows": lambda s: count(s.tree.n_rows[s.node]),
    "distribution": lambda s: _NodeText(distribution_text, s.tree, s.node),
    "prediction": lambda s: prediction_text(s.tree, s.node),
    "entropy": lambda s: _class_impurity(s, entropy),
    "gini": lambda s: _class_impurity(s, gini),
    "squared_error": lambda s: rounded(float(_regression_tree(s).impurity[s.node])),
    "standard_deviation": lambda s: rounded(_regression_tree(s).standard_deviation(s.node)),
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
COLUMN_FIGURES: dict[str, Callable[[FittedStep, Competitor], str]] = {
    "column": lambda s, competitor: s.tree.schema.names[competitor.feature],
    "gain": lambda s, competitor: s.gain(competitor.gain),
    "split_info": lambda s, competitor: figure(_split_information(s, competitor)),
    "ratio": lambda s, competitor: figure(float(gain_ratio(competitor.gain, _split_information(s, competitor)))),
    "branches": lambda s, competitor: f"{_split(competitor).n_branches:,}",
    "threshold": _threshold,
    "cuts": _cuts,
}
ALIASES = {"mix": "distribution", "spread": "standard_deviation"}  # what version 0.1 called them, in users' lessons


def figure_for(placeholder: str, steps: Sequence[FittedStep], index: int) -> Text:
    """Return the figure that a placeholder stands for in the text of the step at `index`.

    The placeholder is `name`, `name:column`, or either with `@` and the number of another step.
    """
    try:
        return _figure(placeholder, steps, index)
    except InputError as error:
        unfilled = Message("{placeholder} cannot be filled in.", placeholder=f"{{{placeholder}}}")
        raise InputError(sentences(unfilled, error.message)) from error


def _figure(placeholder: str, steps: Sequence[FittedStep], index: int) -> Text:
    found, names = _SYNTAX.fullmatch(placeholder), (*FIGURES, *COLUMN_FIGURES)
    if not found or (name := ALIASES.get(found["name"], found["name"])) not in names:
        raise InputError(Message("There is no such figure. The figures are {names}.", names=comma_separated(names)))
    if not 1 <= (number := int(found["step"] or index + 1)) <= len(steps):
        raise InputError(Message("The lesson has no step {number}.", number=number))
    step = steps[number - 1]
    if name in COLUMN_FIGURES:
        return COLUMN_FIGURES[name](step, step.competitor(found["column"]))
    if found["column"]:
        raise InputError(Message("'{name}' is not about a column.", name=found["name"]))
    return FIGURES[name](step)
