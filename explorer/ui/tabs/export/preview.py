"""What an export looks like, before it is downloaded."""

import io
from collections.abc import Callable, Hashable, Mapping
from pathlib import PurePath
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from explorer.pipeline.segments import rates_of_interest
from explorer.render.assets import asset
from explorer.render.exports.formats import EXPORTS
from explorer.render.exports.svg import tree_svg
from explorer.render.insets.styles import styles_offered
from explorer.text.amounts import leaves_text
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.text.screens import NodeStyle
from explorer.ui.cache import Scope
from explorer.ui.forests import forest_keywords
from explorer.ui.memory_needs.exports import room_to_export
from explorer.ui.widgets import labelled, remembered
from explorer.ui.workspace import Workspace

T = TypeVar("T")

PICTURE_HEIGHT, PREVIEW_HEIGHT, PAGE_HEIGHT = 520, 560, 570
PREVIEW_LINES, PREVIEW_WIDTH = 300, 1000  # colouring much more than this stalls the browser
WRITING = Message("Writing the preview")
SYNTAX = {"sql": "sql", "python": "python", "dot": "dot", "dict": "json", "summary": "json"}


def draw(workspace: Workspace, name: str, options: Mapping[str, Any]) -> None:
    """Show the beginning of one of the EXPORTS, written with these options."""
    key, mime = (name, *options.items()), EXPORTS[name].mime
    if mime == "text/html":  # not cached: a page can take megabytes
        st.iframe(_written(workspace, name, options), height=PAGE_HEIGHT)
    elif mime == "text/csv":
        cells, n_leaves = _cached(workspace, key, lambda: _first_cells(_written(workspace, name, options)))
        st.dataframe(cells, hide_index=True, placeholder="", height=min(PREVIEW_HEIGHT, 35 * len(cells) + 38))
        if n_leaves > PREVIEW_LINES:
            _say_cut_short(leaves_text(n_leaves))
    else:
        lines, n_lines = _cached(workspace, key, lambda: _beginning(_written(workspace, name, options)))
        with st.container(height=PREVIEW_HEIGHT, border=False, key=f"preview_{name}"):
            st.code("\n".join(lines), SYNTAX.get(name), wrap_lines=name in ("rules", "sql"))
        if n_lines > PREVIEW_LINES:
            _say_cut_short(tr_plural("{n} line", "{n} lines", n_lines))


def draw_picture(workspace: Workspace) -> None:
    """Show the SVG with its own download buttons. The browser draws the PNG, as it has the fonts."""
    train = workspace.train_test.train.data if workspace.train_test else None
    styles = {style: style.label for style in styles_offered(train is not None)}
    chosen = remembered(workspace.state, "style", list(styles), key="picture_style")
    label = tr("What a node shows")
    style = NodeStyle(st.radio(label, horizontal=True, label_visibility="collapsed", **labelled(styles), **chosen))

    def drawn() -> str:
        return tree_svg(workspace.tree, style, train, rates_of_interest(workspace.model))

    data = {
        "svg": _cached(workspace, f"svg {style.value}", drawn),
        "name": PurePath(workspace.model.source_name).stem + "_tree",
        "about": str(EXPORTS["svg"].about),
        "height": PICTURE_HEIGHT,
        "words": {
            "picture": tr("The tree as a picture"),
            "downloadSvg": tr("Download {ending}", ending=".svg"),
            "downloadPng": tr("Download {ending}", ending=".png"),
        },
    }
    css, script = asset("picture.css", "explorer.ui"), asset("picture.js", "explorer.ui")
    st.components.v2.component("tree_picture", html="<section></section>", css=css, js=script)(key="picture", data=data)


def _cached(workspace: Workspace, key: Hashable, compute: Callable[[], T]) -> T:
    return workspace.cached(Scope.VISITOR, ("preview", key, workspace.model.recipe), lambda _: compute(), WRITING)


def _written(workspace: Workspace, name: str, options: Mapping[str, Any]) -> str:
    options = {**options, **forest_keywords(workspace, EXPORTS[name])}
    with workspace.progress.running(WRITING), room_to_export(workspace.model, name, workspace.train_test):
        return EXPORTS[name].write(workspace.model, workspace.train_test, **options)


def _first_cells(text: str) -> tuple[pd.DataFrame, int]:
    """Return the first rows of a CSV file, and how many there are in all."""
    cells = pd.read_csv(
        io.StringIO(text), dtype={"conditions": str, "prediction": str}, keep_default_na=False, na_values=[""]
    )
    return cells.head(PREVIEW_LINES).copy(), len(cells)


def _beginning(text: str) -> tuple[list[str], int]:
    """Return the first lines, and how many there are in all."""
    lines = text.removesuffix("\n").split("\n")
    first = [f"{line[:PREVIEW_WIDTH]}…" if len(line) > PREVIEW_WIDTH else line for line in lines[:PREVIEW_LINES]]
    return first, len(lines)


def _say_cut_short(total: Text) -> None:
    # Translators: the total is a number of leaves or of lines, as in "400 lines".
    st.caption(tr("The first {shown} of {total}. The download has them all.", shown=PREVIEW_LINES, total=total))
