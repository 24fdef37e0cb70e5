"""Grow it by hand: choose each split, and be scored against the algorithm."""

from dataclasses import dataclass, replace
from typing import Literal

import streamlit as st

from explorer.builder.algorithms import algorithm_of
from explorer.builder.fit import Fit, fit_tree, provenance_of
from explorer.builder.growth.manual import Move, apply_move, next_undecided, with_move
from explorer.builder.progress import Progress
from explorer.builder.specification import Specification
from explorer.explain.ceiling import ceiling_settings
from explorer.explain.truncated_tree import trees_of_size
from explorer.pipeline.defaults import greedy_settings, with_starting_pruning
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import Markup, tag
from explorer.render.panels.ceiling import BEYOND_THE_SEARCH, ceiling_text
from explorer.render.panels.class_distribution import node_html
from explorer.render.panels.manual_against_greedy import manual_against_greedy_html
from explorer.render.viewer.scene import Scene
from explorer.text.amounts import leaves_text
from explorer.text.messages import Message, tr, tr_context
from explorer.tree.address import address, node_at
from explorer.tree.routing import rows_at
from explorer.tree.tree import Origin, Tree
from explorer.ui.cache import Scope
from explorer.ui.loading import open_workspace
from explorer.ui.memory_needs.trees import room_to_grow
from explorer.ui.refusals import showing_refusal
from explorer.ui.state import State
from explorer.ui.tabs.learn.optimal_tree import optimal_tree
from explorer.ui.tabs.learn.shared import draw_tree
from explorer.ui.tabs.learn.split_editor import SplitEditor
from explorer.ui.tabs.learn.undo_history import History, Version
from explorer.ui.workspace import Workspace

LONE_ROOT = (Move((), "leaf"),)


@dataclass
class _Finishing:
    version: Version | None = None  # whose last move needs a search, which the next drawing begins


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    state, model = workspace.state, workspace.model
    finishing = state.of(_Finishing)
    version, finishing.version = finishing.version, None
    if state.job is not workspace.job:
        st.info(tr("Mend the settings first: a tree made by hand would take them on."))
        return
    tree = _hand_made(workspace, train_test)
    node = node_at(tree, state.selected)
    history = History.of(state, with_starting_pruning(model.recipe, len(train_test.prepared.dataset)).pruning)
    picture, controls = st.columns([4, 3])
    with picture:
        scores, ceiling = st.container(), st.container(key="ceiling")
        with ceiling:
            best = _ceiling(workspace, train_test, tree)
        scores.html(
            workspace.cached(Scope.VISITOR, ("scores", best), lambda _: _scoreboard(workspace, train_test, tree, best))
        )
        scene = workspace.cached(Scope.VISITOR, "hand scene", lambda _: Scene(tree, model.algorithm))
        draw_tree(state, "by_hand", scene, node, lambda clicked: state.go_to(address(tree, clicked)))
    with controls, st.container(key="hand_controls"):
        _undo_and_redo(state, history)
        st.html(node_html(tree, node, model.algorithm))
        if version:
            _search(workspace, history, version)
        _moves(workspace, train_test, history, tree, node)
        if not model.recipe.moves:
            st.caption(tr("From your first move on, every tab shows your tree."))
        elif model.step or model.pruner.cuts:
            st.caption(tr("Your tree is shown whole here. The other tabs prune it, until your next move."))


def _search(workspace: Workspace, history: History, version: Version) -> None:
    """Make the move only once its tree is found, so that a click which ends this run leaves the tree as it was."""
    state = workspace.state
    st.button(tr("Stop"), key="stop_finishing", type="primary")
    recipe = replace(state.job.recipe, moves=version.moves, pruning=version.pruning)
    open_workspace(state, replace(state.job, recipe=recipe, saved=None, wants_best=False), workspace.progress)
    history.make(state, version)
    st.rerun()


def _undo_and_redo(state: State, history: History) -> None:
    has_moves = bool(state.job.recipe.moves)
    with st.container(horizontal=True, horizontal_alignment="right"):
        st.button(tr("Undo"), on_click=history.undo, args=(state,), disabled=not (history.past or has_moves))
        st.button(tr("Redo"), on_click=history.redo, args=(state,), disabled=not history.future)
        about = tr("Go back to the algorithm's tree in every tab. Undo brings yours back.")
        st.button(
            tr("Start over"), on_click=history.make, args=(state, Version(())), disabled=not has_moves, help=about
        )


