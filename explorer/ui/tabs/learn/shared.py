"""What the Learn tab's panels share: large text, a view of any tree, its rows, and a button for costly work."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from explorer.pipeline.train_test_split import Subset
from explorer.render.ghost_cards import StageMarks
from explorer.render.markup import tag
from explorer.render.viewer.scene import Place, Scene
from explorer.text.amounts import rows_text
from explorer.text.lists import sentences
from explorer.text.messages import Text, tr_plural
from explorer.text.screens import View
from explorer.tree.dataset import Rows
from explorer.tree.tree import ROOT
from explorer.ui.components import viewer
from explorer.ui.state import Kept, State
from explorer.ui.widgets import grid

BELOW_THE_TREE = 12  # pixels
MOST_LIT = 60  # of a node's branches
MOST_ROWS = 200
ROWS_IN_VIEW = 17  # enough for the textbooks' tables


@dataclass
class LearnViewState:
    view: View = View.DIAGRAM  # growth reads best in the diagram, whatever Explore shows
    # These two are by each viewer's key.
    zooms: defaultdict[str, Kept[int]] = field(default_factory=lambda: defaultdict(Kept))
    selected: defaultdict[str, Kept[int]] = field(default_factory=lambda: defaultdict(Kept))


def say(*parts: Text | None) -> None:
    """Show these sentences as one paragraph, in type for the back of the room."""
    st.html(tag("p", sentences(*parts), kind="story"))


def draw_tree(
    state: State,
    key: str,
    scene: Scene,
    node: int,
    on_select: Callable[[int], None],
    lit: Iterable[int] = (),
    cuts: StageMarks | None = None,
) -> None:
    """Draw any tree down to the foot of the window, with this node selected."""
    panel = state.of(LearnViewState)
    zoom = panel.zooms[key]

    def moved(message: dict[str, Any]) -> None:
        new = Place.of(message)
        panel.view = new.view
        zoom.keep(scene.token, new.zoom)
        if new.node != node:
            on_select(new.node)

    top = zoom.get(scene.token)
    place = Place(panel.view, node, (cuts.top if cuts else ROOT) if top is None else top)
    payload = cuts.payload(scene, place, lit) if cuts else scene.payload(place, lit)
    viewer(key, payload, moved, large=state.presenting, spare=BELOW_THE_TREE)


def draw_other_tree(state: State, key: str, scene: Scene, start: int = ROOT, lit: Iterable[int] = ()) -> int:
    """Draw a tree that keeps a selection of its own, from the node `start` on. Return the selected node."""
    selected, subject = state.of(LearnViewState).selected[key], (scene.token, start)
    node = start if (clicked := selected.get(subject)) is None else clicked
    draw_tree(state, key, scene, node, partial(selected.keep, subject), lit)
    return node


def training_rows(train: Subset, rows: Rows, in_view: int | None = None) -> None:
    """List them without the finished tree's predictions, which the Rows tab has and the room is not to see yet."""
    schema, shown = train.data.schema, rows.index[:MOST_ROWS]
    frame = train.frame(train.table_rows[shown])[[schema.target.name, *schema.names]]
    grid(frame, hide_index=True, row_height=22, height=38 + 22 * min(len(shown), in_view or ROWS_IN_VIEW))
    if len(shown) < len(rows.index):
        whole = rows_text(len(rows.index))
        st.caption(tr_plural("The first {n} of {rows}.", "The first {n} of {rows}.", len(shown), rows=whole))


def asked_for(request: Kept[bool], subject: object, label: str) -> bool:
    """Return whether costly work has been asked for on this subject. Until it has, draw the button that asks."""
    if request.get(subject):
        return True
    st.button(label, type="primary", on_click=request.keep, args=(subject, True))
    return False
