"""Choosing a split: a column, then a threshold or a grouping, with its gain in view."""

import math
from datetime import date, timedelta

import streamlit as st

from explorer.errors import InputError
from explorer.explain.competitors import Verdict, competitors, cut_gains
from explorer.explain.trial_split import Values, splittable, try_split
from explorer.render.charts.gain_chart import gain_chart
from explorer.render.panels.class_distribution import trial_html
from explorer.tree.dataset import SECONDS_PER_DAY, Dataset, Rows
from explorer.tree.split import Split
from explorer.tree.tree import Tree
from explorer.ui.components import chart
from explorer.ui.widgets import mirror, plain
from explorer.ui.workspace import Workspace

EPOCH = date(1970, 1, 1)
MOST_BRANCHES = 30  # that a two-way algorithm's tree may be given at one node


class SplitEditor:
    """The draft is a `Split`, and the widgets mirror it. It lasts while the same node stays selected."""

    def __init__(self, workspace: Workspace, data: Dataset, rows: Rows, tree: Tree, node: int) -> None:
        self.workspace, self.data, self.rows, self.tree, self.node = workspace, data, rows, tree, node
        self.settings, self.algorithm = workspace.model.recipe.settings, workspace.model.algorithm
        self.subject = (workspace.job.growth, workspace.model.recipe.moves, node)
        self.competitors = workspace.cached(("hand rivals", node), lambda: competitors(data, self.settings, rows))

    def draw(self) -> Split | None:
        """The draft, if it can be made."""
        multiway = self.algorithm.multiway
        features = self.workspace.cached(("splittable", self.node), lambda: splittable(self.data, self.rows, multiway))
        if not features:
            st.markdown("No column can tell these rows apart.")
            return None
        split = self._draft()
        self._column(features, split)
        if split is None:
            return None
        if split.groups:
            self._grouping(self._values(split.feature), split)
        else:
            self._threshold(self._values(split.feature), split)
        try:
            trial = try_split(self.data, self.settings, self.rows, split)
        except InputError as error:
            st.warning(plain(str(error)))
            return None
        winner = next((competitor for competitor in self.competitors if competitor.verdict is Verdict.WINNER), None)
        st.html(trial_html(trial, self.algorithm, winner))
        return split

    def _values(self, feature: int) -> Values:
        return self.workspace.cached(("values", self.node, feature), lambda: Values(self.data, self.rows, feature))

    def _draft(
        self,
    ) -> Split | None:
        """At a leaf there is none until a column is chosen: the first in the table might be the answer."""
        if split := self.workspace.state.kept("hand_split", self.subject):
            return split
        return None if self.tree.is_leaf[self.node] else self._bare(self.tree.split(self.node))

    def _set(self, split: Split) -> None:
        self.workspace.state.keep("hand_split", self.subject, self._bare(split))

    @staticmethod
    def _bare(split: Split) -> Split:
        """As a move holds it, which leaves the way of missing values to the algorithm."""
        return Split(split.feature, split.threshold, split.groups)

    def _column(self, features: list[int], split: Split | None) -> None:
        names, best = self.data.schema.names, split and self.competitors[split.feature].split

        def choose(name: str | None) -> None:
            if name is not None:
                self._set(self._values(names.index(name)).first_try(self.algorithm.multiway))

        with st.container(horizontal=True, vertical_alignment="center"):
            choice = mirror("hand_column", split and names[split.feature], choose)
            options = [names[feature] for feature in sorted({*features, split.feature} if split else features)]
            st.selectbox(
                "Column to split on",
                options,
                None,
                placeholder="Choose a column to try",
                label_visibility="collapsed",
                **choice,
            )
            about = "The threshold or the groups that the algorithm would choose for this column."
            st.button("Its best split", on_click=self._set, args=(best,), disabled=best is None, help=about)

    def _threshold(self, values: Values, split: Split) -> None:
        feature, column = values.feature, values.column

        def cut_at(threshold: float | None) -> None:
            self._set(Split(feature, math.inf if threshold is None else float(threshold)))

        def cut_after(day: date | None) -> None:
            cut_at(((day - EPOCH).days + 1) * SECONDS_PER_DAY - 1 if day else None)

        # Without a threshold the split parts the rows that have a value from those that do not.
        threshold = split.threshold if math.isfinite(split.threshold) else None
        with st.container(horizontal=True, vertical_alignment="center"):
            if column.kind == "date":
                first, last = (_day(seconds) for seconds in values.distinct[[0, -1]])
                day = None if threshold is None else min(max(_day(threshold), first), last)
                st.date_input("Up to and including", None, first, last, **mirror("hand_day", day, cut_after))
            else:
                number = mirror("hand_threshold", threshold, cut_at)
                st.number_input("Threshold", value=None, step=_step(values), format="%.15g", **number)
            if values.has_missing and not self.algorithm.multiway:
                usual = values.first_try(multiway=False).threshold
                gaps = mirror("hand_gaps", threshold is None, lambda is_on: cut_at(None if is_on else usual))
                st.checkbox("Is it missing?", help="Part the rows with a value from those without.", **gaps)
        cuts = self.workspace.cached(
            ("hand cuts", self.node, feature), lambda: cut_gains(self.data, self.settings, self.rows, feature)
        )
        if len(cuts[0]) > 1:
            chart("hand_gains", gain_chart(column, cuts, split.threshold), 92, cut_at)

    def _grouping(self, values: Values, split: Split) -> None:
        code_of = {values.column.categories[code]: code for code in values.codes}
        has_own_branches = len(split.groups) > 2

        def regroup(names: list[str]) -> None:
            self._set(values.two_groups({code_of[name] for name in names}))

        if len(code_of) > 2 and (self.algorithm.multiway or len(code_of) <= MOST_BRANCHES):
            each = mirror("hand_each", has_own_branches, lambda is_on: self._set(values.first_try(multiway=is_on)))
            st.toggle("A branch for each category", **each)
        if not has_own_branches and len(code_of) + (values.has_missing and not self.algorithm.multiway) > 2:
            first = [values.column.categories[code] for code in split.groups[0]]
            st.multiselect("First branch", list(code_of), **mirror("hand_group", first, regroup))


def _day(seconds: float) -> date:
    return EPOCH + timedelta(days=seconds // SECONDS_PER_DAY)


def _step(values: Values) -> float:
    """A power of ten that crosses the column's range in ten to a hundred presses."""
    span = float(values.distinct[-1] / 2 - values.distinct[0] / 2) * 2
    return 10.0 ** (math.floor(math.log10(span)) - 1) if 1e-300 < span < math.inf else 1.0
