"""The tree in Graphviz's DOT language. Writing it needs no Graphviz program."""

import textwrap

import pydot

from explorer.render.colours import NEUTRAL, Tints, on_white
from explorer.render.exports.captions import one_line, size_text, support_text
from explorer.text.conditions import answer_text
from explorer.text.nodes import prediction_text
from explorer.tree.condition import branch_conditions
from explorer.tree.tree import Tree

LEAF_TINT = 0.35
LINE_LENGTH, MOST_LINES = 40, 20  # Graphviz refuses a string of over 16 kB
MOST_CATEGORIES = 30


def tree_dot(tree: Tree) -> str:
    """Return the source of a graph that has every node of the tree."""
    schema, tints = tree.schema, Tints(tree)
    graph = pydot.Dot("tree", graph_type="digraph", ordering="out")
    graph.set_node_defaults(shape="box", style="rounded,filled", fillcolor="white", color=NEUTRAL, fontname="Helvetica")
    graph.set_edge_defaults(color=NEUTRAL, fontname="Helvetica")
    for node in tree.preorder():
        if tree.is_leaf[node]:
            label = _label(prediction_text(tree, node), support_text(tree, node))
            graph.add_node(pydot.Node(f"n{node}", label=label, fillcolor=on_white(tints.hue(node), LEAF_TINT)))
            continue
        label = _label(tree.column(node).name, size_text(tree, node))
        graph.add_node(pydot.Node(f"n{node}", label=label))
        for child, condition in branch_conditions(tree, node).items():
            label = _label(answer_text(condition, schema, MOST_CATEGORIES))
            graph.add_edge(pydot.Edge(f"n{node}", f"n{child}", label=label))
    return graph.to_string()


def _label(*texts: str) -> str:
    """Quoted here, because pydot would let Graphviz read tags, entities and backslashes in a name."""
    lines = (line for text in texts for line in _wrapped(one_line(text)))
    escaped = (line.replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"') for line in lines)
    return '"' + "\\n".join(escaped) + '"'


def _wrapped(text: str) -> list[str]:
    return [text] if len(text) <= LINE_LENGTH else textwrap.wrap(text, LINE_LENGTH, max_lines=MOST_LINES)
