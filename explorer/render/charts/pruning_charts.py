"""The scores along the pruning path."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from explorer.analysis.cross_validation import CrossValidation
from explorer.analysis.scores import score_name, scores_of
from explorer.model.model import Model
from explorer.render.charts.figures import Figure, upright
from explorer.render.colours import ACCENT
from explorer.tree import words
from explorer.tree.arrays import Floats, Ints

MOST_STEPS = 300
AXES = ("leaves", "alpha")
_BAND = "rgba(47, 127, 209, 0.18)"
_LINES = {"training": {"color": "soft", "dash": "dot"}}
_UNSEEN_LINE = {"color": "#b5179e", "dash": "dash"}  # no class has this colour


def score_curves(model: Model, losses: Mapping[str, Floats], validation: CrossValidation | None, axis: str) -> Figure:
    """Pruning goes from left to right, as on the slider. Each point's `customdata` is its step.

    For a tree grown with balanced classes, `losses` are balanced too.
    """
    path, schema = model.path, model.grown.schema
    marks = {"on screen": model.step}
    if validation:
        marks |= {"best": validation.best_step, "within 1 s.e.": validation.chosen_step}
    steps = np.unique([*_spread(path.n_leaves), *marks.values()])
    x = path.n_leaves.astype(np.float64) if axis == "leaves" else _alphas(model)
    value = ".4~g" if schema.is_regression else ".1%"
    points = {"type": "scatter", "x": x[steps], "customdata": steps, "hovertemplate": f"%{{y:{value}}}"}
    points["mode"] = "lines+markers" if len(steps) <= 30 else "lines"

    def curve(name: str, loss: Floats, line: dict[str, Any]) -> dict[str, Any]:
        return points | {"name": name, "y": scores_of(np.maximum(loss[steps], 0), schema), "line": line}

    traces = [curve(name, loss, _LINES.get(name, _UNSEEN_LINE)) for name, loss in losses.items()]
    notes = []
    if validation:
        mean, error = validation.deciding.losses, validation.deciding.standard_errors
        edge = {"mode": "lines", "showlegend": False, "hoverinfo": "skip", "hovertemplate": None}
        low, high = (curve("", mean + sign * error, {"width": 0}) | edge for sign in (-1, 1))
        middle = curve("cross-validated ± 1 s.e.", mean, {"color": ACCENT, "width": 3})
        traces += [low, high | {"fill": "tonexty", "fillcolor": _BAND}, middle]
        for name, offset in (("best", (-22, -38)), ("within 1 s.e.", (-30, 48))):
            at = {"x": np.log10(x[marks[name]]), "y": scores_of(mean, schema)[marks[name]]}
            text = f"{name}: {words.counted(path.n_leaves[marks[name]], 'leaf', 'leaves')}"
            notes.append(at | {"text": text, "ax": offset[0], "ay": offset[1], "arrowcolor": "ink", "bgcolor": "paper"})
    here = {"x": np.log10(x[model.step]), "yref": "paper", "y": 1, "yanchor": "top", "showarrow": False}
    notes.append(here | {"text": "on screen", "bgcolor": "paper"})
    title = "leaves (more pruning →)" if axis == "leaves" else "alpha (more pruning →)"
    measure = "balanced accuracy" if model.is_balanced else score_name(schema)
    layout = {
        "xaxis": {"type": "log", "title": {"text": title}, "hoverformat": ",.4~g"} | _ticks(x, axis),
        "yaxis": {"title": {"text": measure}, "tickformat": "" if schema.is_regression else ".3~%"},
        "shapes": [upright(x[model.step]) | {"layer": "below"}],
        "annotations": notes,
        "legend": {"traceorder": "normal"},
        "hovermode": "x unified",
        "hoverdistance": -1,
    }
    return {"data": traces, "layout": layout}


def _spread(n_leaves: Ints) -> list[int]:
    if len(n_leaves) <= MOST_STEPS:
        return list(range(len(n_leaves)))
    return np.searchsorted(-n_leaves, -np.geomspace(n_leaves[0], 1, MOST_STEPS).round()).tolist()


def _alphas(model: Model) -> Floats:
    """A logarithmic axis has no 0, so the whole tree stands a little left of the first step."""
    alphas = np.array([model.path.alpha_for(step) for step in range(len(model.path))])
    alphas[0] = alphas[1] / 2
    return alphas


def _ticks(x: Floats, axis: str) -> dict[str, Any]:
    decades = np.arange(np.floor(np.log10(x.min())), np.ceil(np.log10(x.max())) + 1)
    values = np.outer(10.0**decades, [1, 2, 5] if len(decades) <= 5 else [1]).ravel()
    ticks = {"tickvals": values, "ticktext": [words.exact(value) for value in values]}
    return ticks | {"autorange": "reversed" if axis == "leaves" else True}
