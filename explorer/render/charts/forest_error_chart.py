"""A forest's out-of-bag error by its number of trees, beside the errors of single trees."""

import math
from typing import Any

import numpy as np

from explorer.evaluate.out_of_bag import Votes
from explorer.render.charts.figures import FONT, SECOND_LINE, Figure, literal, titled
from explorer.render.colours import ACCENT
from explorer.render.panels.forest_error import SingleTree, errors_of, mean_member_loss
from explorer.text.messages import tr
from explorer.tree.dataset import Schema


def error_figure(votes: Votes, single: SingleTree | None, schema: Schema) -> Figure:
    """Each tree alone is a point, whose `customdata` is its index."""
    n_trees, form = len(votes.losses), ".4~g" if schema.is_regression else ".1%"
    points = {"x": np.arange(1, n_trees + 1), "hovertemplate": f"%{{x}}: %{{y:{form}}}<extra></extra>"}

    def level(loss: float, name: str, **line: str) -> dict[str, Any]:
        ends = {"x": [0, n_trees + 1], "y": errors_of(np.full(2, loss), schema), "mode": "lines", "hoverinfo": "skip"}
        return ends | {"name": literal(name), "line": {"width": 2.5, **line}}

    together = {"y": errors_of(votes.losses, schema), "mode": "lines" if n_trees > 30 else "lines+markers"}
    alone = {"y": errors_of(votes.member_losses, schema), "mode": "markers", "customdata": np.arange(n_trees)}
    marker = {"color": "soft", "size": 8 if n_trees <= 200 else 5, "opacity": 0.55}
    traces = [
        points | together | {"name": literal(tr("the trees together")), "line": {"color": ACCENT, "width": 4}},
        points | alone | {"name": literal(tr("each tree alone")), "marker": marker},
    ]
    if not math.isnan(mean := mean_member_loss(votes)):
        traces.append(level(mean, tr("their mean"), color="soft", dash="dot"))
    if single:
        traces.append(level(single.loss, tr("your tree"), color=SECOND_LINE, dash="dash"))
    error = titled(tr("RMSE")) if schema.is_regression else titled(tr("error rate"), tickformat=".3~%")
    layout = {
        "font": FONT,
        "xaxis": titled(tr("trees"), range=[0.5, n_trees + 0.5], showgrid=False, dtick=1 if n_trees < 10 else None),
        "yaxis": error | {"rangemode": "nonnegative"},
        "hoverdistance": 10,
    }
    return {"data": traces, "layout": layout}
