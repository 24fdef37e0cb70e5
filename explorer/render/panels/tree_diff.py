"""Why two trees part where they do."""

from dataclasses import dataclass
from functools import cached_property

from explorer.evaluate.algorithm_comparison import ComparedTree
from explorer.explain.competitors import Competitor, Verdict, competitors
from explorer.explain.leaf_reasons import why_a_leaf
from explorer.render.panels.competitors import COMPETING, VERDICTS
from explorer.text.conditions import path_text, split_text
from explorer.text.nodes import gain_text
from explorer.text.words import listed
from explorer.tree.dataset import Dataset
from explorer.tree.routing import rows_at
from explorer.tree.split import Split
from explorer.tree.tree import ROOT, Origin

_IMPOSED = {Origin.BY_HAND: "That was chosen by hand.", Origin.RAISED: "C4.5's pruning raised that from lower down."}


@dataclass(frozen=True, eq=False)
class Side:
    """One of the two trees, at the node where they part."""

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
    gaps = has_missing and one.algorithm.multiway != other.algorithm.multiway
    return "They never part: both divide the rows in the same ways" + (", missing values aside." if gaps else ".")


def difference_place(side: Side) -> str:
    tree, node = side.compared.tree, side.node
    if node == ROOT:
        return "They part at the root."
    return f"They first part at depth {tree.node_depth[node]}, where {path_text(tree, node, most=3)}."


def side_reason(side: Side, other: Side) -> str:
    """What one tree does there, and why it does not do as the other."""
    tree, split = side.compared.tree, side.split
    origin = Origin(tree.origin[side.node])
    if split is None:
        return "It stops here. " + (
            "Alpha prunes its split." if tree.n_children[side.node] else str(why_a_leaf(tree, side.node))
        )
    asks = f"It splits on {tree.schema.names[split.feature]} ({split_text(split, tree.schema)})."
    return f"{asks} {_IMPOSED.get(origin) or _choice(side, split, other)}"


def _choice(side: Side, split: Split, other: Side) -> str:
    algorithm, schema = side.compared.algorithm, side.data.schema
    measure = str(algorithm.ranked_by.name)
    wins = f"Its {measure} is {gain_text(side.competitors[split.feature].score, schema)}"
    if other.split is None:
        return f"{wins}."
    if other.split.feature == split.feature:
        return _way_of_splitting(side, split, other)
    competitor, name = side.competitors[other.split.feature], schema.names[other.split.feature]
    if competitor.verdict is Verdict.TIED:
        return f"{wins}; {name} ties, but comes later in the table."
    if competitor.verdict not in COMPETING:
        return f"{wins}; {name} is ruled out: {VERDICTS[competitor.verdict]}."
    shape = (
        f" with {competitor.split.n_branches:,} branches"
        if competitor.split and competitor.split.n_branches > 2
        else ""
    )
    charge = ", after a charge for its many cuts" * bool(competitor.penalty)
    return f"{wins}, against {gain_text(competitor.score, schema)} for {name}{shape}{charge}."


def _way_of_splitting(side: Side, split: Split, other: Side) -> str:
    algorithm = side.compared.algorithm
    if split.groups and algorithm.multiway:
        return "It gives every category a branch of its own."
    if split.groups:
        return f"It always makes two groups, and these give the most {algorithm.criterion.gain.name}."
    differences = [
        f"scores cuts by {str(algorithm.criterion.term.name)}"
        * (str(algorithm.criterion.term.name) != str(other.compared.algorithm.criterion.term.name)),
        "asks for more rows on each side" * algorithm.thresholds.has_penalty,
        f"{'leaves out' if algorithm.multiway else 'counts'} the rows with no value"
        * (split.saw_missing and algorithm.multiway != other.compared.algorithm.multiway),
    ]
    how = listed([difference for difference in differences if difference], "and")
    return f"This is the best cut for an algorithm that {how}." if how else "This cut gains most of all."
