"""The phrases that the exports share. Plain text: each export escapes it in its own way."""

import re
import textwrap
from collections.abc import Iterable

from explorer.pipeline.model import Model
from explorer.text.numbers import exact, percent, rounded
from explorer.text.words import counted
from explorer.tree.tree import Tree

# Control characters, line breaks, and what XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    r"""With unprintable characters spelled out, as `\n` or `\x1b`, so that a name cannot end a comment or a line."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def comment(mark: str, notes: Iterable[str]) -> list[str]:
    return [f"{mark} {line}" for note in notes for line in textwrap.wrap(one_line(note), 86)]


def headline(model: Model) -> str:
    tree = model.tree
    pruned = f", pruned at alpha {exact(float(f'{model.alpha:.6g}'))}" if model.step else ""
    size = f"{counted(tree.n_leaves, 'leaf', 'leaves')}, depth {tree.depth}{pruned}"
    return one_line(f"Predicts {tree.schema.target.name} by {model.algorithm.title}: {size}")


def accuracy(tree: Tree, node: int) -> float:
    """The share of a node's training rows that are of the class it predicts."""
    return float(tree.counts[node, int(tree.prediction[node])] / tree.n_rows[node])


def rows_text(tree: Tree, node: int) -> str:
    return counted(tree.n_rows[node], "row")


def support_text(tree: Tree, node: int) -> str:
    """`48 rows, 98% right`, or `48 rows, ± 3.2`."""
    if tree.schema.is_regression:
        return f"{rows_text(tree, node)}, ± {rounded(tree.standard_deviation(node))}"
    return f"{rows_text(tree, node)}, {percent(accuracy(tree, node))} right"
