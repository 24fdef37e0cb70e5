"""Feature importance as two sets of bars."""

from typing import Any

import numpy as np

from explorer.evaluate.feature_importance import Importance
from explorer.render.charts.figures import FONT, Figure, literal, named
from explorer.render.colours import ACCENT
from explorer.text.messages import tr
from explorer.text.numbers import percent, rounded
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Schema

COLUMNS_DRAWN = 14


def importance_figure(found: Importance, schema: Schema) -> Figure:
    """Return impurity importance beside permutation importance, for the columns that lead by either."""
    harm = np.nan_to_num(found.by_permutation, nan=-np.inf)
    best_rank = np.minimum(np.arange(len(harm)), np.argsort(np.argsort(-harm, kind="stable")))
    drawn = np.sort(np.argsort(best_rank, kind="stable")[:COLUMNS_DRAWN])
    names = [schema.features[feature].name for feature in found.features[drawn]]

    def bars(values: Floats, texts: list[str], **others: Any) -> dict[str, Any]:
        return {
            "type": "bar",
            "orientation": "h",
            "x": values,
            "marker": {"color": ACCENT},
            "text": texts,
            "textposition": "outside",
            "cliponaxis": False,
            "hovertext": [literal(f"{name}: {text}") for name, text in zip(names, texts, strict=True)],
            "hovertemplate": "%{hovertext}<extra></extra>",
            **others,
        }

    def axis(values: Floats, domain: list[float], room: float) -> dict[str, Any]:
        low, high = min(0, np.nanmin(values)), max(0, np.nanmax(values))
        room *= (high - low) or 1  # for the figure at the end of a bar
        span = [low - room * (low < 0), high + room]
        zero = {"zeroline": True, "zerolinecolor": "soft"}
        return {"domain": domain, "range": span, "showticklabels": False, "showgrid": False, **zero}

    def amount(harm: float) -> str:
        return rounded(float(f"{harm:.3g}")) if schema.is_regression else f"{round(100 * harm, 1) + 0.0:.1f}"

    def heading(title: str, unit: str, x: float) -> dict[str, Any]:
        place = {"xref": "paper", "yref": "paper", "x": x, "y": 1, "xanchor": "left", "yanchor": "bottom"}
        return {"text": f"<b>{literal(title)}</b><br>{literal(unit)}", "align": "left", "showarrow": False, **place}

    score = found.score.name
    unit = tr("{score} added", score=score) if schema.is_regression else tr("points of {score} lost", score=score)
    shares, harms = found.by_impurity[drawn], found.by_permutation[drawn]
    texts = [
        f"{amount(mean)} ± {amount(deviation)}" for mean, deviation in zip(harms, found.deviation[drawn], strict=True)
    ]
    layout = {
        "font": FONT,
        "showlegend": False,
        "margin": {"t": 52},
        "xaxis": axis(shares, [0, 0.42], 0.25),
        "xaxis2": axis(harms, [0.46, 1], 0.7),
        "annotations": [
            heading(tr("Impurity importance"), tr("share of impurity removed"), 0),
            heading(tr("Permutation importance"), unit, 0.46),
        ],
        "yaxis": {"autorange": "reversed", **named(names, 24)},
    }
    return {"data": [bars(shares, [*map(percent, shares)]), bars(harms, texts, xaxis="x2")], "layout": layout}