def _hand_made(workspace: Workspace, train_test: TrainTestSplit) -> Tree:
    """Return the tree of the moves, or with none a lone root. It is unpruned, as a pruner may move nodes about."""
    model = workspace.model
    if model.recipe.moves and not model.pruner.cuts:
        return model.grown
    unpruned = Specification(model.recipe.settings, moves=model.recipe.moves or LONE_ROOT)
    return workspace.cached(
        Scope.TREE,
        "hand tree",
        lambda report: _fit(train_test, unpruned, report).grown,
        Message("Growing the tree"),
    )


def _fit(train_test: TrainTestSplit, specification: Specification, progress: Progress) -> Fit:
    with room_to_grow(train_test.train.data, specification.settings):
        return fit_tree(train_test.train.data, specification, progress)


def _ceiling(workspace: Workspace, train_test: TrainTestSplit, mine: Tree) -> Tree | None:
    """Say how far the tree is from the best of its size, and return that one if it is known."""
    if mine.schema.is_regression or mine.n_leaves == 1:
        return None
    if not (settings := ceiling_settings(mine, workspace.model.recipe.settings)):
        st.html(tag("p", BEYOND_THE_SEARCH, kind="reason"))
        return None
    n_leaves = settings.max_leaves or 1
    label = tr("Find the best tree of {leaves}", leaves=leaves_text(n_leaves))
    with showing_refusal():
        if (best := optimal_tree(workspace, train_test.train.data, settings, "ceiling", label)) is not None:
            st.html(tag("p", ceiling_text(replace(mine, error_costs=best.error_costs), best, n_leaves), kind="reason"))
        return best
    return None


def _scoreboard(workspace: Workspace, train_test: TrainTestSplit, mine: Tree, best: Tree | None) -> Markup:
    model, unpruned = workspace.model, Specification(greedy_settings(workspace.model.recipe.settings))

    def fit(report: Progress) -> Fit:
        is_on_screen = model.grown.provenance == provenance_of(unpruned) and not workspace.job.saved
        return Fit(unpruned, model.grown) if is_on_screen else _fit(train_test, unpruned, report)

    theirs = workspace.cached(Scope.ROWS, ("fit", unpruned), fit, Message("Growing the algorithm's tree"))
    same_size = trees_of_size(theirs.grown, theirs.path, mine.n_leaves)
    title = algorithm_of(theirs.grown).title
    return manual_against_greedy_html(mine, same_size, title, model.metric, train_test, best)


def _moves(workspace: Workspace, train_test: TrainTestSplit, history: History, tree: Tree, node: int) -> None:
    state, data, recipe = workspace.state, train_test.train.data, workspace.model.recipe

    def selected() -> int:
        return node_at(tree, state.selected)

    # A click can arrive with an edit or a new selection that is not drawn yet, so none of these is bound beforehand.
    def split() -> None:
        if selected() == node and (draft := editor.split()):
            make(Move.making(draft, tree.schema, address(tree, node)))

    def close(action: Literal["leaf", "finish"]) -> None:
        make(Move(address(tree, selected()), action))

    def make(move: Move) -> None:
        if state.job.recipe.moves != recipe.moves:  # the second of a double click
            return
        at = move.at
        moves = with_move(recipe.moves, move)
        # The selection goes on to the next open leaf, and a finished branch has none: so it need not be grown here.
        outline = apply_move(tree, move if move.action == "split" else Move(at, "leaf"), data, recipe.settings)
        version = Version(moves, selected=next_undecided(outline, moves, at))
        if move.action == "finish" and workspace.model.algorithm.searches:
            state.of(_Finishing).version = version
        else:
            history.make(state, version)

    if tree.origin[node] == Origin.PURE:
        st.markdown(tr("All these rows agree, so this leaf is done. Click another node to change it."))
        return
    if tree.is_empty[node]:
        st.markdown(tr("No row comes here, so this leaf is done. Click another node to change it."))
        return
    rows = workspace.cached(Scope.TREE, ("hand rows", node), lambda _: rows_at(tree, data.X, node))
    editor = SplitEditor(workspace, data, rows, tree, node)
    has_draft = editor.draw()
    with st.container(horizontal=True):
        label = tr_context("verb", "Split") if tree.is_leaf[node] else tr("Split anew")
        # Enabled for a draft that cannot be made too: the click may be what ends the edit that mends it.
        st.button(label, type="primary", disabled=not has_draft, on_click=split)
        st.button(tr("Make it a leaf"), on_click=close, args=("leaf",))
        label = tr("Let {algorithm} finish", algorithm=workspace.model.algorithm.title)
        about = tr("The algorithm grows everything below this node.")
        if workspace.model.algorithm.searches:
            label = tr("Let the search finish")
            about = tr("It finds the best splits below this node, down to the depth in the sidebar.")
        st.button(label, on_click=close, args=("finish",), help=about)
