"""Plotly figures as plain dictionaries, which cost nothing to build.

The browser gives them the page's theme: a colour named "ink", "soft", "line" or "paper" follows it.
"""

import html
from typing import Any

import numpy as np

from explorer.tree.arrays import Floats
from explorer.tree.dataset import Column

Figure = dict[str, Any]  # {"data": [...], "layout": {...}}; numpy arrays may stand for lists

FONT = {"size": 16}
POINTS_DRAWN = 2000
MILLISECONDS = 1000  # in a second; Plotly measures a date axis in them


def literal(text: str) -> str:
    """Text that Plotly shows as it is, though it reads tags, entities and %{...} in labels."""
    return html.escape(text, quote=False).replace("%", "&#37;")


def shortened(text: str, most: int = 28) -> str:
    """`literal`, for an axis or a legend that has no room for more."""
    return literal(text if len(text) <= most else f"{text[: most - 1]}…")


def titled(text: str, **others: Any) -> dict[str, Any]:
    """An axis."""
    return {"title": {"text": text}, **others}


def named(labels: list[str], most: int) -> dict[str, Any]:
    """An axis of positions, since labels may repeat once shortened, or look like numbers."""
    # Long names tend to differ at their ends.
    ticks = [literal(name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}") for name in labels]
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": ticks,
        "showgrid": False,
        "ticks": "",
        "ticklabelstandoff": 6,
    }


def upright(x: float | str, **style: Any) -> dict[str, Any]:
    """A line from the foot of a chart to its top."""
    line = {"color": "ink", "width": 2, **style}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def axis_type(column: Column) -> str:
    return "date" if column.kind == "date" else "linear"


def on_axis(column: Column, values: Floats | float) -> Any:
    """Dates go as text: Plotly would shift a number by the browser's time zone."""
    if column.kind != "date":
        return values
    return np.datetime_as_string(np.multiply(values, MILLISECONDS).astype("datetime64[ms]"))
