"""What is true of the rows on the way to a node. Labels, rules and exports are spellings of this."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from explorer.interruption import checkpoint
from explorer.tree.dataset import Schema
from explorer.tree.split import Split
from explorer.tree.tree import ROOT, Tree


@dataclass(frozen=True)
class Condition:
    """The values of one column that arrive whole. A missing value that divides its row is not among them."""

    feature: int
    above: float | None = None  # x > above; infinity admits no number at all
    up_to: float | None = None  # x <= up_to
    categories: tuple[int, ...] = ()  # the codes that arrive and that some split on the way lists
    refused: frozenset[int] = frozenset()  # the listed codes that went another way
    takes_missing: bool = False  # missing values arrive too, and so do categories that no split lists
    saw_missing: bool = False  # whether training rows showed that, which makes it worth saying

    def narrowed(self, other: "Condition") -> "Condition":
        """What is left of this condition after a later one on the same column."""
        refused = self.refused | other.refused
        mine, theirs = set(self.categories), set(other.categories)
        arriving = (
            (mine & theirs) | (mine if other.takes_missing else set()) | (theirs if self.takes_missing else set())
        )
        return replace(
            self,
            above=max((bound for bound in (self.above, other.above) if bound is not None), default=None),
            up_to=min((bound for bound in (self.up_to, other.up_to) if bound is not None), default=None),
            categories=tuple(sorted(arriving - refused)),
            refused=refused,
            takes_missing=self.takes_missing and other.takes_missing,
            saw_missing=other.saw_missing,
        )


def branch_condition(split: Split, branch: int, schema: Schema) -> Condition:
    takes_missing = split.missing == branch
    condition = Condition(split.feature, takes_missing=takes_missing, saw_missing=split.saw_missing)
    if not schema.features[split.feature].is_categorical:
        return replace(condition, above=split.threshold) if branch else replace(condition, up_to=split.threshold)
    # Only the way of unlisted categories needs to know which ones are listed.
    others = split.groups[:branch] + split.groups[branch + 1 :] if takes_missing else ()
    return replace(condition, categories=split.groups[branch], refused=frozenset().union(*others))


def edge_condition(tree: Tree, node: int) -> Condition:
    """The condition on the branch into a node other than the root."""
    return branch_condition(tree.split(int(tree.parent[node])), tree.branch(node), tree.schema)


def branch_conditions(tree: Tree, node: int) -> dict[int, Condition]:
    """Each child with the condition on its branch. The split is unpacked once, however many branches it has."""
    if not (children := tree.children(node)):
        return {}
    checkpoint()
    split = tree.split(node)
    return {child: branch_condition(split, branch, tree.schema) for branch, child in enumerate(children)}


def path_conditions(tree: Tree, node: int) -> list[Condition]:
    """One condition for each column asked about on the way to a node, in the order first asked."""
    merged: dict[int, Condition] = {}
    for step in tree.path(node)[1:]:
        merged = with_condition(merged, edge_condition(tree, step))
    return list(merged.values())


def walk_conditions(tree: Tree) -> Iterator[tuple[int, list[Condition]]]:
    """Every node with its `path_conditions`, in reading order, without climbing to the root for each."""
    stack: list[tuple[int, dict[int, Condition]]] = [(ROOT, {})]
    while stack:
        node, merged = stack.pop()
        yield node, list(merged.values())
        for child, condition in reversed(branch_conditions(tree, node).items()):
            stack.append((child, with_condition(merged, condition)))


def with_condition(merged: dict[int, Condition], condition: Condition) -> dict[int, Condition]:
    earlier = merged.get(condition.feature)
    return merged | {condition.feature: earlier.narrowed(condition) if earlier else condition}
