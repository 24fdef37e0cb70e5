"""Grow it by hand: choose each split, and be scored against the algorithm."""

import streamlit as st

from explorer.builder.growth.greedy import grow
from explorer.builder.growth.manual import Move, apply_move, next_undecided, replay, with_move
from explorer.builder.progress import Progress
from explorer.builder.pruning.cost_complexity import pruning_path
from explorer.explain.truncated_tree import trees_of_size
from explorer.pipeline.defaults import with_starting_pruning
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.markup import Markup
from explorer.render.panels.class_distribution import node_html
from explorer.render.panels.manual_against_greedy import manual_against_greedy_html
from explorer.render.viewer.scene import Scene
from explorer.tree.address import address, node_at
from explorer.tree.pruning_path import PruningPath
from explorer.tree.routing import rows_at
from explorer.tree.tree import Origin, Tree
from explorer.ui.state import State
from explorer.ui.tabs.learn.shared import draw_tree, from_the_rows
from explorer.ui.tabs.learn.split_editor import SplitEditor
from explorer.ui.tabs.learn.undo_history import History, Version
from explorer.ui.workspace import Workspace


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    state, model = workspace.state, workspace.model
    if state.job is not workspace.job:
        st.info("Mend the settings first: a tree made by hand would take them on.")
        return
    tree = _hand_made(workspace, train_test)
    node = node_at(tree, state.selected)
    history = History.of(state, with_starting_pruning(model.recipe, len(train_test.prepared.dataset)).pruning)
    picture, desk = st.columns([4, 3])
    with picture:
        st.html(workspace.cached("duel", lambda: _scoreboard(workspace, train_test, tree)))
        scene = workspace.cached("hand scene", lambda: Scene(tree, model.algorithm))
        draw_tree(state, "by_hand", scene, node, lambda clicked: state.go_to(address(tree, clicked)))
    with desk, st.container(key="desk"):
        _undo_and_redo(state, history)
        st.html(node_html(tree, node, model.algorithm))
        _moves(workspace, train_test, history, tree, node)
        if not model.recipe.moves:
            st.caption("From your first move on, every tab shows your tree.")
        elif model.step or model.recipe.pruning.pruner.prune is not None:
            st.caption("Your tree is shown whole here. The other tabs prune it, until your next move.")


def _undo_and_redo(state: State, history: History) -> None:
    has_moves = bool(state.job.recipe.moves)
    with st.container(horizontal=True, horizontal_alignment="right"):
        st.button("Undo", on_click=history.undo, args=(state,), disabled=not (history.past or has_moves))
        st.button("Redo", on_click=history.redo, args=(state,), disabled=not history.future)
        about = "Go back to the algorithm's tree in every tab. Undo brings yours back."
        st.button("Start over", on_click=history.make, args=(state, Version(())), disabled=not has_moves, help=about)


def _hand_made(workspace: Workspace, train_test: TrainTestSplit) -> Tree:
    """Before any pruning, as moves are addressed: C4.5's pruning moves nodes about. With no moves, a lone root."""
    recipe = workspace.model.recipe
    if recipe.moves and not recipe.pruning.pruner.prune is not None:
        return workspace.model.grown
    return workspace.slow(
        "hand tree",
        "Growing the tree",
        lambda report: replay(recipe.moves, train_test.train.data, recipe.settings, report),
    )


def _scoreboard(workspace: Workspace, train_test: TrainTestSplit, mine: Tree) -> Markup:
    model, settings = workspace.model, workspace.model.recipe.settings

    def grown(report: Progress) -> tuple[Tree, PruningPath]:
        is_on_screen = not (model.recipe.moves or model.recipe.pruning.pruner.prune is not None or workspace.job.saved)
        tree = model.grown if is_on_screen else grow(train_test.train.data, settings, progress=report)
        return tree, pruning_path(tree)

    theirs = from_the_rows(workspace, ("opponent", settings), "Growing the algorithm's tree", grown)
    return manual_against_greedy_html(mine, trees_of_size(*theirs, mine.n_leaves), model.algorithm.title, train_test)


def _moves(workspace: Workspace, train_test: TrainTestSplit, history: History, tree: Tree, node: int) -> None:
    data, recipe, at = train_test.train.data, workspace.model.recipe, address(tree, node)

    def make(move: Move) -> None:
        moves = with_move(recipe.moves, move)
        # The selection goes on to the next open leaf, and a finished branch has none: so it need not be grown here.
        outline = apply_move(tree, move if move.action == "split" else Move(at, "leaf"), data, recipe.settings)
        history.make(workspace.state, Version(moves, selected=next_undecided(outline, moves, at)))

    if tree.origin[node] == Origin.PURE:
        st.markdown("All these rows agree, so this leaf is done. Click another node to change it.")
        return
    rows = workspace.cached(("hand rows", node), lambda: rows_at(tree, data.X, node))
    split = SplitEditor(workspace, data, rows, tree, node).draw()
    with st.container(horizontal=True):
        label = "Split" if tree.is_leaf[node] else "Split anew"
        move = Move.making(split, tree.schema, at) if split else None
        st.button(label, type="primary", disabled=not move, on_click=make, args=(move,))
        st.button("Make it a leaf", on_click=make, args=(Move(at, "leaf"),))
        about = "The algorithm grows everything below this node."
        st.button(
            f"Let {workspace.model.algorithm.title} finish", on_click=make, args=(Move(at, "finish"),), help=about
        )
