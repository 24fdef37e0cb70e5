"""How the tree is pruned."""

from dataclasses import replace
from typing import Any

import streamlit as st

from explorer.builder.pruning.cost_complexity import COSTS
from explorer.builder.pruning.methods import PRUNERS
from explorer.builder.specification import Pruning
from explorer.data.table import Table
from explorer.pipeline.defaults import with_starting_pruning
from explorer.pipeline.held_out_rows import holding_out
from explorer.text.messages import Message, tr
from explorer.ui.settings import cv_metric
from explorer.ui.settings.held_out import with_rows_held_out
from explorer.ui.settings.task import shows_textbook_tree
from explorer.ui.state import State
from explorer.ui.widgets import labelled, mirror, plain


def draw_textbook_switch(state: State, table: Table) -> None:
    def switch(is_on: bool) -> None:
        recipe = state.job.recipe
        if is_on:
            new = replace(holding_out(recipe), pruning=Pruning())
        else:
            new = with_starting_pruning(with_rows_held_out(state, table), table.n_rows)
        state.change(**vars(replace(new, pruning=replace(new.pruning, cost=recipe.pruning.cost))))

    about = tr("The tree that a textbook or scikit-learn would print: no rows held out, nothing pruned.")
    st.toggle(tr("All rows, unpruned"), help=about, **mirror("textbook", shows_textbook_tree(state), switch))


def draw_method(state: State, table: Table) -> None:
    pruning, is_regression = state.job.recipe.pruning, state.job.recipe.task_on(table) == "regression"

    def choose(key: str) -> None:
        recipe = state.job.recipe
        if PRUNERS[key].judge and not recipe.holds_rows_out:
            recipe = with_rows_held_out(state, table)
            said = Message("{method} needs held-out rows, so some are now held out. Choose which in the sidebar.")
            state.messages.append(said.filled(method=PRUNERS[key].title))
        ties = recipe.pruning.prune_ties and PRUNERS[key].can_prune_ties
        state.change(**vars(replace(recipe, pruning=replace(recipe.pruning, method=key, alpha=0.0, prune_ties=ties))))

    # One that does not suit the task is listed while it is chosen, so that it can be changed.
    titles = {key: each.title for key, each in PRUNERS.items() if each.suits(is_regression) or key == pruning.method}
    method = mirror("prune", pruning.method, choose)
    st.selectbox(tr("Pruning method"), **labelled(titles), help=plain(pruning.pruner.help), **method)
    if pruning.pruner.can_prune_ties:
        about = tr("Also cut where the held-out rows fare the same, as Quinlan and Mitchell do. Zhou keeps the split.")
        st.toggle(tr("Cut on a tie too"), help=about, **_setting(state, "prune_ties"))


def draw_alpha_settings(state: State, table: Table) -> None:
    pruning, is_regression = state.job.recipe.pruning, state.job.recipe.task_on(table) == "regression"
    if pruning.pruner.judge and not (pruning.alpha or pruning.cv_metric or pruning.cost != Pruning.cost):
        return  # alpha plays no part yet
    cv_metric.draw(state, is_regression)
    if not is_regression:
        about = tr("What alpha is weighed against: each leaf's rows times this.")
        st.selectbox(tr("Leaf cost"), **labelled(COSTS), help=about, **_setting(state, "cost"))


def _setting(state: State, name: str) -> dict[str, Any]:
    def change(value: Any) -> None:
        state.change(pruning=replace(state.job.recipe.pruning, **{name: value}))

    return mirror(name, getattr(state.job.recipe.pruning, name), change)
