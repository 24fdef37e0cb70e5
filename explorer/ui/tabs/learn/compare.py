"""Compare the algorithms: their scores on the same folds, and any two of their trees side by side."""

from dataclasses import replace

import numpy as np
import streamlit as st

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.settings import Settings
from explorer.evaluate.algorithm_comparison import ComparedTree, Result, able_criteria, compare, compared_tree
from explorer.evaluate.metrics import score_term
from explorer.explain.tree_diff import first_difference
from explorer.pipeline.defaults import is_textbook
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import tag
from explorer.render.panels.algorithm_comparison import comparison_html, comparison_text
from explorer.render.panels.tree_diff import Side, agreement_text, difference_place, side_reason
from explorer.render.viewer.scene import Scene
from explorer.text.words import counted
from explorer.tree.tree import ROOT
from explorer.ui.state import State
from explorer.ui.tabs.learn.shared import asked_for, draw_tree, from_the_rows, say
from explorer.ui.widgets import mirror, remembered
from explorer.ui.workspace import Workspace

QUICK_CELLS = 60_000  # with more, growing eleven trees for each algorithm waits for a click
ON_SCREEN = "The current tree"
SIDES = ("left_tree", "right_tree")  # among the visitor's choices: a criterion, or ON_SCREEN


def cue(state: State, against: str | None) -> None:
    """Set the tree on screen against this criterion's, or against the usual one."""
    state.choices.pop("compare_pruned", None)
    state.choices.update(zip(SIDES, (ON_SCREEN, against), strict=True))


def draw_scores(workspace: Workspace, train_test: TrainTestSplit) -> None:
    data, pruned = train_test.train.data, _pruning_switch(workspace)
    limits = replace(workspace.model.recipe.settings, criterion=Settings.criterion)
    if data.X.size > QUICK_CELLS:
        label = f"Grow and cross-validate {counted(len(able_criteria(data.schema)), 'tree')}"
        if not asked_for(workspace.state, "compared", (workspace.job.rows, limits, pruned), label):
            st.caption("On a table of this size that takes a while.")
            return
    results: list[Result] = from_the_rows(
        workspace,
        ("comparison", limits, pruned),
        "Cross-validating every algorithm",
        lambda report: compare(data, limits, pruned, report),
    )
    say(comparison_text(results, data.schema))
    st.html(workspace.cached(("league", pruned), lambda: comparison_html(results, train_test)))
    flattery = " Where the same folds also chose alpha, the score is a little flattering." * pruned
    st.caption(
        f"The scores are {score_term(data.schema).name}. All have the same {counted(len(data), 'training row')}, the same "
        f"limits and the same {len(results[0].fold_losses)} folds; ± is the standard deviation over those.{flattery}"
    )


def _pruning_switch(workspace: Workspace) -> bool:
    """It starts on unless the visitor is on all rows, unpruned, and is remembered for that table."""
    state, rows = workspace.state, workspace.job.rows
    pruned = state.kept("compare_pruned", rows, not is_textbook(workspace.job.recipe))
    about = "C4.5 prunes in its own way, and the others by cross-validation."
    switch = mirror("compare_pruned", pruned, lambda is_on: state.keep("compare_pruned", rows, is_on))
    return st.toggle("Prune each tree", help=about, **switch)


def draw_pair(workspace: Workspace, train_test: TrainTestSplit) -> None:
    data, state = train_test.train.data, workspace.state
    titles = {ON_SCREEN: ON_SCREEN} | {name: ALGORITHMS[name].title for name in able_criteria(data.schema)}
    own = workspace.model.algorithm
    unlike = next((name for name in able_criteria(data.schema) if ALGORITHMS[name].multiway != own.multiway), None)
    defaults = ON_SCREEN, unlike or workspace.model.recipe.settings.criterion
    with st.container(horizontal=True, vertical_alignment="center"):
        headline = st.container()
        pruned = _pruning_switch(workspace)
    columns, names = st.columns(2), list[str]()
    for column, key, default in zip(columns, SIDES, defaults, strict=True):
        choice = remembered(state, key, default, list(titles))
        label = key.replace("_", " ").capitalize()
        names.append(
            column.selectbox(
                label, list(titles), format_func=titles.__getitem__, label_visibility="collapsed", **choice
            )
        )
    if workspace.is_large and not asked_for(state, "paired", workspace.job.growth, "Grow them"):
        return
    one, other = (_entrant(workspace, train_test, name, pruned) for name in names)
    pair = ("pair", *names, pruned, workspace.model.step)
    summary, nodes, reasons = workspace.cached(pair, lambda: _parting(one, other, train_test))
    with headline:
        say(tag("b", summary))
    for column, reason in zip(columns, reasons, strict=True):
        column.html(tag("p", reason, kind="reason"))
    for column, key, compared, node in zip(st.columns(2), SIDES, (one, other), nodes, strict=True):
        with column:
            _draw_side(workspace, (*pair, key), compared, node)


def _entrant(workspace: Workspace, train_test: TrainTestSplit, name: str, pruned: bool) -> ComparedTree:
    if name == ON_SCREEN:
        return ComparedTree(name, workspace.model.recipe.settings, workspace.tree)
    settings = replace(workspace.model.recipe.settings, criterion=name)
    return from_the_rows(
        workspace,
        ("entrant", settings, pruned),
        f"Growing the tree of {ALGORITHMS[name].title}",
        lambda report: compared_tree(train_test.train.data, settings, pruned, report),
    )


def _parting(
    one: ComparedTree, other: ComparedTree, train_test: TrainTestSplit
) -> tuple[str, tuple[int | None, ...], list[str]]:
    """The headline, and for each tree its node and its reason."""
    data = train_test.train.data
    sizes = [f"{counted(compared.tree.n_leaves, 'leaf', 'leaves')}." for compared in (one, other)]
    if not (nodes := first_difference(one.tree, other.tree, data)):
        return agreement_text(one, other, bool(np.isnan(data.X).any())), (None, None), sizes
    left, right = Side(one, nodes[0], data), Side(other, nodes[1], data)
    reasons = [f"{sizes[0]} {side_reason(left, right)}", f"{sizes[1]} {side_reason(right, left)}"]
    return difference_place(left), nodes, reasons


def _draw_side(workspace: Workspace, subject: tuple[object, ...], compared: ComparedTree, parting: int | None) -> None:
    """It opens on the parting, and keeps a selection of its own."""
    state, key = workspace.state, f"{subject[-1]}_view"
    scene = workspace.cached(subject, lambda: Scene(compared.tree, compared.algorithm))
    node = state.kept(key, scene.token, parting or ROOT)
    draw_tree(state, key, scene, node, lambda clicked: state.keep(key, scene.token, clicked))
