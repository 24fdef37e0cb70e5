"""Small pieces of HTML for the panels. Every cell is escaped unless it is already `Markup`."""

import html
from collections.abc import Iterable, Sequence

from explorer.text.messages import Text, Wording


class Markup(str):
    """Text that is HTML already."""

    __slots__ = ()


def safe(text: Text) -> Markup:
    """Return the text as HTML. A message may have `Markup` in its places, as for a word in bold."""
    if isinstance(text, Wording):
        return Markup(text.worded(safe))
    return text if isinstance(text, Markup) else Markup(html.escape(text))


def tag(name: str, *content: Text, kind: str = "", **others: Text) -> Markup:
    attributes = "".join(
        f' {key}="{html.escape(str(value))}"' for key, value in {"class": kind, **others}.items() if value
    )
    return Markup(f"<{name}{attributes}>{''.join(map(safe, content))}</{name}>")


def table(header: Sequence[Text], rows: Iterable[tuple[str, Sequence[Text]]], numeric: Iterable[int] = ()) -> Markup:
    """Each row is its CSS class and its cells. The `numeric` columns are set flush right."""
    flush_right = set(numeric)

    def line(cell: str, texts: Sequence[Text], kind: str = "") -> Markup:
        cells = [tag(cell, text, kind="number" if i in flush_right else "") for i, text in enumerate(texts)]
        if cells[:1] == [tag("th")]:  # a blank corner heads nothing
            cells[0] = tag("td")
        return tag("tr", *cells, kind=kind)

    body = tag("tbody", *(line("td", cells, kind) for kind, cells in rows))
    return tag("div", tag("table", tag("thead", line("th", header)), body), kind="facts")
