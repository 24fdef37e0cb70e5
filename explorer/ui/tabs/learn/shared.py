"""What the Learn tab's panels have in common."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

import streamlit as st

from explorer.builder.progress import Progress
from explorer.render.markup import tag
from explorer.render.viewer.scene import Place, Scene
from explorer.tree.tree import ROOT
from explorer.ui.cache import SAMPLE_CACHES
from explorer.ui.components import place_in, viewer
from explorer.ui.state import State
from explorer.ui.workspace import Workspace

T = TypeVar("T")

VIEW = "learn_view"  # among the visitor's choices: growth reads best in the diagram, whatever Explore shows
BELOW_THE_TREE = 12  # pixels


def say(*sentences: str) -> None:
    """In type for the back of the room."""
    st.html(tag("p", *sentences, kind="story"))


def draw_tree(
    state: State, key: str, scene: Scene, node: int, on_select: Callable[[int], None], lit: Iterable[int] = ()
) -> None:
    """Any tree, down to the foot of the window."""
    place = Place(state.choices.get(VIEW, "Diagram"), node, state.kept(f"{key}_zoom", scene.token, ROOT))

    def moved(message: dict[str, Any]) -> None:
        new = place_in(message)
        state.choices[VIEW] = new.view
        state.keep(f"{key}_zoom", scene.token, new.zoom)
        if new.node != node:
            on_select(new.node)

    viewer(key, scene.payload(place, lit), moved, large=state.presenting, spare=BELOW_THE_TREE)


def from_the_rows(workspace: Workspace, key: Hashable, label: str, compute: Callable[[Progress], T]) -> T:
    """A result that depends on the training rows and `key`, and so outlasts the tree on screen."""
    job = workspace.job
    caches = SAMPLE_CACHES if job.sample else workspace.state.caches
    return workspace.slow((job.rows, key), label, compute, caches.trees)


def asked_for(state: State, key: str, subject: Hashable, label: str) -> bool:
    """Whether costly work has been asked for on this subject. Until it has, this draws the button that asks."""
    if state.choices.get(key) == subject:
        return True
    st.button(label, type="primary", on_click=lambda: state.choices.update({key: subject}))
    return False
