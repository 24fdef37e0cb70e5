"""The tree on screen, in the viewer, sharing the visitor's one selection."""

from collections.abc import Iterable
from typing import Any

from explorer.render.scene import Place
from explorer.tree.address import address, node_at
from explorer.ui.components import place_in, viewer
from explorer.ui.workspace import Workspace

BELOW_THE_TREE = 52  # pixels, so that the tabs under the tree show and invite scrolling


def main_view(workspace: Workspace) -> None:
    """The scores, the slider, the tree and the inspector."""
    state, model = workspace.state, workspace.model
    validation = workspace.validation() if workspace.is_validated else None
    pruning = workspace.stops.payload([model.step], validation.chosen_step if validation else None)
    pruning["canValidate"] = workspace.can_validate and len(model.path) > 1 and not state.presenting
    spare = 14 if state.presenting else BELOW_THE_TREE
    _view(workspace, "tree", (), pruning=pruning, inspector=not state.presenting, large=state.presenting, spare=spare)


def side_view(
    workspace: Workspace, key: str, lit: Iterable[int] = (), height: int | None = 420, **options: Any
) -> None:
    """The tree alone, with the `lit` nodes standing out. Without a height it fills the window, less `spare`."""
    _view(workspace, key, lit, height=height, leaves=workspace.tree.n_leaves, **options)


def _view(workspace: Workspace, key: str, lit: Iterable[int], **options: Any) -> None:
    state, model, grown = workspace.state, workspace.model, workspace.model.grown
    selected, zoom = node_at(grown, state.selected), node_at(grown, state.zoom)
    place = Place(state.view, selected, zoom, model.step, model.alpha, state.ghosts and "pruning" in options)

    def moved(message: dict[str, Any]) -> None:
        new = place_in(message)
        state.selected, state.zoom, state.view = address(grown, new.node), address(grown, new.zoom), new.view
        if "pruning" in options:
            state.ghosts = new.ghosts
        if message.get("validate"):
            workspace.ask_for_best_alpha()
        elif message.get("pruned"):
            workspace.set_alpha(float(new.alpha))

    viewer(key, workspace.scene.payload(place, lit), moved, **options)
