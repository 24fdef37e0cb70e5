"""The tree on screen, in the viewer, sharing the visitor's one selection."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from explorer.errors import InputError
from explorer.render.ghost_cards import has_ghosts
from explorer.render.viewer.scene import Place
from explorer.text.screens import ExplorePanel
from explorer.tree.address import address, node_at
from explorer.tree.tree import ROOT
from explorer.ui.components import viewer
from explorer.ui.pruning_history import ghosts_of
from explorer.ui.settings import class_of_interest
from explorer.ui.state import Kept
from explorer.ui.widgets import plain
from explorer.ui.workspace import Workspace

MARGIN = 14  # pixels


@dataclass
class PathViewState:
    node_and_zoom: Kept[tuple[int, int]] = field(default_factory=Kept)


def has_panels(workspace: Workspace) -> bool:
    """Without rows, the inspector gives their room to what an imported model stores of a split."""
    return workspace.train_test is not None or not workspace.tree.is_imported


def main_view(workspace: Workspace, alone: bool = False) -> None:
    """The headline, the slider, the tree and, unless it stands `alone`, the inspector with room for its panels."""
    state, model = workspace.state, workspace.model
    is_pruning = state.tabs.detail is ExplorePanel.PRUNING and not alone
    validation = workspace.validation() if is_pruning or workspace.is_validated else None
    pruning = workspace.slider.payload([model.step], validation.chosen_step if validation else None)
    pruning["canValidate"] = workspace.can_validate and len(model.path) > 1 and not alone
    is_docked = has_panels(workspace) and not alone
    inspector = {"inspector": not alone, "docked": is_docked, "wide": state.is_wide, "pruningPanel": is_pruning}
    inspector |= {"canChooseClass": True, "hasGhosts": workspace.train_test is not None and has_ghosts(model.grown)}
    algorithm = "" if model.grown.is_imported or model.recipe.moves else str(model.algorithm.title)
    _view(workspace, "tree", pruning=pruning, algorithm=algorithm, large=state.presenting, spare=MARGIN, **inspector)


def side_view(workspace: Workspace, key: str, height: int) -> None:
    """The tree alone."""
    _view(workspace, key, height=height, leaves=workspace.tree.n_leaves)


def path_view(workspace: Workspace, key: str, lit: list[int], end: int) -> None:
    """The tree with a path lit. It looks at the path's end, and leaves the selection alone until a node is clicked."""
    state, model, scene = workspace.state, workspace.model, workspace.scene
    subject = (scene.token, model.step, end)
    kept = state.of(PathViewState).node_and_zoom
    node, zoom = kept.get(subject) or (end, ROOT)
    place = Place(state.view, node, zoom, model.step, model.alpha)

    def moved(message: dict[str, Any]) -> None:
        new = Place.of(message)
        state.view = new.view
        kept.keep(subject, (new.node, new.zoom))
        if new.node != place.node:
            workspace.select(new.node)

    viewer(key, scene.payload(place, lit), moved, leaves=workspace.tree.n_leaves, spare=MARGIN)


def _view(workspace: Workspace, key: str, **options: Any) -> None:
    state, model, grown = workspace.state, workspace.model, workspace.model.grown
    selected, zoom = node_at(grown, state.selected), node_at(grown, state.zoom)
    place = Place(state.view, selected, zoom, model.step, model.alpha, state.ghosts and "pruning" in options)
    folds = [(node, is_open) for at, is_open in state.folds.items() if address(grown, node := node_at(grown, at)) == at]
    place = replace(place, style=state.style, order=state.rule_order, folds=folds)

    def moved(message: dict[str, Any]) -> None:
        new = Place.of(message)
        state.selected, state.zoom, state.view = address(grown, new.node), address(grown, new.zoom), new.view
        state.style, state.rule_order = new.style, new.order
        state.folds = {address(grown, node): bool(is_open) for node, is_open in new.folds if node < len(grown)}
        if "pruning" in options:
            state.ghosts, state.is_wide = new.ghosts, bool(message.get("wide"))
        if (feature := message.get("column")) is not None:
            state.column.keep(state.selected, grown.schema.names[feature])
        if message.get("validate"):
            workspace.ask_for_best_alpha()
        elif message.get("pruned"):
            workspace.set_alpha(float(new.alpha))
        if "positive" in message:
            class_of_interest.choose_code(state, grown.schema, message["positive"])

    payload = workspace.scene.payload(place)
    if place.ghosts and options.get("hasGhosts"):
        payload = _with_ghosts(workspace, payload, place)
    viewer(key, payload, moved, **options)


def _with_ghosts(workspace: Workspace, payload: dict[str, Any], place: Place) -> dict[str, Any]:
    """Alpha's ghosts are in the tree already. If the others are refused, the tree is still drawn."""
    try:
        ghosts = workspace.train_test and ghosts_of(workspace, workspace.train_test)
    except InputError as error:
        workspace.state.ghosts = False
        st.toast(plain(error.message))
        return payload | {"place": payload["place"] | {"ghosts": False}}
    return ghosts.added_to(payload, place) if ghosts else payload
