"""The phrases that the exports share. Plain text: each export escapes it in its own way."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from explorer.interruption import checkpoint
from explorer.render.exports.lettering import wrap_columns
from explorer.render.imported import maker_text, score_name
from explorer.render.panels.proof import proof_label
from explorer.text.amounts import leaves_text
from explorer.text.messages import Message, Text, tr
from explorer.text.nodes import amount_text, distribution_text
from explorer.text.numbers import exact, percent, rounded
from explorer.text.stored_figures import has_our_impurity, shows_stored
from explorer.tree.impurity import shares
from explorer.tree.tree import Tree

if TYPE_CHECKING:  # it loads pandas, which `--help` must not
    from explorer.pipeline.model import Model

COMMENT_WIDTH = 86
# Control characters, line breaks, and what XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    r"""Spell out unprintable characters, as `\n` or `\x1b`, so that a name cannot end a comment or a line."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def comment(mark: str, notes: Iterable[Text]) -> list[str]:
    """Return the notes as lines of a comment that begin with this mark."""
    return [f"{mark} {line}" for note in notes for line in wrap_columns(one_line(str(note)), COMMENT_WIDTH)]


def headline(model: "Model") -> str:
    """Return one line that says what the pruned tree predicts, by which algorithm, and how large it is."""
    tree = model.tree
    facts = {"target": tree.schema.target.name, "leaves": leaves_text(tree.n_leaves), "depth": tree.depth}
    facts["alpha"] = exact(float(f"{model.alpha:.6g}"))
    if tree.is_imported:
        return one_line(str(_imported_headline(model).filled(**facts)))
    if model.step:
        line = Message("Predicts {target} by {algorithm}: {leaves}, depth {depth}, pruned at alpha {alpha}")
    else:
        line = Message("Predicts {target} by {algorithm}: {leaves}, depth {depth}")
    line = line.filled(algorithm=model.algorithm.title, **facts)
    proof = proof_label(model, model.step)
    # Translators: what a tree is, and then what is proved of it, such as "not proved optimal".
    return one_line(tr("{tree} ({proof})", tree=line, proof=proof) if proof else str(line))


def _imported_headline(model: "Model") -> Message:
    line = {
        (False, False): Message("{maker} predicts {target}: {leaves}, depth {depth}"),
        (False, True): Message("{maker} predicts {target}: pruned here at alpha {alpha} to {leaves}, depth {depth}"),
        (True, False): Message("{maker} adds to {score}: {leaves}, depth {depth}"),
        (True, True): Message("{maker} adds to {score}: pruned here at alpha {alpha} to {leaves}, depth {depth}"),
    }[model.grown.is_boosted, model.step > 0]
    return line.filled(maker=maker_text(model), score=score_name(model))


def accuracy(tree: Tree, node: int) -> float:
    """Return the share of a node's training rows that are of the class it predicts."""
    return float(shares(tree.counts_at(node))[int(tree.prediction[node])])


def size_text(tree: Tree, node: int) -> str:
    return str(amount_text(tree, tree.n_rows[node]))


def support_text(tree: Tree, node: int) -> str:
    """Word a node's rows and how well it fits them: `48 rows, 98% right`, or `48 rows, ± 3.2`."""
    checkpoint()  # every export words each leaf by this
    rows = size_text(tree, node)
    if tree.is_empty[node] or (tree.schema.is_regression and not has_our_impurity(tree)):
        return rows
    if tree.is_boosted or (tree.is_imported and tree.schema.is_regression and not shows_stored(tree)):
        # Translators: as in "48 rows: 40 yes and 8 no", or "48 rows: mean 3.2".
        return tr("{rows}: {distribution}", rows=rows, distribution=distribution_text(tree, node))
    if tree.schema.is_regression:
        return tr("{rows}, ± {deviation}", rows=rows, deviation=rounded(tree.standard_deviation(node)))
    # Translators: as in "48 rows, 98% right": so many of them are predicted rightly.
    return tr("{rows}, {share} right", rows=rows, share=percent(accuracy(tree, node)))
