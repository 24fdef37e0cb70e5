"""The scores along the pruning path."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from explorer.evaluate.cross_validation import CrossValidation
from explorer.evaluate.cv_metrics import metric_for
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Role
from explorer.render.charts.figures import SECOND_LINE, Figure, literal, titled, upright
from explorer.render.colours import ACCENT
from explorer.text.amounts import leaves_text
from explorer.text.labels import Labelled
from explorer.text.messages import Message, Text, tr
from explorer.text.numbers import exact
from explorer.tree.arrays import Floats, Ints

MOST_STEPS = 300
_BAND = "rgba(47, 127, 209, 0.18)"
_TRAINING_LINE = {"color": "soft", "dash": "dot"}
_UNSEEN_LINE = {"color": SECOND_LINE, "dash": "dash"}


class PruningAxis(Labelled):
    """What the scores are drawn against."""

    LEAVES = "leaves", Message("by leaves")
    ALPHA = "alpha", Message("by alpha")


def score_curves(
    model: Model, losses: Mapping[Role, Floats], validation: CrossValidation | None, axis: PruningAxis
) -> Figure:
    """Return a curve for each subset's losses at the steps of the pruning path, and one for the cross-validation.

    Pruning goes from left to right, as on the slider. Each point's `customdata` is its step.
    """
    path, metric = model.path, metric_for(model.grown.schema, model.recipe.specification, model.positive)
    marks = _marks(validation) if validation else {}
    steps = np.unique([*_steps_drawn(path.n_leaves), model.step, *marks])
    x = path.n_leaves.astype(np.float64) if axis == PruningAxis.LEAVES else _alphas(model)
    value = ".1%" if metric.is_share else ".4~g"
    points = {"type": "scatter", "x": x[steps], "customdata": steps, "hovertemplate": f"%{{y:{value}}}"}
    points["mode"] = "lines+markers" if len(steps) <= 30 else "lines"

    def curve(name: Text, loss: Floats, line: dict[str, Any]) -> dict[str, Any]:
        return points | {"name": literal(name), "y": metric.score(np.maximum(loss[steps], 0)), "line": line}

    traces = [
        curve(role.label, loss, _TRAINING_LINE if role in (Role.TRAINING, Role.GIVEN) else _UNSEEN_LINE)
        for role, loss in losses.items()
    ]
    notes = []
    if validation:
        mean, error = validation.deciding.losses, validation.deciding.standard_errors
        edge = {"mode": "lines", "showlegend": False, "hoverinfo": "skip", "hovertemplate": None}
        low, high = (curve("", mean + sign * error, {"width": 0}) | edge for sign in (-1, 1))
        # Translators: "s.e." is short for "standard error".
        middle = curve(tr("cross-validated ± 1 s.e."), mean, {"color": ACCENT, "width": 3})
        traces += [low, high | {"fill": "tonexty", "fillcolor": _BAND}, middle]
        # A label above a share that is near 100% would stretch the axis beyond that.
        is_near_top = metric.is_share and metric.score(mean)[validation.best_step] > 0.9
        for (step, mark), rise in zip(marks.items(), (64, 32) if is_near_top else (-34, 40), strict=False):
            at = {"x": np.log10(x[step]), "y": metric.score(mean)[step]}
            is_on_left = abs(np.log(x[step] / x[0])) < abs(np.log(x[step] / x[-1]))
            inward = {"ax": 16 if is_on_left else -16, "ay": rise, "xanchor": "left" if is_on_left else "right"}
            text = literal(mark.filled(leaves=leaves_text(path.n_leaves[step])))
            notes.append(at | inward | {"text": text, "arrowcolor": "ink", "bgcolor": "paper"})
    title = tr("leaves (more pruning →)") if axis == PruningAxis.LEAVES else tr("alpha (more pruning →)")
    layout = {
        "xaxis": titled(title, type="log", hoverformat=",.4~g") | _scale(x),
        "yaxis": titled(metric.term.name, tickformat=".3~%" if metric.is_share else ""),
        "shapes": [upright(x[model.step]) | {"layer": "below", "name": literal(tr("on screen")), "showlegend": True}],
        "annotations": notes,
        "legend": {"traceorder": "normal", "font": {"size": 12}},
        "font": {"size": 12},
        "hovermode": "x unified",
        "hoverdistance": -1,
    }
    return {"data": traces, "layout": layout}


def _marks(validation: CrossValidation) -> dict[int, Message]:
    if validation.best_step == validation.chosen_step:
        return {validation.best_step: Message("best: {leaves}")}
    return {
        validation.best_step: Message("least error: {leaves}"),
        validation.chosen_step: Message("best, within 1 s.e.: {leaves}"),
    }


def _steps_drawn(n_leaves: Ints) -> list[int]:
    if len(n_leaves) <= MOST_STEPS:
        return list(range(len(n_leaves)))
    return np.searchsorted(-n_leaves, -np.geomspace(n_leaves[0], 1, MOST_STEPS).round()).tolist()


def _alphas(model: Model) -> Floats:
    """A logarithmic axis has no 0, so the whole tree stands a little left of the first step."""
    alphas = np.array([model.path.alpha_for(step) for step in range(len(model.path))])
    alphas[0] = alphas[1] / 2
    return alphas


def _scale(x: Floats) -> dict[str, Any]:
    decades = np.arange(np.floor(np.log10(x.min())), np.ceil(np.log10(x.max())) + 1)
    values = np.outer(10.0**decades, [1, 2, 5] if len(decades) <= 5 else [1]).ravel()
    # Left to itself, Plotly stretches the axis to make room for the marks' labels, and squeezes the curves.
    first, last = np.log10(x[[0, -1]])
    margin = 0.06 * (last - first)
    ends = [first - margin, last + margin]
    return {"tickvals": values, "ticktext": [exact(value) for value in values], "range": ends}
