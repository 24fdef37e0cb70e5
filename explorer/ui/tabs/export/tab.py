"""The Export tab: the tree on screen, at its current pruning, in every format."""

from dataclasses import dataclass
from pathlib import PurePath

import streamlit as st

from explorer.render.exports.captions import headline
from explorer.render.exports.formats import EXPORTS, dialect_option
from explorer.render.exports.rebuild import command_line, python_snippet
from explorer.render.exports.sql_dialects import DIALECTS, STANDARD
from explorer.text.language import keeping_language
from explorer.text.messages import tr
from explorer.ui.memory_needs import room_to_export, why_not_exported
from explorer.ui.progress import as_download
from explorer.ui.tabs.export import preview, refit
from explorer.ui.widgets import labelled, plain, remembered
from explorer.ui.workspace import Workspace

SAVED, PICTURE, REBUILD = "json", "svg", "rebuild"
DOWNLOAD_ICON = ":material/download:"


@dataclass
class ExportState:
    export_format: str = PICTURE  # one of the EXPORTS, or REBUILD
    dialect: str = STANDARD


def draw(workspace: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(headline(workspace.model))}**", width="stretch")
        _download(workspace, SAVED, tr("Save this tree"), icon=":material/save:", about=str(EXPORTS[SAVED].about))
    refit.draw(workspace)

    hidden = {SAVED} if workspace.train_test else {SAVED, "summary"}
    titles = {name: str(export.title) for name, export in EXPORTS.items() if name not in hidden}
    titles[REBUILD] = tr("Rebuild it")
    choices, shown = st.columns([1, 4.5])
    chosen = remembered(workspace.state.of(ExportState), "export_format", list(titles), PICTURE)
    name = choices.radio(tr("Export as"), **labelled(titles), **chosen)
    with shown:
        if name == REBUILD:
            _rebuild(workspace)
        elif name == PICTURE:
            preview.draw_picture(workspace)
        else:
            with st.container(horizontal=True, vertical_alignment="center"):
                _download(workspace, name, tr("Download {ending}", ending=PurePath(EXPORTS[name].ending).suffix))
                if EXPORTS[name].has_dialects:
                    _choose_dialect(workspace)
                st.caption(str(EXPORTS[name].about), width="stretch")
            preview.draw(workspace, name, _options(workspace, name))


def _choose_dialect(workspace: Workspace) -> None:
    titles = {name: dialect.title for name, dialect in DIALECTS.items()}
    chosen = remembered(workspace.state.of(ExportState), "dialect", list(titles))
    st.selectbox(tr("Database"), label_visibility="collapsed", width=180, **labelled(titles), **chosen)


def _options(workspace: Workspace, name: str) -> dict[str, str]:
    return dialect_option(name, workspace.state.of(ExportState).dialect if EXPORTS[name].has_dialects else None)


def _download(workspace: Workspace, name: str, label: str, icon: str = DOWNLOAD_ICON, about: str | None = None) -> None:
    export, model, train_test = EXPORTS[name], workspace.model, workspace.train_test
    options = _options(workspace, name)

    @keeping_language  # it runs at the click, in another thread
    def content() -> bytes:
        # Excel takes a CSV file for UTF-8 only if it begins with a byte-order mark.
        with room_to_export(model, name):
            text = export.write(model, train_test, **options)
        return text.encode("utf-8-sig" if export.mime == "text/csv" else "utf-8")

    refusal = why_not_exported(model, name)
    st.download_button(
        label,
        as_download(content),
        PurePath(model.source_name).stem + export.ending,
        export.mime,
        key=f"download_{name}",
        help=plain(refusal) if refusal else about,
        disabled=bool(refusal),
        on_click="ignore",
        type="secondary" if name == SAVED else "primary",
        icon=icon,
    )


def _rebuild(workspace: Workspace) -> None:
    model, source = workspace.model, workspace.job.source
    with st.container(horizontal=True, vertical_alignment="center"):
        if source:  # a sample, or pasted cells, are in no file of the visitor's
            label = tr("Download the table")
            st.download_button(label, lambda: source.raw, model.source_name, on_click="ignore", icon=DOWNLOAD_ICON)
        about = tr(
            "In the folder that holds {file}, either of these grows this very tree again.", file=model.source_name
        )
        st.caption(plain(about), width="stretch")
    st.markdown(tr("In a terminal"))
    st.code(command_line(model), "bash", wrap_lines=True)
    st.markdown(tr("In Python"))
    st.code(python_snippet(model), "python", wrap_lines=True)
