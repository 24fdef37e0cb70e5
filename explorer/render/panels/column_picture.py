"""A column inside one node, drawn in plain HTML, which follows a click sooner than a chart does."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.builder.algorithms import algorithm_of
from explorer.explain.feature_distribution import bins_around, heaviest_categories, peaks
from explorer.explain.node_column import NodeColumn
from explorer.render.charts.figures import shortened
from explorer.render.charts.split_charts import class_stacks, column_title
from explorer.render.colours import ACCENT
from explorer.render.markup import Markup, tag
from explorer.text.amounts import rows_text
from explorer.text.conditions import threshold_text, value_text
from explorer.text.lists import all_of
from explorer.text.messages import Message, Text, tr
from explorer.text.nodes import class_count_text, gain_text
from explorer.text.numbers import count, rounded
from explorer.tree.arrays import Floats, Ints
from explorer.tree.ordered_split import threshold_of
from explorer.tree.split import Split
from explorer.tree.tree import Tree

MOST_CATEGORIES = 14
MOST_POINTS = 300
MOST_CUTS = 150

Stacks = Sequence[tuple[str, str, Floats]]


def categories_html(column: NodeColumn, split: Split, tree: Tree, cuts: tuple[Floats, Floats] | None = None) -> Markup:
    """Return a bar for each category, of its classes or its mean target. Those of a branch stand together.

    Under an ordered column's bars stands the gain of each of its `cuts`.
    """
    schema, feature = tree.schema, tree.schema.features[split.feature]
    codes, place = heaviest_categories(column, MOST_CATEGORIES)
    branch_of = {code: branch for branch, group in enumerate(split.groups or [()]) for code in group}
    labels = [value_text(feature, code) for code in codes]
    # Without groups, the split parts known values from missing ones.
    branches = [split.missing if math.isnan(code) else branch_of.get(int(code), 0) for code in codes]
    if place.max() == len(codes):
        labels.append(tr("all others"))
        branches.append(-1)
    bars = (_mean_bars if schema.is_regression else _class_bars)(column, place, len(labels), tree)
    cells: list[Markup] = []
    previous = None
    for at in sorted(range(len(labels)), key=lambda at: (branches[at] < 0, branches[at])):  # no one branch: last
        if cells and branches[at] != previous and (split.n_branches == 2 or branches[at] < 0):
            note = tr("the split") if branches[at] >= 0 else tr("in several branches")
            cells.append(tag("div", tag("small", note), kind="split-line"))
        cells += [tag("span", labels[at], kind="name", title=labels[at]), bars[at]]
        previous = branches[at]
    name = tag("b", feature.name)
    if schema.is_regression:
        title = Message("The mean {target} in each value of {column}", target=schema.target.name, column=name)
    elif tree.is_weighted:
        title = Message("The classes in each value of {column}, by weight", column=name)
    else:
        title = Message("The classes in each value of {column}", column=name)
    parts = [tag("p", title), tag("div", *cells, kind="values")]
    if cuts is not None and len(cuts[1]) > 1:
        ranks = column.x[~np.isnan(column.x)]
        parts += _along([], _Axis(ranks), ranks, split, cuts, tree)
    return tag("div", *parts, kind="picture")


def _class_bars(column: NodeColumn, place: Ints, n_bars: int, tree: Tree) -> list[Markup]:
    stacks = class_stacks(column, place, n_bars, tree.schema)
    totals = np.bincount(place, column.weight, n_bars)

    def bar(at: int) -> Markup:
        segments = tag("span", *_segments(stacks, at), style=f"width:{0.7 * totals[at] / totals.max():.1%}")
        sizes = [count(weights[at]) for _, _, weights in stacks if weights[at] > 0]
        figures = " + ".join(sizes) if len(sizes) <= 3 else count(totals[at])
        return tag("span", segments, tag("small", figures), kind="stack", title=_classes_text(stacks, at))

    return [bar(at) for at in range(n_bars)]


def _mean_bars(column: NodeColumn, place: Ints, n_bars: int, tree: Tree) -> list[Markup]:
    weights, means, _ = column.moments(place, n_bars)
    low, high = min(means.min(), 0), max(means.max(), 0)
    scale = 0.5 / (high - low) if low < high else 0

    def bar(mean: float, weight: float) -> Markup:
        size = tr("weight {weight}", weight=count(weight)) if tree.is_weighted else rows_text(weight)
        style = f"margin-left:{(min(mean, 0) - low) * scale:.1%};width:{abs(mean) * scale:.1%};background:{ACCENT}"
        return tag("span", tag("span", style=style), tag("small", f"{rounded(mean)} ({size})"), kind="stack")

    return list(map(bar, means, weights))


def _segments(stacks: Stacks, at: int) -> list[Markup]:
    total = sum(weights[at] for _, _, weights in stacks)
    shares = [(colour, weights[at] / total) for _, colour, weights in stacks if weights[at] > 0]
    return [tag("i", style=f"flex:0 1 {share:.1%};background:{colour}") for colour, share in shares]


def _classes_text(stacks: Stacks, at: int) -> Text:
    return all_of([class_count_text(weights[at], name) for name, _, weights in stacks if weights[at] > 0])


class _Axis:
    """Where a value lies between two ends, from 0 to 1. Halves keep the largest numbers from overflowing."""

    def __init__(self, values: Floats, margin: float = 0.0) -> None:
        self._low, high = values.min() / 2 - margin / 2, values.max() / 2 + margin / 2
        self._length = high - self._low

    def __call__(self, value: float) -> float:
        return float(np.clip((value / 2 - self._low) / self._length, 0, 1)) if self._length else 0.5


def numbers_html(column: NodeColumn, split: Split, cuts: tuple[Floats, Floats], tree: Tree) -> Markup:
    """Return the target along a numeric column, above the gain of each of its `cuts`, with the threshold marked."""
    schema, feature = tree.schema, tree.schema.features[split.feature]
    finite = column.where(np.isfinite(column.x))
    name = column_title(tag("b", shortened(feature.name, 40)), column, tree.is_weighted)
    if schema.is_regression:
        title = Message("{target} along {column}", target=schema.target.name, column=name)
    else:
        title = Message("The classes along {column}", column=name)
    if not len(finite.x):
        return tag("div", tag("p", title), kind="picture")
    across, marks = _points(finite) if schema.is_regression else _histogram(finite, split, tree)
    along = _along([tag("div", *marks, kind="plot")], across, finite.x, split, cuts, tree)
    return tag("div", tag("p", title), *along, kind="picture")


def _along(
    plots: list[Markup], across: _Axis, x: Floats, split: Split, cuts: tuple[Floats, Floats], tree: Tree
) -> list[Markup]:
    """These plots and the gains, with the threshold marked; and under them, the ends of the axis."""
    feature, threshold = tree.schema.features[split.feature], threshold_of(split)
    parts, caption = [*plots], ""
    if len(cuts[1]) and (peak := float(cuts[1].max())) > 0:
        parts.append(_gains(cuts, across))
        gain = algorithm_of(tree).criterion.gain.name
        caption = tr("grey: each cut's {gain}, up to {peak}", gain=gain, peak=gain_text(peak, tree.schema))
    if math.isfinite(threshold):
        at = f"{across(threshold):.1%}"
        label = tag("b", threshold_text(feature, threshold), style=f"left:{at};transform:translateX(-{at})")
        parts += [tag("span", kind="threshold", style=f"left:{at}"), label]
    low, high = (value_text(feature, end) for end in (x.min(), x.max()))
    ends = tag("div", *(tag("small", text) for text in (low, caption, high)), kind="ends")
    return [tag("div", *parts, kind="along"), ends]


def _histogram(column: NodeColumn, split: Split, tree: Tree) -> tuple[_Axis, list[Markup]]:
    bins = bins_around(column.x, split.threshold)
    across, totals = _Axis(bins.centres, bins.width / 2), np.bincount(bins.of_row, column.weight)
    stacks = class_stacks(column, bins.of_row, len(bins.centres), tree.schema)

    def bar(at: int, centre: float) -> Markup:
        left, right = (across(centre + side * 0.46 * bins.width) for side in (-1, 1))
        style = f"left:{left:.1%};width:{right - left:.1%};height:{totals[at] / totals.max():.1%}"
        return tag("span", *_segments(stacks, at), style=style, title=_classes_text(stacks, at))

    return across, [bar(at, centre) for at, centre in enumerate(bins.centres)]


def _points(column: NodeColumn) -> tuple[_Axis, list[Markup]]:
    drawn = column.where(np.unique(np.linspace(0, len(column.x) - 1, MOST_POINTS).astype(np.intp)))
    across, up = _Axis(column.x), _Axis(drawn.y.astype(np.float64))
    places = zip(drawn.x, drawn.y, strict=True)
    return across, [tag("i", style=f"left:{across(x):.1%};bottom:{up(y):.1%}") for x, y in places]


def _gains(cuts: tuple[Floats, Floats], across: _Axis) -> Markup:
    """The area under the gains. It starts and ends at nothing, as a cut beyond the last row gains nothing."""
    kept = peaks(cuts[1], MOST_CUTS)
    heights = zip(cuts[0][kept], cuts[1][kept] / cuts[1].max(), strict=True)
    outline = ",".join(f"{across(threshold):.1%} {1 - height:.1%}" for threshold, height in heights)
    return tag("div", kind="gains", style=f"clip-path:polygon(0 100%,{outline},100% 100%)")
