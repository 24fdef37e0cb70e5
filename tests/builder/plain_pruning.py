"""Pruning as docs/algorithms.md words it, a node at a time."""

import math

import numpy as np

from explorer.tree.split import Split
from tests.builder.plain import SLACK, Node, weight

Z = 0.6744897501960817


def extra(n, e):
    def from_one_on(e):
        if e + 0.5 >= n:
            return max(n - e, 0)
        f = (e + 0.5) / n
        return n * (f + Z**2 / (2 * n) + Z * math.sqrt(f / n - f**2 / n + Z**2 / (4 * n**2))) / (1 + Z**2 / n) - e

    base = n * (1 - 0.25 ** (1 / n))
    return base + e * (from_one_on(1) - base) if e < 1 else from_one_on(e)


def estimate(plain, leaves):
    sizes = [(weight(leaf.rows), plain.errors(leaf.rows)) for leaf in leaves]
    return sum(e + extra(n, e) for n, e in sizes if n >= SLACK)


def redistributed(plain, model, rows):
    top = Node(rows)
    stack = [(top, model)]
    while stack:
        node, model = stack.pop()
        if model and model.children:
            split, models = model.split, model.children
            if split.groups and not plain.is_cart:
                had = dict(zip(split.groups, models, strict=True))
                groups = sorted({(int(value),) for value in plain.values(node.rows, split.feature)} | set(had))
                split, models = Split(split.feature, groups=tuple(groups)), [had.get(group) for group in groups]
            plain.attach(node, split)
            node.gain = plain.scored(node.rows, [node.split], 0)[0].gain
            stack += zip(node.children, models, strict=True)
    return top


def prune_by_errors(plain, root):
    pending = root.walk()  # taken from the end, so children come before their parents
    while pending:
        node = pending.pop()
        if not node.children:
            continue
        most = max(weight(child.rows) for child in node.children)
        copy = redistributed(
            plain, [child for child in node.children if weight(child.rows) > most - SLACK][-1], node.rows
        )
        leaf, tree, raised = (estimate(plain, leaves) for leaves in ([node], node.leaves(), copy.leaves()))
        if leaf < tree + 0.1 + SLACK and leaf < raised + 0.1 + SLACK:
            node.make_leaf()
        elif raised < tree + 0.1 + SLACK:
            node.split, node.gain, node.children = copy.split, copy.gain, copy.children
            pending += node.walk()
    return root


def strength(tree, costs, node):
    leaves = [below for below in tree.preorder(node) if tree.is_leaf[below]]
    return (costs[node] - costs[leaves].sum()) / (len(leaves) - 1)


def cut_at(tree, costs, alpha):
    for node in reversed(tree.preorder()):
        if not tree.is_leaf[node] and strength(tree, costs, node) <= alpha + 1e-10 * costs[node]:
            tree = tree.cut(np.arange(len(tree)) == node)
    return tree


def weakest_links(tree, costs):
    """(alpha, tree) for each step of the path."""
    steps = [(0.0, tree)]
    while inner := [node for node in tree.preorder() if not tree.is_leaf[node]]:
        alpha = min(g if (g := strength(tree, costs, node)) > 1e-10 * costs[node] else 0.0 for node in inner)
        tree = cut_at(tree, costs, alpha)
        steps.append((alpha, tree))
    return steps
