"""Plotly figures as plain dictionaries, which cost nothing to build.

The browser gives them the page's theme: a colour named "ink", "soft", "line" or "paper" follows it.
"""

import html
from itertools import accumulate
from typing import Any

import numpy as np

from explorer.render.exports.lettering import columns_taken
from explorer.render.markup import Markup
from explorer.text.messages import Text, Wording
from explorer.tree.arrays import Floats, Ints
from explorer.tree.dataset import Column

Figure = dict[str, Any]  # {"data": [...], "layout": {...}}; numpy arrays may stand for lists

FONT = {"size": 16}
POINTS_DRAWN = 2000
SECOND_LINE = "#d13bbd"  # for a line beside the accent's; no class has this colour
MILLISECONDS = 1000  # in a second; Plotly measures a date axis in them


def literal(text: Text) -> str:
    """Return text that Plotly shows as it is, though it reads tags, entities and %{...} in labels.

    A message may have `slot`s in its places.
    """
    if isinstance(text, Wording):
        return text.worded(literal)
    return text if isinstance(text, Markup) else html.escape(text, quote=False).replace("%", "&#37;")


def slot(variable: str) -> Markup:
    """Return the part of a hover template that Plotly fills in, for a variable and its format such as `y:.1%`."""
    return Markup(f"%{{{variable}}}")


def hover_template(*lines: Text) -> str:
    """Return a hover template of these lines, without the box that names the trace."""
    return "<br>".join(map(literal, lines)) + "<extra></extra>"


def shortened(text: str, most: int = 28) -> str:
    """Return as much of the text as is `most` letters wide. It is not yet `literal`."""
    return text if _start(text, most) == text else f"{_start(text, most - 1)}…"


def _start(text: str, room: int) -> str:
    """A Chinese character is as wide as two letters."""
    widths = accumulate(map(columns_taken, text[:room]))
    return text[: sum(width <= room for width in widths)]


def titled(title: Text, **others: Any) -> dict[str, Any]:
    """Return an axis or a colour bar with this title, which is shown as it is."""
    return {"title": {"text": literal(title)}, **others}


def named(labels: list[str], most: int) -> dict[str, Any]:
    """Return an axis of positions, since labels may repeat once shortened, or look like numbers."""

    def both_ends(name: str) -> str:  # long names tend to differ at their ends
        return f"{_start(name, most // 2)}…{_start(name[::-1], most // 2 - 1)[::-1]}"

    ticks = [literal(name if _start(name, most) == name else both_ends(name)) for name in labels]
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": ticks,
        "showgrid": False,
        "ticks": "",
        "ticklabelstandoff": 6,
    }


def upright(x: float | str, **style: Any) -> dict[str, Any]:
    """Return a line from the foot of a chart to its top."""
    line = {"color": "ink", "width": 2, **style}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def thinned(n_points: int) -> Ints:
    """Return the places of at most `POINTS_DRAWN` of a curve's points, evenly spaced and with both its ends."""
    return np.unique(np.linspace(0, n_points - 1, POINTS_DRAWN).round().astype(np.intp))


def axis_type(column: Column) -> str:
    return "date" if column.kind == "date" else "linear"


def on_axis(column: Column, values: Floats | float) -> Any:
    """Dates go as text: Plotly would shift a number by the browser's time zone."""
    if column.kind != "date":
        return values
    return np.datetime_as_string(np.multiply(values, MILLISECONDS).astype("datetime64[ms]"))
