"""A column inside one node: where the classes lie along it, and what each cut would gain."""

import math
from typing import Any

import numpy as np

from explorer.builder.algorithms import algorithm_of
from explorer.explain.feature_distribution import bins_around, peaks
from explorer.explain.node_column import NodeColumn
from explorer.render.charts.figures import (
    MILLISECONDS,
    Figure,
    axis_type,
    hover_template,
    literal,
    on_axis,
    shortened,
    slot,
    titled,
    upright,
)
from explorer.render.colours import ACCENT, NEUTRAL, class_colour
from explorer.text.amounts import rows_text
from explorer.text.conditions import threshold_text
from explorer.text.messages import Message, Text, tr
from explorer.text.numbers import count
from explorer.tree.arrays import Floats, Ints, heaviest
from explorer.tree.dataset import Column, Schema
from explorer.tree.split import Split
from explorer.tree.tree import Tree

MOST_CLASSES = 8
MOST_POINTS = 1500
MOST_CUTS = 500


def numeric_chart(column: NodeColumn, split: Split, cuts: tuple[Floats, Floats], tree: Tree) -> Figure:
    """Return the target along a numeric column at one of the tree's nodes, above the gain of each cut.

    `cuts` holds the thresholds and their gains, as `cut_gains` gives them.
    """
    schema, gain = tree.schema, algorithm_of(tree).criterion.gain.name
    feature, finite = schema.features[split.feature], column.where(np.isfinite(column.x))
    traces = []
    if len(finite.x):
        traces = _points(finite, feature) if schema.is_regression else _histogram(finite, split, schema)
    kept = peaks(cuts[1], MOST_CUTS)
    thresholds, gains = on_axis(feature, cuts[0][kept]), cuts[1][kept]
    curve = {"x": thresholds, "y": gains, "yaxis": "y2", "line": {"color": "ink", "width": 2}}
    mode = "lines+markers" if len(kept) < 40 else "lines"
    hover = hover_template(
        Message("cut at {threshold}", threshold=slot("x")),
        # Translators: a figure after its name, as in "gain 0.25".
        Message("{name} {value}", name=gain, value=slot("y:.4~g")),
    )
    traces.append({"type": "scatter", "mode": mode, "showlegend": False, "hovertemplate": hover} | curve)
    title = column_title(shortened(feature.name, 40), column, tree.is_weighted)
    layout = {
        "barmode": "stack",
        "legend": {"traceorder": "normal", "y": 1.05},
        "xaxis": titled(title, anchor="y2", type=axis_type(feature)),
        "yaxis": titled(
            shortened(schema.target.name) if schema.is_regression else _amount_title(tree), domain=[0.42, 1]
        ),
        "yaxis2": titled(gain, domain=[0, 0.34], rangemode="tozero", nticks=4),
    }
    return {"data": traces, "layout": layout | _threshold_mark(feature, split.threshold)}


def column_title(name: str, column: NodeColumn, is_weighted: bool) -> Text:
    """Return the column's name, with the rows that an axis has no place for."""
    if not (left_out := column.weight[~np.isfinite(column.x)].sum()):
        return name
    if is_weighted:
        return Message("{column} (missing or infinite values of weight {n} not drawn)", column=name, n=count(left_out))
    if np.isinf(column.x).any():
        return Message("{column} ({n} missing or infinite not drawn)", column=name, n=count(left_out))
    return Message("{column} ({n} missing)", column=name, n=count(left_out))


def _amount_title(tree: Tree) -> str:
    return tr("weight") if tree.is_weighted else tr("rows")


def _threshold_mark(feature: Column, threshold: float) -> dict[str, Any]:
    if not math.isfinite(threshold):
        return {}
    x = on_axis(feature, threshold)
    text = {"text": f"<b>{threshold_text(feature, threshold)}</b>", "showarrow": False, "yanchor": "bottom"}
    return {
        "shapes": [upright(x, dash="dash")],
        "annotations": [{"x": x, "yref": "paper", "y": 1} | text],
    }


def _histogram(column: NodeColumn, split: Split, schema: Schema) -> list[dict[str, Any]]:
    feature, bins = schema.features[split.feature], bins_around(column.x, split.threshold)
    width = bins.width * (MILLISECONDS if feature.kind == "date" else 1)
    shape = {"x": on_axis(feature, bins.centres), "width": width * 0.92}
    hover = literal(Message("{amount} near {value}", amount=slot("y:,.4~g"), value=slot("x")))
    bar = shape | {"type": "bar", "showlegend": True, "hovertemplate": hover}
    stacks = class_stacks(column, bins.of_row, len(bins.centres), schema)
    return [bar | {"name": literal(name), "marker": {"color": colour}, "y": rows} for name, colour, rows in stacks]


def _points(column: NodeColumn, feature: Column) -> list[dict[str, Any]]:
    drawn = column.where(np.unique(np.linspace(0, len(column.x) - 1, MOST_POINTS).astype(np.intp)))
    n_drawn, n_rows = len(drawn.x), len(column.x)
    name = tr("rows") if n_drawn == n_rows else tr("{some} of {rows}", some=count(n_drawn), rows=rows_text(n_rows))
    marker = {"color": ACCENT, "opacity": 0.55, "size": 6}
    x = on_axis(feature, drawn.x)
    return [{"type": "scatter", "mode": "markers", "name": literal(name), "x": x, "y": drawn.y, "marker": marker}]


def class_stacks(column: NodeColumn, group: Ints, n_groups: int, schema: Schema) -> list[tuple[str, str, Floats]]:
    """Return the name, the colour and the weight in each group of the heaviest classes, and of the others as one."""
    weights = column.class_weights(group, n_groups)
    totals = weights.sum(axis=0)
    codes = heaviest(totals, min(MOST_CLASSES, int(np.count_nonzero(totals))))
    stacks = [(shortened(schema.classes[code]), class_colour(schema, code), weights[:, code]) for code in codes]
    if (others := np.delete(weights, codes, axis=1).sum(axis=1)).any():
        stacks.append((tr("other classes"), NEUTRAL, others))
    return stacks
