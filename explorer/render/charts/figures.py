"""Plotly figures as plain dictionaries, which cost nothing to build.

The browser gives them the page's theme: a colour named "ink", "soft", "line" or "paper" follows it.
"""

import html
from typing import Any

Figure = dict[str, Any]  # {"data": [...], "layout": {...}}; numpy arrays may stand for lists


def literal(text: str) -> str:
    """Text that Plotly shows as it is, though it reads tags, entities and %{...} in labels."""
    return html.escape(text, quote=False).replace("%", "&#37;")


def shortened(text: str, most: int = 28) -> str:
    """`literal`, for an axis or a legend that has no room for more."""
    return literal(text if len(text) <= most else f"{text[: most - 1]}…")
