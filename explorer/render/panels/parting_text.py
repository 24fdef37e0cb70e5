"""Why two trees part where they do."""

from dataclasses import dataclass
from functools import cached_property

from explorer.analysis.comparison import Entrant
from explorer.learn.rivals import Rival, Verdict, rivals
from explorer.render.glossary import WHY_A_LEAF
from explorer.render.panels.ranking import COMPETING, VERDICTS
from explorer.render.phrases import deciding_name, gain_name, gain_text, split_text
from explorer.tree import words
from explorer.tree.dataset import Dataset
from explorer.tree.routing import rows_at
from explorer.tree.split import Split
from explorer.tree.tree import ROOT, Origin

_IMPOSED = {Origin.BY_HAND: "That was chosen by hand.", Origin.RAISED: "C4.5's pruning raised that from lower down."}


@dataclass(frozen=True, eq=False)
class Side:
    """One of the two trees, at the node where they part."""

    entrant: Entrant
    node: int
    data: Dataset

    @cached_property
    def split(self) -> Split | None:
        return None if self.entrant.tree.is_leaf[self.node] else self.entrant.tree.split(self.node)

    @cached_property
    def rivals(self) -> list[Rival]:
        return rivals(self.data, self.entrant.settings, rows_at(self.entrant.tree, self.data.X, self.node))


def agreement_text(one: Entrant, other: Entrant, has_gaps: bool) -> str:
    gaps = has_gaps and one.algorithm.many_way != other.algorithm.many_way
    return "They never part: both divide the rows in the same ways" + (", missing values aside." if gaps else ".")


def parting_place(side: Side) -> str:
    tree, node = side.entrant.tree, side.node
    if node == ROOT:
        return "They part at the root."
    return f"They first part at depth {tree.node_depth[node]}, where {words.path_text(tree, node, most=3)}."


def side_reason(side: Side, other: Side) -> str:
    """What one tree does there, and why it does not do as the other."""
    tree, split = side.entrant.tree, side.split
    origin = Origin(tree.origin[side.node])
    if split is None:
        return "It stops here. " + ("Alpha prunes its split." if tree.n_children[side.node] else WHY_A_LEAF[origin])
    asks = f"It splits on {tree.schema.names[split.feature]} ({split_text(split, tree.schema)})."
    return f"{asks} {_IMPOSED.get(origin) or _choice(side, split, other)}"


def _choice(side: Side, split: Split, other: Side) -> str:
    algorithm, schema = side.entrant.algorithm, side.data.schema
    measure = deciding_name(algorithm)
    wins = f"Its {measure} is {gain_text(side.rivals[split.feature].score, schema)}"
    if other.split is None:
        return f"{wins}."
    if other.split.feature == split.feature:
        return _way_of_splitting(side, split, other)
    rival, name = side.rivals[other.split.feature], schema.names[other.split.feature]
    if rival.verdict is Verdict.TIED:
        return f"{wins}; {name} ties, but comes later in the table."
    if rival.verdict not in COMPETING:
        return f"{wins}; {name} is ruled out: {VERDICTS[rival.verdict]}."
    shape = f" with {rival.split.n_branches:,} branches" if rival.split and rival.split.n_branches > 2 else ""
    charge = ", after a charge for its many cuts" * bool(rival.penalty)
    return f"{wins}, against {gain_text(rival.score, schema)} for {name}{shape}{charge}."


def _way_of_splitting(side: Side, split: Split, other: Side) -> str:
    algorithm = side.entrant.algorithm
    if split.groups and algorithm.many_way:
        return "It gives every category a branch of its own."
    if split.groups:
        return f"It always makes two groups, and these give the most {gain_name(algorithm)}."
    differences = [
        f"scores cuts by {algorithm.measure}" * (algorithm.measure != other.entrant.algorithm.measure),
        "asks for more rows on each side" * algorithm.charges_for_cuts,
        f"{'leaves out' if algorithm.many_way else 'counts'} the rows with no value"
        * (split.saw_missing and algorithm.many_way != other.entrant.algorithm.many_way),
    ]
    how = words.listed([difference for difference in differences if difference], "and")
    return f"This is the best cut for an algorithm that {how}." if how else "This cut gains most of all."
