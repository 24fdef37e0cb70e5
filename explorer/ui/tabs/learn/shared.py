"""What the Learn tab's panels have in common: large text, a view of any tree, and a button for costly work."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from explorer.render.markup import tag
from explorer.render.viewer.scene import Place, Scene
from explorer.text.lists import sentences
from explorer.text.messages import Text
from explorer.text.screens import View
from explorer.tree.tree import ROOT
from explorer.ui.components import place_in, viewer
from explorer.ui.state import Kept, State

BELOW_THE_TREE = 12  # pixels


@dataclass
class LearnViewState:
    view: View = View.DIAGRAM  # growth reads best in the diagram, whatever Explore shows
    zooms: defaultdict[str, Kept[int]] = field(default_factory=lambda: defaultdict(Kept))  # by each viewer's key


def say(*parts: Text | None) -> None:
    """Show these sentences as one paragraph, in type for the back of the room."""
    st.html(tag("p", sentences(*parts), kind="story"))


def draw_tree(
    state: State, key: str, scene: Scene, node: int, on_select: Callable[[int], None], lit: Iterable[int] = ()
) -> None:
    """Draw any tree down to the foot of the window, with this node selected."""
    panel = state.of(LearnViewState)
    zoom = panel.zooms[key]

    def moved(message: dict[str, Any]) -> None:
        new = place_in(message)
        panel.view = new.view
        zoom.keep(scene.token, new.zoom)
        if new.node != node:
            on_select(new.node)

    place = Place(panel.view, node, zoom.get(scene.token) or ROOT)
    viewer(key, scene.payload(place, lit), moved, large=state.presenting, spare=BELOW_THE_TREE)


def asked_for(request: Kept[bool], subject: object, label: str) -> bool:
    """Return whether costly work has been asked for on this subject. Until it has, draw the button that asks."""
    if request.get(subject):
        return True
    st.button(label, type="primary", on_click=request.keep, args=(subject, True))
    return False
