"""A column inside one node: where the classes lie along it, and what each cut would gain."""

import math
from typing import Any

import numpy as np

from explorer.explain.feature_distribution import bins_around, heaviest_categories, peaks
from explorer.explain.node_column import NodeColumn
from explorer.render.charts.figures import MILLISECONDS, Figure, axis_type, literal, on_axis, shortened, upright
from explorer.render.colours import ACCENT, NEUTRAL, class_colour
from explorer.text.conditions import value_text
from explorer.text.numbers import count, rounded
from explorer.text.words import counted
from explorer.tree.arrays import Floats, Ints, heaviest
from explorer.tree.dataset import Column, Schema
from explorer.tree.split import Split

MOST_CLASSES = 8
MOST_CATEGORIES = 14
MOST_POINTS = 1500
MOST_CUTS = 500


def numeric_chart(column: NodeColumn, split: Split, cuts: tuple[Floats, Floats], schema: Schema, gain: str) -> Figure:
    feature, finite = schema.features[split.feature], column.where(np.isfinite(column.x))
    traces = []
    if len(finite.x):
        traces = _points(finite, feature) if schema.is_regression else _histogram(finite, split, schema)
    kept = peaks(cuts[1], MOST_CUTS)
    thresholds, gains = on_axis(feature, cuts[0][kept]), cuts[1][kept]
    curve = {"x": thresholds, "y": gains, "yaxis": "y2", "line": {"color": "ink", "width": 2}}
    mode = "lines+markers" if len(kept) < 40 else "lines"
    hover = f"cut at %{{x}}<br>{gain} %{{y:.4~g}}<extra></extra>"
    traces.append({"type": "scatter", "mode": mode, "showlegend": False, "hovertemplate": hover} | curve)
    left_out = column.weight.sum() - finite.weight.sum()
    title = shortened(feature.name, 40) + f" ({count(left_out)} missing or infinite not drawn)" * bool(left_out)
    layout = {
        "barmode": "stack",
        "legend": {"traceorder": "normal", "y": 1.05},
        "xaxis": {"title": {"text": title}, "anchor": "y2", "type": axis_type(feature)},
        "yaxis": {
            "domain": [0.42, 1],
            "title": {"text": shortened(schema.target.name) if schema.is_regression else "rows"},
        },
        "yaxis2": {"domain": [0, 0.34], "title": {"text": gain}, "rangemode": "tozero", "nticks": 4},
    }
    return {"data": traces, "layout": layout | _threshold_mark(feature, split.threshold)}


def _threshold_mark(feature: Column, threshold: float) -> dict[str, Any]:
    if not math.isfinite(threshold):
        return {}
    x = on_axis(feature, threshold)
    text = {"text": f"<b>{value_text(feature, threshold)}</b>", "showarrow": False, "yanchor": "bottom"}
    return {
        "shapes": [upright(x, dash="dash")],
        "annotations": [{"x": x, "yref": "paper", "y": 1} | text],
    }


def _histogram(column: NodeColumn, split: Split, schema: Schema) -> list[dict[str, Any]]:
    feature, bins = schema.features[split.feature], bins_around(column.x, split.threshold)
    width = bins.width * (MILLISECONDS if feature.kind == "date" else 1)
    shape = {"x": on_axis(feature, bins.centres), "width": width * 0.92}
    hover = "%{y:,.4~g} near %{x}"
    stacks = _class_stacks(column, bins.of_row, len(bins.centres), schema)
    return [trace | shape | {"y": rows, "hovertemplate": hover} for trace, rows in stacks]


def _points(column: NodeColumn, feature: Column) -> list[dict[str, Any]]:
    drawn = column.where(np.unique(np.linspace(0, len(column.x) - 1, MOST_POINTS).astype(np.intp)))
    name = "rows" if len(drawn.x) == len(column.x) else f"{len(drawn.x):,} of {len(column.x):,} rows"
    marker = {"color": ACCENT, "opacity": 0.55, "size": 6}
    x = on_axis(feature, drawn.x)
    return [{"type": "scatter", "mode": "markers", "name": name, "x": x, "y": drawn.y, "marker": marker}]


def _class_stacks(
    column: NodeColumn, group: Ints, n_groups: int, schema: Schema
) -> list[tuple[dict[str, Any], Floats]]:
    weights = column.class_weights(group, n_groups)
    totals = weights.sum(axis=0)
    codes = heaviest(totals, min(MOST_CLASSES, int(np.count_nonzero(totals))))
    stacks = [(shortened(schema.classes[code]), class_colour(schema, code), weights[:, code]) for code in codes]
    if (others := np.delete(weights, codes, axis=1).sum(axis=1)).any():
        stacks.append(("other classes", NEUTRAL, others))
    bar = {"type": "bar", "showlegend": True}
    return [(bar | {"name": name, "marker": {"color": colour}}, rows) for name, colour, rows in stacks]


def category_chart(column: NodeColumn, feature: int, schema: Schema) -> Figure:
    codes, place = heaviest_categories(column, MOST_CATEGORIES)
    labels = [shortened(value_text(schema.features[feature], code), 24) for code in codes]
    labels += ["all others"] * int(place.max() == len(codes))
    # Positions stand for the categories, as two can look alike once shortened.
    shape = {"orientation": "h", "y": np.arange(len(labels)), "textposition": "inside", "textangle": 0}
    if schema.is_regression:
        weight, mean, _ = column.moments(place, len(labels))
        text = [f"{rounded(m)} ({counted(rows, 'row')})" for m, rows in zip(mean, weight, strict=True)]
        bars = {"type": "bar", "x": mean, "text": text, "marker": {"color": ACCENT}, "hoverinfo": "text"}
        traces, title = [shape | bars | {"hovertext": text}], f"mean {literal(schema.target.name)}"
    else:
        stacks = _class_stacks(column, place, len(labels), schema)
        counts = {"texttemplate": "%{x:,.4~g}", "hovertemplate": "%{x:,.4~g}", "insidetextanchor": "middle"}
        traces, title = [trace | shape | counts | {"x": rows} for trace, rows in stacks], "rows"
    layout = {
        "barmode": "stack",
        "legend": {"traceorder": "normal"},
        "uniformtext": {"minsize": 13, "mode": "hide"},
        "xaxis": {"title": {"text": title}},
        "yaxis": {"tickvals": shape["y"], "ticktext": labels, "autorange": "reversed", "showgrid": False},
    }
    return {"data": traces, "layout": layout}
