"""Small pieces of HTML for the panels. Every cell is escaped unless it is already `Markup`."""

import html
from collections.abc import Iterable, Sequence


class Markup(str):
    """Text that is HTML already."""

    __slots__ = ()


def safe(text: str) -> Markup:
    return text if isinstance(text, Markup) else Markup(html.escape(text))


def tag(name: str, *content: str, kind: str = "", **others: str) -> Markup:
    attributes = "".join(f' {key}="{html.escape(value)}"' for key, value in {"class": kind, **others}.items() if value)
    return Markup(f"<{name}{attributes}>{''.join(map(safe, content))}</{name}>")


def table(header: Sequence[str], rows: Iterable[tuple[str, Sequence[str]]], numeric: Iterable[int] = ()) -> Markup:
    """Each row is its CSS class and its cells. The `numeric` columns are set flush right."""
    flush_right = set(numeric)

    def line(cell: str, texts: Sequence[str], kind: str = "") -> Markup:
        return tag(
            "tr", *(tag(cell, text, kind="number" * (i in flush_right)) for i, text in enumerate(texts)), kind=kind
        )

    body = tag("tbody", *(line("td", cells, kind) for kind, cells in rows))
    return tag("div", tag("table", tag("thead", line("th", header)), body), kind="facts")
