"""The sidebar: the table, the target, the criterion, and the settings that most people never open."""

from dataclasses import replace
from typing import Any

import streamlit as st

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.specification import Pruning
from explorer.data.prepare import ignored_columns
from explorer.data.table import Table
from explorer.data.targets import default_task
from explorer.pipeline.defaults import HELD_OUT, is_textbook, with_starting_pruning
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.train_test_split import MAX_SEED
from explorer.text import glossary
from explorer.text.glossary import CRITERIA, TERMS
from explorer.ui import source_picker
from explorer.ui.state import State
from explorer.ui.widgets import mirror

COST_NAMES = {"impurity": "the criterion's impurity", "entropy": "entropy", "errors": "errors"}


def draw(state: State, table: Table | None) -> None:
    st.title("Tree Explorer", anchor=False)
    source_picker.draw(state, table)
    if table is None:
        return
    panel = _Settings(state, table)
    panel.target()
    panel.criterion()
    panel.textbook_switch()
    with st.expander("Columns"):
        panel.columns()
    with st.expander("Limits"):
        panel.limits()
    with st.expander("Rows and pruning"):
        panel.rows()
        panel.pruning()


class _Settings:
    """Each change is made to the recipe as it is by then: several widgets can change in one run."""

    def __init__(self, state: State, table: Table) -> None:
        self.state, self.table = state, table
        target = self.recipe.selection.target
        self.target_name = target if target in table.names else None if target else table.names[-1]
        task = self.recipe.selection.task or (self.target_name and default_task(table, self.target_name))
        self.is_regression = task == "regression"

    @property
    def recipe(self) -> Recipe:
        return self.state.job.recipe

    @property
    def is_textbook(self) -> bool:
        return is_textbook(self.recipe) and not self.state.job.wants_best

    def restart(self, **parts: Any) -> None:
        """For changes after which the old alpha means nothing. "All rows, unpruned" stays on."""
        recipe = replace(self.recipe, **parts)
        pruning = Pruning() if self.is_textbook else with_starting_pruning(recipe, self.table.n_rows).pruning
        self.state.change(**parts, pruning=pruning)

    def set(self, name: str, value: Any) -> None:
        self.state.change(settings=replace(self.recipe.settings, **{name: value}))

    def target(self) -> None:
        def choose(name: str) -> None:
            self.restart(selection=replace(self.recipe.selection, target=name, task=None))

        st.selectbox("Target: the column to predict", self.table.names, **mirror("target", self.target_name, choose))

    def criterion(self) -> None:
        def choose(name: str) -> None:
            self.restart(settings=replace(self.recipe.settings, criterion=name))

        criterion = self.recipe.settings.criterion
        titles = {name: algorithm.title for name, algorithm in ALGORITHMS.items()}
        st.selectbox(
            "Criterion", list(titles), format_func=titles.__getitem__, **mirror("criterion", criterion, choose)
        )
        by_hand = "**This tree is made by hand.** Change it, or start over, in the Learn tab."
        st.caption(by_hand if self.recipe.moves else CRITERIA.get(criterion, ""))

    def textbook_switch(self) -> None:
        def switch(is_on: bool) -> None:
            usual = with_starting_pruning(replace(self.recipe, holdout=HELD_OUT), self.table.n_rows)
            self.state.change(holdout=0.0 if is_on else usual.holdout, pruning=Pruning() if is_on else usual.pruning)

        about = "The tree that a textbook or scikit-learn would print: no rows held out, nothing pruned."
        st.toggle("All rows, unpruned", help=about, **mirror("textbook", self.is_textbook, switch))

    def columns(self) -> None:
        table, selection = self.table, self.recipe.selection
        others = [column for column in table.columns if column.name != self.target_name]
        known = replace(selection, ignore=self._known(selection.ignore), include=self._known(selection.include))
        left_out = list(ignored_columns(table, known, self.target_name or ""))

        def leave_out(names: list[str]) -> None:
            ignore = tuple(column.name for column in others if column.name in names and not column.left_out)
            include = tuple(column.name for column in others if column.name not in names and column.left_out)
            self.state.change(selection=replace(self.recipe.selection, ignore=ignore, include=include))

        st.multiselect(
            f"Leave out ({len(others) - len(left_out)} of {len(others)} in use)",
            [column.name for column in others],
            placeholder="Nothing is left out",
            **mirror("left_out", left_out, leave_out),
        )

    def _known(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name in self.table.names)

    def limits(self) -> None:
        settings = self.recipe.settings
        usual_leaf = ALGORITHMS[settings.criterion].default_min_leaf
        depth = mirror("max_depth", settings.max_depth, lambda depth: self.set("max_depth", depth))
        st.number_input("Greatest depth", min_value=0, value=None, step=1, placeholder="No limit", **depth)
        leaf = mirror("min_leaf", settings.min_leaf, lambda rows: self.set("min_leaf", rows))
        st.number_input("Fewest rows in a leaf", min_value=1, value=None, step=1, placeholder=str(usual_leaf), **leaf)
        gain = mirror("min_gain", settings.min_gain, lambda gain: self.set("min_gain", gain))
        st.number_input("Least gain for a split (ε)", min_value=0.0, step=0.01, format="%g", help=TERMS["gain"], **gain)

    def rows(self) -> None:
        recipe, change = self.recipe, self.state.change
        share = mirror("holdout", round(100 * recipe.holdout), lambda percent: change(holdout=percent / 100))
        st.number_input(
            "Rows held out (%)", min_value=0, max_value=99, step=5, help=str(glossary.HELD_OUT_ROWS.help), **share
        )
        seed = mirror("seed", recipe.seed, lambda seed: change(seed=seed))
        st.number_input("Seed", 0, MAX_SEED, step=1, help="Another seed holds out other rows.", **seed)
        if not self.is_regression:
            about = "Give each class the same total weight, for tables where the rare class is the point."
            balance = mirror("balance", recipe.settings.balance, lambda is_on: self.set("balance", is_on))
            st.toggle("Weigh classes equally", help=about, **balance)

    def pruning(self) -> None:
        if self.is_regression:
            return
        pruning, change = self.recipe.pruning, self.state.change

        def own(is_on: bool) -> None:
            change(pruning=Pruning("error-based" if is_on else "none", cost=self.recipe.pruning.cost))

        about = "Cut or raise branches by a pessimistic estimate of their errors, before alpha applies."
        st.toggle("C4.5's own pruning", help=about, **mirror("error_based", pruning.pruner.prune is not None, own))
        cost = mirror("cost", pruning.cost, lambda cost: change(pruning=replace(self.recipe.pruning, cost=cost)))
        about = "What alpha is weighed against: each leaf's rows times this."
        st.selectbox("A leaf's cost", list(COST_NAMES), format_func=COST_NAMES.__getitem__, help=about, **cost)
