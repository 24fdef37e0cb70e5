"""Scoring an uploaded file with the tree on screen."""

from pathlib import PurePath

import streamlit as st

from explorer.pipeline.scoring import PREDICTION, Scored, asked_columns, score
from explorer.pipeline.source_file import Source
from explorer.render.exports.spreadsheet import safe_csv
from explorer.text.words import counted, listed
from explorer.ui.cache import Cache
from explorer.ui.widgets import plain
from explorer.ui.workspace import Workspace

PREVIEW_ROWS = 100
UPLOAD, KEPT, RESULT = "score_upload", "score_source", "score_result"


def draw(workspace: Workspace) -> None:
    session, model = st.session_state, workspace.model

    def keep() -> None:  # an uploader forgets its file when its tab closes
        upload = session[UPLOAD]
        session[KEPT] = upload and Source(upload.name, upload.getvalue())

    st.file_uploader("A CSV or Excel file of new rows", key=UPLOAD, on_change=keep)
    if not (source := session.get(KEPT)):
        session.pop(RESULT, None)
        names = [column.name for column in asked_columns(model.tree)]
        needs = f"It needs the column{'s' * (len(names) > 1)} {listed(names, 'and', most=20)}. " * bool(names)
        st.caption(plain(f"{needs}You get the same file back, with each row's prediction added."))
        return
    if not session[UPLOAD]:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(plain(f"Still using {source.name}, uploaded earlier."), width="content")
            st.button("Forget it", type="tertiary", on_click=keep)
    # Not in the tree's own cache: a sample's tree is shared with other visitors, and outlives this one.
    cache = session.setdefault(RESULT, Cache(1))
    with st.spinner("Scoring the file"):
        scored = cache.get((source.digest, model.grown, model.step), lambda: score(model, source.raw))
    _show(scored, source.name)


def _show(scored: Scored, name: str) -> None:
    frame = scored.frame
    for warning in scored.warnings:
        st.warning(plain(warning))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download the scored file",
            lambda: safe_csv(frame).encode("utf-8-sig"),  # Excel needs the byte-order mark
            f"{PurePath(name).stem}_scored.csv",
            "text/csv",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
        shown = f" The first {PREVIEW_ROWS} are shown." * (len(frame) > PREVIEW_ROWS)
        about = f"{name}: {counted(len(frame), 'row')} scored.{shown} In the download the predictions come last."
        st.caption(plain(about), width="stretch")
    names = list(frame.columns)
    first_added = names.index(PREDICTION)  # in front here, or a wide file would hide them
    chances = {label: st.column_config.NumberColumn(format="%.3f") for label in names[first_added + 1 :]}
    preview = frame.head(PREVIEW_ROWS)[names[first_added:] + names[:first_added]]
    st.dataframe(preview, hide_index=True, column_config=chances)
