"""Scoring an uploaded file with the tree on screen."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.pipeline.scoring import CONTRIBUTION, PREDICTION, SEGMENT, Scored, asked_columns, score
from explorer.pipeline.segments import has_segments
from explorer.pipeline.source_file import Source
from explorer.render.exports.spreadsheet import safe_csv
from explorer.text.language import keeping_language
from explorer.text.lists import all_of, sentences
from explorer.text.messages import Message, Text, tr, tr_plural
from explorer.tree.tree import Tree
from explorer.ui import memory
from explorer.ui.loading import SLOW_FILE
from explorer.ui.memory_needs.files import room_to_score
from explorer.ui.progress import as_download
from explorer.ui.second_file import SecondFile, draw_layout
from explorer.ui.state import Kept
from explorer.ui.widgets import mirror, plain
from explorer.ui.workspace import Workspace

PREVIEW_ROWS = 100
UPLOAD = "score_upload"


@dataclass
class ScoreFileState:
    file: SecondFile | None = None  # an uploader forgets its file when its tab closes
    scored: Kept[Scored] = field(default_factory=Kept)  # only the last, as each is as large as the file
    with_segment: bool | None = None  # None: if there is a class of interest


def draw(workspace: Workspace) -> None:
    panel, model = workspace.state.of(ScoreFileState), workspace.model

    def keep() -> None:
        upload = st.session_state[UPLOAD]
        panel.file, panel.scored = SecondFile(Source(upload.name, upload.getvalue())) if upload else None, Kept()

    upload = st.file_uploader(tr("A table of new rows"), key=UPLOAD, on_change=keep)
    if not (file := panel.file):
        st.caption(plain(_invitation(model.tree)))
        return
    if not upload:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(plain(tr("Still using {file}, uploaded earlier.", file=file.source.name)), width="content")
            st.button(tr("Forget it"), type="tertiary", on_click=keep)
    with_segment = model.positive is not None if panel.with_segment is None else panel.with_segment
    with_segment &= has_segments(model.grown)
    subject = (model.grown, model.step, model.positive, with_segment)
    try:
        scored = panel.scored.get(subject) or _score(workspace, file, with_segment)
    except InputError as error:
        st.error(plain(error.message))
        _overrides(workspace, file)
        return
    panel.scored.keep(subject, scored)
    about_reading = st.expander(
        tr("How this file is read"), expanded=file.reading != ReadOptions(), key="score_reading", on_change="rerun"
    )
    if about_reading.open:  # the controls show what is guessed, which takes another reading of the file
        with about_reading:
            _overrides(workspace, file)
    about = tr("Its number in the table of segments, where 1 has the highest rate or mean.")
    choice = mirror("score_segment", with_segment, partial(setattr, panel, "with_segment"))
    if has_segments(model.grown):
        st.toggle(tr("Add each row's segment"), help=about, **choice)
    _show(scored, file.source.name, model.grown)


def _score(workspace: Workspace, file: SecondFile, with_segment: bool) -> Scored:
    running = workspace.progress.running(Message("Scoring the file"), at_once=len(file.source.raw) > SLOW_FILE)
    with running as report, room_to_score(file.source, workspace.tree.schema):
        report(0.0)
        scored = score(workspace.model, file.source.raw, file.reading, with_segment)
        memory.count(scored, owner=scored)
    return scored


def _overrides(workspace: Workspace, file: SecondFile) -> None:
    panel = workspace.state.of(ScoreFileState)

    def reread(**changes: Any) -> None:
        if panel.file and panel.file.source is file.source:  # a late change must not undo the next upload
            panel.file, panel.scored = panel.file.read_with(**changes), Kept()

    draw_layout(workspace.state, "score", file, reread, conventions=True)
    markers = list(file.reading.missing or ())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect(
            tr("More markers for missing values"),
            markers,
            accept_new_options=True,
            placeholder=tr("Type one, such as -999, and press Enter"),
            help=tr("Those of the training file apply too."),
            width=490,
            **mirror("score_missing", markers, lambda typed: reread(missing=tuple(typed) or None)),
        )
        if workspace.model.recipe.reading.merge_spellings:
            merge = mirror("score_merge", file.reading.merge_spellings, lambda is_on: reread(merge_spellings=is_on))
            st.toggle(tr("Merge spellings"), help=tr("Count yes, Yes and YES as one category."), **merge)


def _invitation(tree: Tree) -> Text:
    names = [column.name_in_file for column in asked_columns(tree)]
    needs = tr_plural(
        "It needs the column {names}.", "It needs the columns {names}.", len(names), names=all_of(names, most=20)
    )
    added = tr("You get the same file back, with each row's prediction added.")
    if tree.is_boosted:
        added = tr("You get the same file back, with what this tree adds to each row's score.")
    return sentences(needs if names else None, added)


def download(scored: Scored) -> bytes:
    """Return the scored file in its own separator and decimal mark, with the byte-order mark that Excel needs."""
    return safe_csv(scored.frame, scored.separator, scored.decimal).encode("utf-8-sig")


def _show(scored: Scored, name: str, tree: Tree) -> None:
    frame = scored.frame
    for warning in scored.warnings:
        st.warning(plain(warning))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            tr("Download the scored file"),
            as_download(keeping_language(lambda: download(scored))),
            f"{PurePath(name).stem}_scored.csv",
            "text/csv",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
        about = sentences(
            tr_plural("{file}: {n} row scored.", "{file}: {n} rows scored.", len(frame), file=name),
            tr("The first {shown} are shown.", shown=PREVIEW_ROWS) if len(frame) > PREVIEW_ROWS else None,
            tr("In the download the predictions come last."),
        )
        st.caption(plain(about), width="stretch")
    names = list(frame.columns)
    first_added = names.index(CONTRIBUTION if tree.is_boosted else PREDICTION)
    added = names[first_added:]  # in front here, or a wide file would hide them
    preview = frame.head(PREVIEW_ROWS)[added + names[:first_added]]
    st.dataframe(preview, hide_index=True, column_config=_headings(added, tree))


def _headings(added: list[str], tree: Tree) -> dict[str, Any]:
    """Word the added columns for a reader. The download keeps the names that programs know."""
    answer, *shares = (name for name in added if name != SEGMENT)
    headings = {answer: tr("contribution") if tree.is_boosted else tr("prediction")}
    headings |= {SEGMENT: tr("segment")} if SEGMENT in added else {}
    return headings | {
        name: st.column_config.NumberColumn(tr("probability: {label}", label=label), format="%.3f")
        for name, label in zip(shares, tree.schema.target.categories_in_file, strict=False)  # a booster has none
    }
