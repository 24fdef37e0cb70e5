"""The walk that the exports share."""

from explorer.tree.condition import Condition, branch_condition
from explorer.tree.tree import Tree


def branch_conditions(tree: Tree, node: int) -> dict[int, Condition]:
    """Each child with the condition on its branch. The split is unpacked once, however many branches it has."""
    if not (children := tree.children(node)):
        return {}
    split = tree.split(node)
    return {child: branch_condition(split, branch, tree.schema) for branch, child in enumerate(children)}
