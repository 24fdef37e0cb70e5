"""One tree of the ensemble in the viewer. A forest grown here also shows its bootstrap sample and its offers."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from explorer.builder.algorithms import algorithm_of
from explorer.data.column_names import unused_name
from explorer.explain.decision_path import DecisionPath
from explorer.explain.forest_member import ForestMember
from explorer.pipeline.model import Member
from explorer.pipeline.train_test_split import Subset
from explorer.render.markup import tag
from explorer.render.panels.ensemble_member import role_text
from explorer.render.panels.forest_member import draws_html, offer_html, offer_text, sample_text
from explorer.render.viewer.scene import Scene
from explorer.text.messages import Message, tr
from explorer.tree.tree import ROOT, Tree
from explorer.ui import tree_view
from explorer.ui.cache import Scope
from explorer.ui.forests import GrownForest
from explorer.ui.tabs.learn.forest.choices import ForestState
from explorer.ui.tabs.learn.forest.error_panel import chart_height
from explorer.ui.tabs.learn.shared import draw_other_tree, say
from explorer.ui.tabs.predict.case_form_state import form_of
from explorer.ui.widgets import grid, labelled, mirror, number_field
from explorer.ui.workspace import Workspace

MOST_CELLS = 50_000  # of the sample that are listed
DETAILS = {"offers": Message("Columns offered"), "sample": Message("Bootstrap sample")}


def draw_own(workspace: Workspace, train: Subset, grown: GrownForest) -> None:
    panel, forest = workspace.state.of(ForestState), grown.forest
    member = ForestMember(forest, min(panel.member, len(forest) - 1))
    tree, key = member.tree, (forest.asked.seed, forest.asked.bagging, member.index)
    with st.container(horizontal=True, vertical_alignment="center", key="forest_member"):
        _stepper(member.index, len(forest), partial(setattr, panel, "member"))
        say(sample_text(member, float(grown.out_of_bag.member_losses[member.index])), _path_note(workspace))
    scene = workspace.cached(
        Scope.VISITOR, ("member", key), lambda _: Scene(tree, algorithm_of(tree), train=member.sample)
    )
    lit, end = _case_path(workspace, tree)
    picture, details = st.columns(2)
    with picture:
        node = draw_other_tree(workspace.state, "forest_tree", scene, end, lit)
    with details:
        shown = "sample" if panel.shows_sample else "offers"
        choice = mirror("forest_details", shown, lambda new: setattr(panel, "shows_sample", new == "sample"))
        st.segmented_control(tr("Details"), **labelled(DETAILS), label_visibility="collapsed", required=True, **choice)
        if panel.shows_sample:
            _sample(workspace, train, member)
            return
        offer = workspace.cached(Scope.VISITOR, ("offer", key, node), lambda _: member.offer_at(node))
        st.html(tag("p", offer_text(tree, node, offer, forest.n_offered), kind="reason"))
        if not tree.is_leaf[node]:
            st.html(offer_html(tree, node, offer))


def draw_imported(workspace: Workspace, member: Member, go: Callable[[int], None]) -> None:
    """This tree is the one on screen, so all the other tabs tell of it."""
    with st.container(horizontal=True, vertical_alignment="center", key="forest_member"):
        _stepper(member.index, len(member.ensemble), go)
        say(role_text(member.ensemble, member.index), tr("The other tabs show this tree too."), _path_note(workspace))
    lit, end = _case_path(workspace, workspace.tree)
    tree_view.path_view(workspace, "imported_tree", lit, end if lit else workspace.node)


def _path_note(workspace: Workspace) -> str | None:
    return tr("The case's path is lit.") if workspace.state.of(ForestState).follows_case else None


def _case_path(workspace: Workspace, tree: Tree) -> tuple[list[int], int]:
    """The nodes to light and the one to look at."""
    if not workspace.state.of(ForestState).follows_case:
        return [], ROOT
    path = DecisionPath.of(tree, form_of(workspace).case.encoded(tree.schema))
    return path.nodes, int(path.ends[0])


def _stepper(index: int, n_trees: int, go: Callable[[int], None]) -> None:
    def typed(number: int) -> None:
        go(number - 1)

    number_field(tr("Tree"), "forest_tree_number", index + 1, typed, least=1, most=n_trees, whole=True, width=110)
    # Translators: after the number of a tree, as in "Tree 3 of 100".
    st.markdown(tr("of {total}", total=f"{n_trees:,}"), width="content")
    for name, icon, to in (
        (tr("Previous tree"), "chevron_left", index - 1),
        (tr("Next tree"), "chevron_right", index + 1),
    ):
        st.button(name, icon=f":material/{icon}:", disabled=not 0 <= to < n_trees, on_click=go, args=(to,))


def _sample(workspace: Workspace, train: Subset, member: ForestMember) -> None:
    schema = train.data.schema
    rows = train.table_rows[: max(20, MOST_CELLS // (len(schema.features) + 1))]
    frame = train.frame(rows)[[schema.target.name, *schema.names]].set_axis(rows + 1)
    name = unused_name(tr("times drawn"), frame.columns, "*")  # the table's own column keeps its name
    frame.insert(0, name, np.asarray(member.draws[: len(rows)]))
    st.html(draws_html(member))
    grid(frame, row_height=22, height=chart_height(workspace) - 90)
    if len(rows) < len(train.data):
        st.caption(tr("These are the first {shown} of the {rows}.", shown=f"{len(rows):,}", rows=train.rows_text))
