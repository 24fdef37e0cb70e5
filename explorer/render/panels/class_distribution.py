"""A node's class distribution, as a bar and in words."""

from explorer.builder.algorithms import Algorithm
from explorer.render.colours import NEUTRAL, class_colour
from explorer.render.markup import Markup, tag
from explorer.text.conditions import MOST_CATEGORIES, path_text
from explorer.text.messages import tr
from explorer.text.nodes import amount_text, distribution_text, gain_text
from explorer.tree.arrays import heaviest
from explorer.tree.dataset import Schema
from explorer.tree.tree import Tree

MOST_SEGMENTS = 12


def class_label(schema: Schema, code: int) -> str:
    """Name a class so that a label such as `1` does not pass for a figure."""
    label = schema.classes[code]
    return label if label[:1].isalpha() else tr("class {label}", label=label)


def distribution_bar(tree: Tree, node: int) -> Markup:
    """Return a bar of the node's rows in their classes' colours, with the rarest of many classes in grey."""
    counts = tree.counts_at(node)
    codes = heaviest(counts, MOST_SEGMENTS)
    segments = [(class_colour(tree.schema, code), counts[code]) for code in codes if not tree.schema.is_regression]
    segments.append((NEUTRAL, counts.sum() - sum(rows for _, rows in segments)))
    spans = (
        tag("span", style=f"flex:{rows / (counts.sum() or 1):.4f};background:{colour}") for colour, rows in segments
    )
    return tag("span", *spans, kind="class-distribution")


def node_html(tree: Tree, node: int, algorithm: Algorithm) -> Markup:
    """Return a card with the conditions that lead to a node, what it holds, and its impurity."""
    where = tag("b", path_text(tree, node, MOST_CATEGORIES))
    if tree.is_empty[node]:
        return tag("div", where, tag("span", amount_text(tree, 0)), kind="node")
    # Translators: as in "14 rows: 9 yes and 5 no · entropy 0.940".
    facts = tr(
        "{rows}: {distribution} · {impurity} {value}",
        rows=amount_text(tree, tree.n_rows[node]),
        distribution=distribution_text(tree, node),
        impurity=algorithm.criterion.term.name,
        value=gain_text(float(tree.impurity[node]), tree.schema),
    )
    bar = [] if tree.schema.is_regression else [distribution_bar(tree, node)]
    return tag("div", where, *bar, tag("span", facts), kind="node")
