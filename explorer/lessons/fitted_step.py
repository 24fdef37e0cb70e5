"""One step of a lesson with its tree grown: all that its figures are worked out from."""

from dataclasses import dataclass
from functools import cached_property

from explorer.builder.fit import validation_verdicts
from explorer.builder.forest import ForestSettings
from explorer.builder.pruning.by_validation import ValidationVerdict, ValidationVerdicts
from explorer.builder.pruning.methods import PRUNERS
from explorer.errors import InputError
from explorer.evaluate.cross_validation import CrossValidation
from explorer.evaluate.metrics import score_text
from explorer.explain.arithmetic import Arithmetic, work_out
from explorer.explain.competitors import Competitor, competitors
from explorer.explain.node_column import NodeColumn
from explorer.explain.stability import SelectionFrequency, resamples_for, selection_frequency
from explorer.lessons.forest_figures import ForestFigures
from explorer.pipeline.file_to_tree import validate
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Subset, TrainTestSplit
from explorer.render.panels.competitors import ranked
from explorer.render.panels.imported_split import made_split
from explorer.text.lists import all_of, any_of
from explorer.text.messages import Message
from explorer.text.nodes import gain_text
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Rows
from explorer.tree.routing import rows_at
from explorer.tree.split import Split
from explorer.tree.tree import Tree


@dataclass(frozen=True, eq=False)
class FittedStep:
    """A step's tree, its rows and its selected node."""

    model: Model
    train_test: TrainTestSplit
    node: int
    decision: int  # of its pruner, counted from 1
    asked: ForestSettings  # its forest is grown only if a figure needs it
    member: int  # of that forest, counted from 0
    case: Floats  # (n_features,) for that forest to answer

    @property
    def tree(self) -> Tree:
        return self.model.tree

    @cached_property
    def rows(self) -> Rows:
        return rows_at(self.tree, self.train_test.train.data.X, self.node)

    @cached_property
    def competitors(self) -> list[Competitor]:
        is_reached = len(self.rows.index) > 0  # an empty branch is not
        return competitors(self.train_test.train.data, self.model.recipe.settings, self.rows) if is_reached else []

    @cached_property
    def validation(self) -> CrossValidation:
        return validate(self.model, self.train_test)

    @cached_property
    def frequency(self) -> SelectionFrequency:
        data, recipe = self.train_test.train.data, self.model.recipe
        return selection_frequency(self.tree, self.node, data, recipe.settings, recipe.seed, resamples_for(data))

    @cached_property
    def forest(self) -> ForestFigures:
        return ForestFigures.of(self.train_test.train.data, self.model.recipe.settings, self.asked, self.case)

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
        """Return the named column's best split at the node, or with no name the one that is chosen."""
        names = [column.name_in_file for column in self.tree.schema.features]
        if name is not None and name not in names:
            raise InputError(
                Message(
                    "'{column}' is not a column in use. Those are {columns}.",
                    column=name,
                    columns=all_of(names, most=12),
                )
            )
        if not self.competitors:
            raise InputError(Message("There is no split to work out at this node."))
        best = made_split(self.tree, self.node, self.competitors) or ranked(self.competitors)[0]
        competitor = best if name is None else self.competitors[names.index(name)]
        if competitor.split is None:
            raise InputError(
                Message("'{column}' has no candidate split at this node.", column=names[competitor.feature])
            )
        return competitor

    def arithmetic(self, competitor: Competitor) -> Arithmetic:
        column = NodeColumn.of(self.tree, self.train_test.train.data, self.rows, competitor.feature)
        return work_out(column, competitor.split or Split(competitor.feature), self.model.algorithm.criterion)

    @cached_property
    def verdicts(self) -> ValidationVerdicts:
        specification = self.model.recipe.specification
        if not specification.pruning.pruner.judge:
            raise InputError(
                Message(
                    "That needs pruning by held-out rows. Set {setting} to {methods}.",
                    setting="prune",
                    methods=any_of(key for key, pruner in PRUNERS.items() if pruner.judge),
                )
            )
        return validation_verdicts(self.train_test.train.data, specification, self.train_test.validation)

    @property
    def verdict(self) -> ValidationVerdict:
        if not 1 <= self.decision <= len(self.verdicts):
            raise InputError(
                Message("Give the step a '{field}' from 1 to {most}.", field="decision", most=len(self.verdicts))
            )
        return self.verdicts[self.decision - 1]
