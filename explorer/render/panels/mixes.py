"""What a node holds, as a bar and in words: for a node about to be split, and for the branches of a trial."""

from explorer.analysis.trial import Trial
from explorer.learn.algorithms import Algorithm
from explorer.learn.rivals import Rival
from explorer.render.colours import NEUTRAL, class_colour
from explorer.render.panels.markup import Markup, tag
from explorer.render.phrases import MOST_CATEGORIES, gain_name, gain_text, mix_text
from explorer.tree import words
from explorer.tree.arrays import heaviest
from explorer.tree.condition import edge_condition
from explorer.tree.tree import ROOT, Tree

MOST_SEGMENTS = 12
MOST_BRANCHES = 4


def mix_bar(tree: Tree, node: int) -> Markup:
    """The classes in their colours, the rarest of many in grey."""
    counts = tree.counts[node]
    codes = heaviest(counts, MOST_SEGMENTS)
    parts = [(class_colour(tree.schema, code), counts[code]) for code in codes if not tree.schema.is_regression]
    parts.append((NEUTRAL, counts.sum() - sum(rows for _, rows in parts)))
    segments = (tag("span", style=f"flex:{rows / counts.sum():.4f};background:{colour}") for colour, rows in parts)
    return tag("span", *segments, kind="mix")


def node_html(tree: Tree, node: int, algorithm: Algorithm) -> Markup:
    impurity = f"{algorithm.measure} {gain_text(float(tree.impurity[node]), tree.schema)}"
    facts = f"{words.counted(tree.n_rows[node], 'row')}: {mix_text(tree, node)} · {impurity}"
    bar = [] if tree.schema.is_regression else [mix_bar(tree, node)]
    return tag("div", tag("b", words.path_text(tree, node, MOST_CATEGORIES)), *bar, tag("span", facts), kind="node")


def trial_html(trial: Trial, algorithm: Algorithm, winner: Rival | None) -> Markup:
    """The branches that a split would make and its gain, beside the gain to beat but not whose it is."""
    tree, schema = trial.stump, trial.stump.schema
    children = tree.children(ROOT)
    cells = [cell for child in children[:MOST_BRANCHES] for cell in _branch(tree, child)]
    if others := len(children[MOST_BRANCHES:]):
        cells.append(tag("span", f"and {words.counted(others, 'more branch', 'more branches')}"))
    figures = [f"{gain_name(algorithm)} ", tag("b", gain_text(trial.gain, schema))]
    if algorithm.uses_ratio:
        figures += [" ratio ", tag("b", gain_text(trial.gain_ratio, schema))]
    if winner:
        # Without C4.5's penalty, as the trial has none.
        best = (winner.gain + winner.penalty) / (winner.split_info if algorithm.uses_ratio else 1)
        figures.append(tag("small", f"the algorithm's: {gain_text(best, schema)}"))
    return tag("div", tag("div", *cells, kind="branches"), tag("p", *figures, kind="gain"))


def _branch(tree: Tree, child: int) -> list[Markup]:
    answer = words.answer_text(edge_condition(tree, child), tree.schema, MOST_CATEGORIES - 2)
    rows = words.counted(tree.n_rows[child], "row")
    if tree.schema.is_regression:
        holds = f"{mix_text(tree, child)} ± {words.rounded(tree.spread(child))}"
        return [tag("span", answer), tag("span", holds), tag("span", rows)]
    likeliest = f"{words.percent(tree.estimate[child].max())} {words.prediction_text(tree, child)}"
    return [tag("span", answer), mix_bar(tree, child), tag("span", f"{rows}, {likeliest}")]
