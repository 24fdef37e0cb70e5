"""The tree in Graphviz's DOT language. Writing it needs no Graphviz program."""

from collections.abc import Iterator

import pydot

from explorer.evaluate.rates import Rates
from explorer.interruption import checkpoint
from explorer.render.colours import NEUTRAL, leaf_fill, tints_of
from explorer.render.exports.captions import one_line
from explorer.render.exports.lettering import wrap_columns
from explorer.render.exports.rate_captions import (
    answer_caption,
    basis_caption,
    has_rate,
    rate_caption,
    rateless_caption,
)
from explorer.text.conditions import answer_text
from explorer.text.nodes import prediction_text
from explorer.tree.condition import branch_conditions
from explorer.tree.tree import Tree

LEAF_TINT = 0.35
LINE_LENGTH, MOST_LINES = 40, 20  # Graphviz refuses a string of over 16 kB
MOST_CATEGORIES = 30


def tree_dot(tree: Tree, rates: Rates | None = None) -> str:
    """Return the source of a graph that has every node of the tree, and each one's rate if `rates` are given."""
    graph = pydot.Dot("tree", graph_type="digraph", ordering="out")
    graph.set_node_defaults(shape="box", style="rounded,filled", fillcolor="white", color=NEUTRAL, fontname="Helvetica")
    graph.set_edge_defaults(color=NEUTRAL, fontname="Helvetica")
    lines = [graph.to_string().rstrip().removesuffix("}").rstrip()]
    for statement in _statements(tree, rates):  # one by one, as a whole graph's `to_string` cannot be stopped
        checkpoint()
        statement.set_parent_graph(graph)
        lines.append(statement.to_string())
    return "\n".join([*lines, "}\n"])


def _statements(tree: Tree, rates: Rates | None) -> Iterator[pydot.Node | pydot.Edge]:
    schema, tints = tree.schema, tints_of(tree, rates)
    for node in tree.preorder():
        label = _label(*_node_lines(tree, rates, node))
        if not tree.is_leaf[node]:
            yield pydot.Node(f"n{node}", label=label)
        elif tree.is_empty[node]:
            yield pydot.Node(f"n{node}", label=label, style="rounded,dashed")
        else:
            yield pydot.Node(f"n{node}", label=label, fillcolor=leaf_fill(tree, tints, node, LEAF_TINT))
        for child, condition in branch_conditions(tree, node).items():
            label = _label(answer_text(condition, schema, MOST_CATEGORIES))
            yield pydot.Edge(f"n{node}", f"n{child}", label=label)


def _node_lines(tree: Tree, rates: Rates | None, node: int) -> list[str]:
    is_leaf = tree.is_leaf[node]
    if not (rates and has_rate(rates, node)):
        name = prediction_text(tree, node) if is_leaf else tree.column(node).name
        return [name, rateless_caption(tree, rates, node)]
    basis = answer_caption if is_leaf and tree.is_boosted else basis_caption
    lines = [rate_caption(tree, rates, node), basis(tree, rates, node)]
    return lines if is_leaf else [tree.column(node).name, *lines]


def _label(*texts: str) -> str:
    """Quoted here, because pydot would let Graphviz read tags, entities and backslashes in a name."""
    lines = (line for text in texts for line in wrap_columns(one_line(text), LINE_LENGTH, MOST_LINES))
    escaped = (line.replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"') for line in lines)
    return '"' + "\\n".join(escaped) + '"'
