"""The cumulative gains and lift charts: a point for each segment, in the order of their training rates."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from explorer.evaluate.rates import Rates
from explorer.evaluate.segments import Segments, gains
from explorer.render.charts.figures import (
    FONT,
    POINTS_DRAWN,
    Figure,
    hover_template,
    literal,
    shortened,
    slot,
    thinned,
    titled,
)
from explorer.render.panels.segments import positives_name
from explorer.text.messages import Message, Text, tr
from explorer.tree.arrays import Floats, Ints

MOST_MARKERS = 60
SHARES = {"range": [-0.03, 1.04], "tickformat": ".0%", "dtick": 0.25}


class GainsCharts:
    """`curves` holds the rates on each subset of the rows, by its name. The last is the one that is judged.

    On that one the `marked` leaves are ringed. A click on a point gives its leaf.
    """

    def __init__(self, segments: Segments, curves: Mapping[Text, Rates], marked: Ints, colour: str) -> None:
        self._leaves, self._colour = segments.leaves, colour
        self._gains = {name: gains(segments.leaves, rates) for name, rates in curves.items()}
        self._is_marked = np.isin(segments.leaves, marked)
        self._positives = shortened(positives_name(segments.tree, segments.train))

    def gains_figure(self) -> Figure:
        share = Message("{share} of {positives}", share=slot("y:.0%"), positives=self._positives)
        traces = self._traces([each.positives for each in self._gains.values()], share, start=0.0)
        axis = titled(tr("share of {positives}", positives=self._positives), **SHARES)
        return _figure([_chance([0, 1]), *traces], axis)

    def lift_figure(self) -> Figure:
        lift = Message("lift {value}", value=slot("y:.2f"))
        traces = self._traces([each.lift for each in self._gains.values()], lift, start=None)
        return _figure([_chance([1, 1]), *traces], titled(tr("cumulative lift"), rangemode="tozero"))

    def _traces(self, heights: list[Floats], height: Message, start: float | None) -> list[dict[str, Any]]:
        """Each curve begins at `start`, or else level with its first point."""
        kept = thinned(len(self._leaves))
        rows = Message("{share} of the rows", share=slot("x:.0%"))
        hover = hover_template(Message("up to segment {number}", number=slot("text")), rows, height)
        traces: list[dict[str, Any]] = []
        for (name, (x, _)), y in zip(self._gains.items(), heights, strict=True):
            is_judged = y is heights[-1]
            line = {"color": self._colour, "width": 4} if is_judged else {"color": "soft", "width": 2, "dash": "dash"}
            curve = {"x": np.append(0, x[kept]), "y": np.append(y[0] if start is None else start, y[kept])}
            traces.append(curve | {"name": literal(name), "mode": "lines", "line": line, "hoverinfo": "skip"})

        def points(places: Ints, marker: dict[str, Any]) -> dict[str, Any]:
            at = {"x": x[places], "y": y[places], "customdata": self._leaves[places], "text": places + 1}
            return at | {"mode": "markers", "marker": marker, "hovertemplate": hover, "showlegend": False}

        is_sparse, marked = len(kept) <= MOST_MARKERS, np.flatnonzero(self._is_marked)
        ring = {"size": 15 if is_sparse else 8, "symbol": "circle-open", "color": "ink", "line": {"width": 2}}
        return [
            *traces,
            points(kept, {"size": 10 if is_sparse else 3, "color": self._colour}),
            points(marked[:: 1 + len(marked) // POINTS_DRAWN], ring),
        ]


def _chance(ends: list[float]) -> dict[str, Any]:
    line = {"color": "soft", "width": 1.5, "dash": "dot"}
    return {
        "name": literal(tr("at random")),
        "x": [0, 1],
        "y": ends,
        "mode": "lines",
        "line": line,
        "hoverinfo": "skip",
    }


def _figure(traces: list[dict[str, Any]], height: dict[str, Any]) -> Figure:
    across = titled(tr("share of the rows, highest segments first"), **SHARES)
    return {
        "data": traces,
        "layout": {"font": FONT, "xaxis": across, "yaxis": height, "legend": {"traceorder": "reversed"}},
    }
