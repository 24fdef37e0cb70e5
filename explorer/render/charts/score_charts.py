"""The confusion matrix, the ROC curve, and predicted against actual."""

from typing import Any

import numpy as np

from explorer.evaluate.confusion_matrix import Cell, Confusion
from explorer.evaluate.cut_off import TwoCosts
from explorer.evaluate.metrics import Metrics, sampled
from explorer.evaluate.roc import Roc
from explorer.render.charts.figures import (
    FONT,
    POINTS_DRAWN,
    Figure,
    hover_template,
    literal,
    named,
    shortened,
    slot,
    thinned,
    titled,
)
from explorer.render.colours import ACCENT
from explorer.text.amounts import rows_text, weighted_rows_text
from explorer.text.glossary import FALSE_POSITIVE_RATE
from explorer.text.messages import Message, tr
from explorer.text.nodes import class_name
from explorer.text.numbers import count, percent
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
    """Return the matrix with the chosen cell framed.

    A cell's `customdata` is its two class codes, joined by a space.
    """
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
        "text": [[*map(count, row)] for row in counts.tolist()],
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
        "xaxis": titled(tr("predicted"), side="top", showline=False, **named(columns, 14)),
        "yaxis": titled(tr("actual"), autorange="reversed", showline=False, **named(rows, 18)),
        "shapes": [frame | {"line": {"color": "ink", "width": 3}}],
    }
    return {"data": [cells], "layout": layout}


def cell_text(confusion: Confusion, cell: Cell) -> str:
    """Say which classes a cell of the confusion matrix stands for, and how many rows it holds."""
    actual, predicted = (class_name(confusion.metrics.schema, code) for code in cell)
    rows = (rows_text if confusion.metrics.weight is None else weighted_rows_text)(confusion.counts.get(cell, 0))
    if cell[0] == cell[1]:
        return tr("{actual}, rightly: {rows}", actual=actual, rows=rows)
    return tr("{actual}, taken for {predicted}: {rows}", actual=actual, predicted=predicted, rows=rows)


def roc_figure(roc: Roc, colour: str, costs: TwoCosts | None = None) -> Figure:
    """Return the ROC curve in the positive class's colour, with a ring where the tree's own answers lie.

    A point's `customdata` is its place on the curve. With `costs`, it also tells its total cost.
    """
    kept = thinned(len(roc.found))
    rules = [
        tr("positive from a probability of {probability}", probability=percent(cut)) for cut in roc.cut_offs[kept[1:]]
    ]
    texts = [literal(rule) for rule in (tr("no row positive"), *rules)]
    if costs:
        totals = (literal(tr("total cost {cost}", cost=count(total))) for total in costs.totals(roc)[kept])
        texts = [*map("<br>".join, zip(texts, totals, strict=True))]
    rates = Message("recall {recall}, false positive rate {rate}", recall=slot("y:.1%"), rate=slot("x:.1%"))
    curve = {
        "name": literal(tr("each cut-off")),
        "x": roc.false_positive_rate[kept],
        "y": roc.recall[kept],
        "mode": "lines+markers" if len(kept) <= 60 else "lines",
        "line": {"color": colour, "width": 4},
        "marker": {"size": 9},
        "text": texts,
        "customdata": kept,
        "hovertemplate": hover_template(slot("text"), rates),
    }
    own = {
        "name": literal(tr("the tree's answers")),
        "x": [roc.own_false_positives / roc.n_negative],
        "y": [roc.own_found / roc.n_positive],
        "mode": "markers",
        "marker": {"symbol": "circle-open", "size": 20, "color": "ink", "line": {"width": 3}},
        "hoverinfo": "skip",
    }
    axis = {"range": [-0.04, 1.04], "tickformat": ".0%", "dtick": 0.25}
    layout = {
        "font": FONT,
        "xaxis": titled(FALSE_POSITIVE_RATE.name, **axis),
        "yaxis": titled(tr("true positive rate (recall)"), **axis),
    }
    return {"data": [curve, own, _diagonal(tr("guessing"), 0, 1)], "layout": layout}


def _diagonal(name: str, low: float, high: float) -> dict[str, Any]:
    line = {"color": "soft", "dash": "dash", "width": 2}
    ends = [low, high]
    return {"name": literal(name), "x": ends, "y": ends, "mode": "lines", "line": line, "hoverinfo": "skip"}


def predicted_figure(metrics: Metrics) -> Figure:
    """Return a regression tree's predictions against the actual values, for a sample of the rows if they are many."""
    rows = sampled(len(metrics.actual), POINTS_DRAWN)
    actual, predicted, name = metrics.actual[rows], metrics.predicted[rows], shortened(metrics.schema.target.name)
    points = {
        "name": literal(tr("a row")),
        "x": actual,
        "y": predicted,
        "mode": "markers",
        "marker": {"color": ACCENT, "size": 9 if len(rows) < 500 else 6, "opacity": 0.55},
        "hovertemplate": hover_template(
            Message("actual {value}", value=slot("x")), Message("predicted {value}", value=slot("y"))
        ),
    }
    perfect = _diagonal(tr("a perfect prediction"), float(actual.min()), float(actual.max()))
    layout = {
        "font": FONT,
        "xaxis": titled(tr("actual {target}", target=name)),
        "yaxis": titled(tr("predicted {target}", target=name)),
    }
    return {"data": [points, perfect], "layout": layout}
