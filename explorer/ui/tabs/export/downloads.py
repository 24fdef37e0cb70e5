"""A button that downloads one of the EXPORTS, which is written only at the click."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

import streamlit as st

from explorer.render.exports.formats import EXPORTS
from explorer.text.language import keeping_language
from explorer.text.messages import tr
from explorer.ui.forests import forest_keywords
from explorer.ui.memory_needs.exports import room_to_export, why_not_exported
from explorer.ui.progress import as_download
from explorer.ui.widgets import plain
from explorer.ui.workspace import Workspace

DOWNLOAD_ICON = ":material/download:"


def download(
    workspace: Workspace,
    name: str,
    options: Mapping[str, Any],
    label: str | None = None,
    primary: bool = True,
    icon: str = DOWNLOAD_ICON,
    about: str | None = None,
) -> None:
    export, model, train_test = EXPORTS[name], workspace.model, workspace.train_test
    options = {**options, **forest_keywords(workspace, export)}

    @keeping_language  # it runs at the click, in another thread
    def content() -> bytes:
        # Excel takes a CSV file for UTF-8 only if it begins with a byte-order mark.
        with room_to_export(model, name, train_test):
            text = export.write(model, train_test, **options)
        return text.encode("utf-8-sig" if export.mime == "text/csv" else "utf-8")

    refusal = why_not_exported(model, name)
    st.download_button(
        label or tr("Download {ending}", ending=PurePath(export.ending).suffix),
        as_download(content),
        PurePath(model.source_name).stem + export.ending,
        export.mime,
        key=f"download_{name}",
        help=plain(refusal) if refusal else about,
        disabled=bool(refusal),
        on_click="ignore",
        type="primary" if primary else "secondary",
        icon=icon,
    )
