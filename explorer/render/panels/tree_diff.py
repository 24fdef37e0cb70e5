"""Where two trees first differ, and why."""

from dataclasses import dataclass
from functools import cached_property

from explorer.builder.preference import preferred_features
from explorer.builder.splitter.threshold_and_ranking_rules import ThresholdRules
from explorer.evaluate.algorithm_comparison import ComparedTree
from explorer.explain.competitors import COMPETING, Competitor, Verdict, competitors
from explorer.explain.leaf_reasons import why_a_leaf
from explorer.render.panels.competitors import VERDICTS
from explorer.text.conditions import path_text, split_text
from explorer.text.lists import sentences
from explorer.text.messages import Message, PluralMessage, Text, tr
from explorer.text.nodes import gain_text
from explorer.tree.dataset import Dataset
from explorer.tree.routing import rows_at
from explorer.tree.split import Split
from explorer.tree.tree import ROOT, Origin

_IMPOSED = {
    Origin.BY_HAND: Message("That was chosen by hand."),
    Origin.RAISED: Message("Pruning raised that from lower down."),
    Origin.OPTIMAL: Message("The search chose that for the errors in the end, and not for its gain now."),
}


@dataclass(frozen=True, eq=False)
class Side:
    """One of the two trees, at the node where they first differ."""

    compared: ComparedTree
    node: int
    data: Dataset

    @cached_property
    def split(self) -> Split | None:
        return None if self.compared.tree.is_leaf[self.node] else self.compared.tree.split(self.node)

    @cached_property
    def competitors(self) -> list[Competitor]:
        return competitors(self.data, self.compared.settings, rows_at(self.compared.tree, self.data.X, self.node))


def agreement_text(one: ComparedTree, other: ComparedTree, has_missing: bool) -> str:
    """Say that two trees have no difference, given whether their training rows have missing values."""
    if has_missing and one.algorithm.fractional_missing != other.algorithm.fractional_missing:
        return tr("They never differ: both divide the rows in the same ways, missing values aside.")
    return tr("They never differ: both divide the rows in the same ways.")


def difference_place(side: Side) -> str:
    """Say where the two trees first differ, which is the same place for either side."""
    tree, node = side.compared.tree, side.node
    if node == ROOT:
        return tr("They differ at the root.")
    return tr(
        "They first differ at depth {depth}, where {conditions}.",
        depth=tree.node_depth[node],
        conditions=path_text(tree, node, most=3),
    )


def side_reason(side: Side, other: Side) -> str:
    """Say what one tree does at the first difference, and why it does not do as the other."""
    tree, split = side.compared.tree, side.split
    if split is None:
        why = tr("Alpha prunes its split.") if tree.n_children[side.node] else why_a_leaf(tree, side.node)
        return str(sentences(tr("It stops here."), why))
    column = tree.schema.names[split.feature]
    asks = tr("It splits on {column} ({split}).", column=column, split=split_text(split, tree.schema))
    return str(sentences(asks, _IMPOSED.get(Origin(tree.origin[side.node])) or _choice(side, split, other)))


def _choice(side: Side, split: Split, other: Side) -> Text:
    schema = side.data.schema
    if other.split is None:
        sentence = Message("Its {score} is {value}.")
    elif other.split.feature == split.feature:
        return _way_of_splitting(side, split, other)
    else:
        competitor = side.competitors[other.split.feature]
        is_preferred = split.feature in preferred_features(schema, side.compared.settings.prefer)
        sentence = _against(competitor, is_preferred).filled(
            other=schema.names[competitor.feature], other_value=gain_text(competitor.figure, schema)
        )
    value = gain_text(side.competitors[split.feature].figure, schema)
    return sentence.filled(score=side.compared.algorithm.ranked_by.name, value=value)


def _against(competitor: Competitor, loses_to_preferred: bool) -> Message:
    """The sentence for how the other tree's column fared in this tree's search."""
    if competitor.verdict is Verdict.TIED and loses_to_preferred:
        return Message("Its {score} is {value}; {other} ties, but is not the preferred column.")
    if competitor.verdict is Verdict.TIED:
        return Message("Its {score} is {value}; {other} ties, but comes later in the table.")
    if competitor.verdict not in COMPETING:
        return Message("Its {score} is {value}; {other} is ruled out: {reason}.", reason=VERDICTS[competitor.verdict])
    if competitor.split and competitor.split.n_branches > 2:
        return Message(
            "Its {score} is {value}, against {other_value} for {other} with {branches}.",
            branches=PluralMessage("{n} branch", "{n} branches", competitor.split.n_branches),
        )
    if competitor.penalty:  # only a numeric column has one, and so only two branches
        return Message("Its {score} is {value}, against {other_value} for {other}, after a charge for its many cuts.")
    return Message("Its {score} is {value}, against {other_value} for {other}.")


def _way_of_splitting(side: Side, split: Split, other: Side) -> Text:
    algorithm, theirs = side.compared.algorithm, other.compared.algorithm
    is_nominal = side.data.schema.features[split.feature].is_nominal
    if split.groups and is_nominal and algorithm.multiway:
        return tr("It gives every category a branch of its own.")
    if split.groups and is_nominal:
        return tr("It always makes two groups, and these give the most {gain}.", gain=algorithm.criterion.gain.name)
    differences = []
    if algorithm.criterion.term != theirs.criterion.term:
        differences.append(tr("It scores cuts by {impurity}.", impurity=algorithm.criterion.term.name))
    if algorithm.thresholds.min_side is not ThresholdRules().min_side:
        differences.append(tr("It asks for more rows on each side."))
    if split.saw_missing and algorithm.fractional_missing != theirs.fractional_missing:
        if algorithm.fractional_missing:
            differences.append(tr("It leaves out the rows with a missing value."))
        else:
            differences.append(tr("It counts the rows with a missing value."))
    if not differences:
        return tr("This cut gains most of all.")
    return sentences(tr("This is the best cut by its own rules."), *differences)
