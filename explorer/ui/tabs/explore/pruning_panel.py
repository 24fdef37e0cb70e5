"""How much to prune: the scores along the pruning path, and whether the selected split is worth its leaves."""

from dataclasses import dataclass

import streamlit as st

from explorer.builder.pruning.cost_complexity import COSTS
from explorer.explain.leaf_reasons import why_a_leaf
from explorer.explain.weakest_link import next_to_go, weakest_link
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.charts.pruning_charts import PruningAxis, score_curves
from explorer.render.ghost_cards import has_ghosts
from explorer.render.panels.weakest_link import weakest_link_html
from explorer.text.glossary import ALPHA, CROSS_VALIDATION
from explorer.text.lists import sentences
from explorer.text.messages import tr
from explorer.text.screens import LearnPanel
from explorer.tree.tree import Origin
from explorer.ui.components import chart
from explorer.ui.counted_rows import warn_of_counted_rows
from explorer.ui.widgets import labelled, plain, remembered
from explorer.ui.workspace import Workspace


@dataclass
class PruningState:
    pruning_axis: PruningAxis = PruningAxis.LEAVES


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    model = workspace.model
    if model.grown.is_imported and len(model.path) > 1:
        _imported(workspace)
        return
    # Where held-out rows decided, those decisions are what the reader came for, so the way to them leads.
    top = st.container(horizontal=True, vertical_alignment="center") if model.pruner.judge else None
    if len(model.path) > 1:
        warn_of_counted_rows(workspace)
        _curves(workspace)
        _weakest_link(workspace)
    elif has_ghosts(model.grown):
        st.markdown(tr("Pruning has left a single leaf. **Show pruned**, above the tree, shows what it cut."))
    else:
        st.markdown(tr("The tree was grown as a single leaf, so there is nothing to prune."))
        return
    if (top or st).button(
        str(LearnPanel.WATCH_PRUNING.label), help=tr("Step through every decision, in the Learn tab.")
    ):
        workspace.state.open(LearnPanel.WATCH_PRUNING)
        st.rerun()  # the whole page, and not only this screen
    if top and len(model.path) > 1:
        top.caption(tr("{method} came first. What follows is alpha's further pruning.", method=model.pruner.title))


def _imported(workspace: Workspace) -> None:
    st.caption(tr("Alpha prunes by these rows, and only here: the model itself does not change."))
    if not workspace.tree.is_boosted:  # which has no score alone
        _curves(workspace)
    _weakest_link(workspace)


def _curves(workspace: Workspace) -> None:
    model, validation = workspace.model, workspace.validation()
    state = workspace.state.of(PruningState)

    def prune(step: int) -> None:
        workspace.set_alpha(model.path.short_alpha(min(int(step), len(model.path) - 1)))

    chart("pruning_curves", score_curves(model, workspace.slider.losses, validation, state.pruning_axis), 270, prune)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.radio(
            # Translators: what the scores are drawn against, on the horizontal axis.
            tr("Against"),
            horizontal=True,
            label_visibility="collapsed",
            **labelled({axis: axis.label for axis in PruningAxis}),
            **remembered(state, "pruning_axis"),
        )
        st.caption(tr("Click the chart to prune there."), help=str(CROSS_VALIDATION.help))
    if why_not := workspace.why_not_validated:
        st.caption(str(why_not))
    elif validation is None and st.button(
        tr("Cross-validate"), help=tr("This grows ten more trees, and takes a while.")
    ):
        workspace.validation_on_request()
        st.rerun()


def _weakest_link(workspace: Workspace) -> None:
    model, node = workspace.model, workspace.node
    question = tr("**Is the selected split worth its leaves?**")
    st.markdown(str(sentences(question, _leaf_cost_text(model))), help=str(ALPHA.help))
    if model.grown.origin[node] == Origin.PRUNED:
        st.markdown(plain(sentences(why_a_leaf(model.grown, node), tr("Select a split to see its sum."))))
    elif model.grown.is_leaf[node]:
        st.markdown(tr("The selected node was grown as a leaf. Select a split to see its sum."))
    else:
        st.html(weakest_link_html(weakest_link(model.grown, model.path, node, model.step), model.alpha))
    if (weakest := next_to_go(model.path, model.step)) not in (None, node):
        st.button(tr("Select the split that goes next"), on_click=workspace.select, args=(weakest,))


def _leaf_cost_text(model: Model) -> str:
    cost, is_weighted = model.recipe.pruning.cost, model.grown.is_weighted
    if cost == "errors":
        if model.grown.error_costs is not None:
            return tr("A leaf's cost is that of its errors, with the cheapest answer.")
        if is_weighted:
            return tr("A leaf's cost is the weight of its wrong rows.")
        return tr("A leaf's cost is its wrong rows.")
    impurity = model.algorithm.criterion.term.name if cost == "impurity" else COSTS[cost]
    if is_weighted:
        return tr("A leaf's cost is its weight × {impurity}.", impurity=impurity)
    return tr("A leaf's cost is its rows × {impurity}.", impurity=impurity)
