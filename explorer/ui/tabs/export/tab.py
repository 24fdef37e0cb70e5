"""The Export tab: the tree on screen, at its current pruning, in every format."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

import streamlit as st

from explorer.evaluate.metrics import score_text
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.assets import asset
from explorer.render.exports.captions import headline
from explorer.render.exports.formats import EXPORTS
from explorer.render.exports.rebuild import command_line, python_snippet
from explorer.render.exports.rules import rules_table
from explorer.text.numbers import percent
from explorer.text.words import counted
from explorer.ui.widgets import plain, remembered
from explorer.ui.workspace import Workspace

SAVED, REBUILD = "json", "rebuild"
PREVIEW_HEIGHT, PAGE_HEIGHT = 500, 640
PREVIEW_LINES, PREVIEW_WIDTH = 300, 1000  # colouring much more than this stalls the browser
LANGUAGES = {"sql": "sql", "python": "python", "dot": "dot", "dict": "json", "summary": "json"}


def draw(workspace: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(headline(workspace.model))}**", width="stretch")
        _download(workspace, SAVED, "Save this tree", icon=":material/save:", about=EXPORTS[SAVED].about)
    _offer_refit(workspace)

    hidden = {SAVED} if workspace.train_test else {SAVED, "summary"}
    titles = {name: export.title for name, export in EXPORTS.items() if name not in hidden} | {REBUILD: "Rebuild it"}
    choices, shown = st.columns([1, 4.5])
    chosen = remembered(workspace.state, "export_format", "svg", list(titles))
    name = choices.radio("Export as", list(titles), format_func=titles.__getitem__, **chosen)
    with shown:
        if name == REBUILD:
            _rebuild(workspace)
        elif name == "svg":
            _picture(workspace)
        else:
            with st.container(horizontal=True, vertical_alignment="center"):
                _download(workspace, name, f"Download {PurePath(EXPORTS[name].ending).suffix}")
                st.caption(EXPORTS[name].about, width="stretch")
            _preview(workspace, name)


def _offer_refit(workspace: Workspace) -> None:
    train_test, job = workspace.train_test, workspace.job
    if train_test is None and job.recipe.holdout:
        st.info(f"{percent(job.recipe.holdout)} of the rows were held out. To refit on all of them, upload the table.")
    if train_test is None or (n_train := len(train_test.train.data)) == (n_all := len(train_test.prepared.dataset)):
        return

    def refit() -> None:
        model, judged = workspace.model, train_test.subsets[-1]
        score = score_text(workspace.stops.losses[judged.role][model.step], model.grown.schema)
        workspace.state.messages.append(
            f"Refitted on all {n_all:,} rows. The tree before had {counted(model.tree.n_leaves, 'leaf', 'leaves')}, "
            f"and {str(model.score_term.name)} {score} on {judged.rows_text}. “Rows and pruning” can hold rows out again."
        )
        pruning = model.recipe.pruning  # alpha is a cost in rows, so it grows with them
        pruning = replace(pruning, alpha=float(f"{pruning.alpha * n_all / n_train:.4g}"))
        recipe = replace(job.recipe, holdout=0.0, pruning=pruning)
        workspace.state.accept(replace(job, recipe=recipe, saved=None, wants_best=False))

    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(
            f"This tree learned from {n_train:,} of {counted(n_all, 'row')}; the others were held out to test it. "
            "For real use, let it learn from all."
        )
        about = "Grows the tree again with the same settings and pruning. No rows are then left to test it on."
        st.button("Refit on all rows", help=about, on_click=refit)


def _download(
    workspace: Workspace, name: str, label: str, icon: str = ":material/download:", about: str | None = None
) -> None:
    """The file is made when the button is clicked."""
    export, model = EXPORTS[name], workspace.model
    st.download_button(
        label,
        partial(_content, name, model, workspace.train_test),
        PurePath(model.source_name).stem + export.ending,
        export.mime,
        key=f"download_{name}",
        help=about,
        on_click="ignore",
        type="secondary" if name == SAVED else "primary",
        icon=icon,
    )


def _content(name: str, model: Model, train_test: TrainTestSplit | None) -> bytes:
    # Excel takes a CSV file for UTF-8 only if it begins with a byte-order mark.
    return EXPORTS[name].write(model, train_test).encode("utf-8-sig" if EXPORTS[name].mime == "text/csv" else "utf-8")


def _written(workspace: Workspace, name: str) -> str:
    with st.spinner("Writing the preview"):
        return EXPORTS[name].write(workspace.model, workspace.train_test)


def _picture(workspace: Workspace) -> None:
    """The browser draws the PNG, as it has the fonts."""
    data = {
        "svg": workspace.cached(("svg", workspace.model.step), lambda: _written(workspace, "svg")),
        "name": PurePath(workspace.model.source_name).stem + "_tree",
        "about": EXPORTS["svg"].about,
        "height": PREVIEW_HEIGHT,
    }
    css, script = asset("picture.css", "explorer.ui"), asset("picture.js", "explorer.ui")
    st.components.v2.component("tree_picture", html="<section></section>", css=css, js=script)(key="picture", data=data)


def _preview(workspace: Workspace, name: str) -> None:
    model = workspace.model
    if name == "html":
        st.iframe(_written(workspace, name), height=PAGE_HEIGHT)
    elif name == "rules-csv":
        table = workspace.cached(("rules", model.step), lambda: rules_table(model.tree))
        st.dataframe(table.head(PREVIEW_LINES), hide_index=True, height=min(PREVIEW_HEIGHT, 35 * len(table) + 38))
        _say_if_cut(len(table), "rules")
    else:
        lines, n_lines = workspace.cached(("preview", name, model.alpha), lambda: _beginning(_written(workspace, name)))
        with st.container(height=PREVIEW_HEIGHT, border=False):
            st.code("\n".join(lines), LANGUAGES.get(name), wrap_lines=name in ("rules", "sql"))
        _say_if_cut(n_lines, "lines")


def _beginning(text: str) -> tuple[list[str], int]:
    """The first lines, and how many there are in all."""
    lines = text.removesuffix("\n").split("\n")
    return [line[:PREVIEW_WIDTH] + "…" * (len(line) > PREVIEW_WIDTH) for line in lines[:PREVIEW_LINES]], len(lines)


def _say_if_cut(total: int, things: str) -> None:
    if total > PREVIEW_LINES:
        st.caption(f"The first {PREVIEW_LINES} of {total:,} {things}. The download has them all.")


def _rebuild(workspace: Workspace) -> None:
    model, source = workspace.model, workspace.job.source
    with st.container(horizontal=True, vertical_alignment="center"):
        if source:  # a sample, or pasted cells, are in no file of the visitor's
            label, icon = "Download the table", ":material/download:"
            st.download_button(label, lambda: source.raw, model.source_name, on_click="ignore", icon=icon)
        about = f"In the folder that holds {model.source_name}, either of these grows this very tree again."
        st.caption(plain(about), width="stretch")
    st.markdown("In a terminal")
    st.code(command_line(model), "bash", wrap_lines=True)
    st.markdown("In Python")
    st.code(python_snippet(model), "python", wrap_lines=True)
