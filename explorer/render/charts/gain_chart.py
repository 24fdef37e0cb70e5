"""A small chart for choosing a threshold: what each cut would gain."""

import math

from explorer.builder.criteria.criterion import GAIN
from explorer.explain.feature_distribution import peaks
from explorer.render.charts.figures import Figure, axis_type, on_axis, titled, upright
from explorer.render.colours import ACCENT
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Column

MOST_CUTS = 300


def gain_chart(column: Column, cuts: tuple[Floats, Floats], threshold: float) -> Figure:
    """Return the gains of the cuts, with a line at the threshold. Each point's `customdata` is its threshold."""
    kept = peaks(cuts[1], MOST_CUTS)
    thresholds, gains = cuts[0][kept], cuts[1][kept]
    curve = {
        "type": "scatter",
        "mode": "lines+markers" if len(kept) < 40 else "lines",
        "x": on_axis(column, thresholds),
        "y": gains,
        "customdata": thresholds,
        "line": {"color": ACCENT},
        "fill": "tozeroy",
        "hovertemplate": "%{y:.3~g}<extra></extra>",
    }
    layout = {
        "margin": {"t": 4, "b": 4},
        "hovermode": "x",
        "xaxis": {"type": axis_type(column), "showgrid": False},
        "yaxis": titled(GAIN.name, rangemode="tozero", nticks=3),
        "shapes": [upright(on_axis(column, threshold))] if math.isfinite(threshold) else [],
    }
    return {"data": [curve], "layout": layout}
