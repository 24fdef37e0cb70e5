"""What a node holds, as a bar and in words: for a node about to be split, and for the branches of a trial."""

from explorer.builder.algorithms import Algorithm
from explorer.explain.competitors import Competitor
from explorer.explain.trial_split import Trial
from explorer.render.colours import NEUTRAL, class_colour
from explorer.render.markup import Markup, tag
from explorer.text.conditions import MOST_CATEGORIES, answer_text, path_text
from explorer.text.nodes import distribution_text, gain_text, prediction_text
from explorer.text.numbers import percent, rounded
from explorer.text.words import counted
from explorer.tree.arrays import heaviest
from explorer.tree.condition import edge_condition
from explorer.tree.tree import ROOT, Tree

MOST_SEGMENTS = 12
MOST_BRANCHES = 4


def distribution_bar(tree: Tree, node: int) -> Markup:
    """The classes in their colours, the rarest of many in grey."""
    counts = tree.counts[node]
    codes = heaviest(counts, MOST_SEGMENTS)
    parts = [(class_colour(tree.schema, code), counts[code]) for code in codes if not tree.schema.is_regression]
    parts.append((NEUTRAL, counts.sum() - sum(rows for _, rows in parts)))
    segments = (tag("span", style=f"flex:{rows / counts.sum():.4f};background:{colour}") for colour, rows in parts)
    return tag("span", *segments, kind="mix")


def node_html(tree: Tree, node: int, algorithm: Algorithm) -> Markup:
    impurity = f"{str(algorithm.criterion.term.name)} {gain_text(float(tree.impurity[node]), tree.schema)}"
    facts = f"{counted(tree.n_rows[node], 'row')}: {distribution_text(tree, node)} · {impurity}"
    bar = [] if tree.schema.is_regression else [distribution_bar(tree, node)]
    return tag("div", tag("b", path_text(tree, node, MOST_CATEGORIES)), *bar, tag("span", facts), kind="node")


def trial_html(trial: Trial, algorithm: Algorithm, winner: Competitor | None) -> Markup:
    """The branches that a split would make and its gain, beside the gain to beat but not whose it is."""
    tree, schema = trial.stump, trial.stump.schema
    children = tree.children(ROOT)
    cells = [cell for child in children[:MOST_BRANCHES] for cell in _branch(tree, child)]
    if others := len(children[MOST_BRANCHES:]):
        cells.append(tag("span", f"and {counted(others, 'more branch', 'more branches')}"))
    figures = [f"{algorithm.criterion.gain.name} ", tag("b", gain_text(trial.gain, schema))]
    if algorithm.ranking.by_gain_ratio:
        figures += [" ratio ", tag("b", gain_text(trial.gain_ratio, schema))]
    if winner:
        # Without C4.5's penalty, as the trial has none.
        best = (winner.gain + winner.penalty) / (winner.split_info if algorithm.ranking.by_gain_ratio else 1)
        figures.append(tag("small", f"the algorithm's: {gain_text(best, schema)}"))
    return tag("div", tag("div", *cells, kind="branches"), tag("p", *figures, kind="gain"))


def _branch(tree: Tree, child: int) -> list[Markup]:
    answer = answer_text(edge_condition(tree, child), tree.schema, MOST_CATEGORIES - 2)
    rows = counted(tree.n_rows[child], "row")
    if tree.schema.is_regression:
        holds = f"{distribution_text(tree, child)} ± {rounded(tree.standard_deviation(child))}"
        return [tag("span", answer), tag("span", holds), tag("span", rows)]
    likeliest = f"{percent(tree.estimate[child].max())} {prediction_text(tree, child)}"
    return [tag("span", answer), distribution_bar(tree, child), tag("span", f"{rows}, {likeliest}")]
