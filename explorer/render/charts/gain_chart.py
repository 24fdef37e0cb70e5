"""A small chart for choosing a threshold: what each cut would gain."""

import math

from explorer.analysis.distribution import peaks
from explorer.render.charts.figures import Figure, upright
from explorer.render.colours import ACCENT
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Column

MOST_CUTS = 300


def gain_chart(column: Column, cuts: tuple[Floats, Floats], threshold: float) -> Figure:
    """Each point's `customdata` is its threshold."""
    scale = 1000.0 if column.kind == "date" else 1.0  # Plotly's dates are milliseconds
    kept = peaks(cuts[1], MOST_CUTS)
    thresholds, gains = cuts[0][kept], cuts[1][kept]
    curve = {
        "type": "scatter",
        "mode": "lines+markers" if len(kept) < 40 else "lines",
        "x": thresholds * scale,
        "y": gains,
        "customdata": thresholds,
        "line": {"color": ACCENT},
        "fill": "tozeroy",
        "hovertemplate": "%{y:.3~g}<extra></extra>",
    }
    x = threshold * scale
    layout = {
        "margin": {"t": 4, "b": 4},
        "hovermode": "x",
        "xaxis": {"type": "date" if column.kind == "date" else "linear", "showgrid": False},
        "yaxis": {"title": {"text": "gain"}, "rangemode": "tozero", "nticks": 3},
        "shapes": [upright(x)] if math.isfinite(x) else [],
    }
    return {"data": [curve], "layout": layout}
