"""The Evaluate tab's charts: confusion, ROC, and predicted against actual."""

from typing import Any

import numpy as np

from explorer.evaluate.confusion_matrix import Cell, Confusion
from explorer.evaluate.metrics import Metrics, sampled
from explorer.evaluate.roc import Roc
from explorer.render.charts.figures import FONT, POINTS_DRAWN, Figure, literal, named, shortened, titled
from explorer.render.colours import ACCENT
from explorer.text.nodes import class_name
from explorer.text.numbers import percent
from explorer.text.words import counted
from explorer.tree.dataset import UNSEEN

CLASSES_DRAWN = 10
# Mistakes run from -1 and right answers up to 1. Both stay pale enough for the theme's own ink.
CELL_SCALE = [
    [0, "rgba(213,94,0,0.6)"],
    [0.49, "rgba(213,94,0,0.05)"],
    [0.5, "rgba(138,148,163,0.08)"],
    [0.51, "rgba(47,127,209,0.05)"],
    [1, "rgba(47,127,209,0.6)"],
]


def confusion_figure(confusion: Confusion, chosen: Cell) -> Figure:
    """A cell's `customdata` is its two class codes, joined by a space."""
    schema, actual = confusion.metrics.schema, confusion.classes(CLASSES_DRAWN, chosen)
    predicted = [code for code in actual if code != UNSEEN]
    counts, scores = confusion.matrix(actual, predicted), confusion.metrics.by_class
    totals = dict(zip(scores.codes.tolist(), scores.rows.tolist(), strict=True))
    shares = counts / np.array([[totals[code] or 1] for code in actual])
    strength = np.where(counts > 0, 0.3 + 0.7 * shares, 0)
    cells = {
        "type": "heatmap",
        "z": np.where(np.equal.outer(actual, predicted), strength, -strength),
        "zmin": -1,
        "zmax": 1,
        "colorscale": CELL_SCALE,
        "showscale": False,
        "xgap": 3,
        "ygap": 3,
        "text": [[f"{count:,}" for count in row] for row in counts.tolist()],
        "texttemplate": "%{text}",
        "textfont": {"size": int(np.clip(90 / len(actual), 13, 30)), "color": "ink"},
        "customdata": [[f"{row} {column}" for column in predicted] for row in actual],
        "hovertext": [[literal(cell_text(confusion, (row, column))) for column in predicted] for row in actual],
        "hovertemplate": "%{hovertext}<extra></extra>",
    }
    y, x = actual.index(chosen[0]), predicted.index(chosen[1])
    frame = {"type": "rect", "x0": x - 0.48, "x1": x + 0.48, "y0": y - 0.48, "y1": y + 0.48}
    rows, columns = ([class_name(schema, code) for code in codes] for codes in (actual, predicted))
    layout = {
        "font": FONT,
        "xaxis": titled("predicted", side="top", showline=False, **named(columns, 14)),
        "yaxis": titled("actual", autorange="reversed", showline=False, **named(rows, 18)),
        "shapes": [frame | {"line": {"color": "ink", "width": 3}}],
    }
    return {"data": [cells], "layout": layout}


def cell_text(confusion: Confusion, cell: Cell) -> str:
    actual, predicted = (class_name(confusion.metrics.schema, code) for code in cell)
    what = f"{actual}, rightly" if cell[0] == cell[1] else f"{actual}, taken for {predicted}"
    return f"{what}: {counted(confusion.counts.get(cell, 0), 'row')}"


def roc_figure(roc: Roc, colour: str) -> Figure:
    kept = np.unique(np.linspace(0, len(roc.found) - 1, POINTS_DRAWN).round().astype(np.intp))
    rules = [f"positive from a probability of {percent(cut)}" for cut in roc.cut_offs[kept[1:]]]
    rates = "finds %{y:.1%}, with %{x:.1%} false alarms<extra></extra>"
    curve = {
        "name": "each cut-off",
        "x": roc.false_positive_rate[kept],
        "y": roc.recall[kept],
        "mode": "lines+markers" if len(kept) <= 60 else "lines",
        "line": {"color": colour, "width": 4},
        "marker": {"size": 9},
        "text": ["no row positive", *rules],
        "hovertemplate": "%{text}<br>" + rates,
    }
    own = {
        "name": "the tree's answers",
        "x": [roc.own_false_positives / roc.n_negative],
        "y": [roc.own_found / roc.n_positive],
        "mode": "markers",
        "marker": {"symbol": "circle-open", "size": 20, "color": "ink", "line": {"width": 3}},
        "hoverinfo": "skip",
    }
    axis = {"range": [-0.04, 1.04], "tickformat": ".0%", "dtick": 0.25}
    layout = {"font": FONT, "xaxis": titled("false alarms", **axis), "yaxis": titled("found (recall)", **axis)}
    return {"data": [curve, own, _diagonal("guessing", 0, 1)], "layout": layout}


def _diagonal(name: str, low: float, high: float) -> dict[str, Any]:
    line = {"color": "soft", "dash": "dash", "width": 2}
    return {"name": name, "x": [low, high], "y": [low, high], "mode": "lines", "line": line, "hoverinfo": "skip"}


def predicted_figure(metrics: Metrics) -> Figure:
    rows = sampled(len(metrics.actual), POINTS_DRAWN)
    actual, predicted, name = metrics.actual[rows], metrics.predicted[rows], shortened(metrics.schema.target.name)
    points = {
        "name": "a row",
        "x": actual,
        "y": predicted,
        "mode": "markers",
        "marker": {"color": ACCENT, "size": 9 if len(rows) < 500 else 6, "opacity": 0.55},
        "hovertemplate": "actual %{x}<br>predicted %{y}<extra></extra>",
    }
    perfect = _diagonal("a perfect prediction", float(actual.min()), float(actual.max()))
    layout = {"font": FONT, "xaxis": titled(f"actual {name}"), "yaxis": titled(f"predicted {name}")}
    return {"data": [points, perfect], "layout": layout}
