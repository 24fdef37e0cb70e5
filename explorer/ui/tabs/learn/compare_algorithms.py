"""Compare the algorithms: their cross-validated scores on the same folds."""

from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from explorer.builder.progress import Progress
from explorer.builder.settings import Settings
from explorer.evaluate.algorithm_comparison import Result, compare, compared_criteria
from explorer.evaluate.cross_validation import FOLDS
from explorer.pipeline.cost import expected_cost, is_costly
from explorer.pipeline.defaults import greedy_settings, is_textbook
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.render.panels.algorithm_comparison import compared_score, comparison_html, comparison_text
from explorer.text.lists import sentences
from explorer.text.messages import Message, tr, tr_plural
from explorer.ui.cache import Scope
from explorer.ui.counted_rows import warn_of_counted_rows
from explorer.ui.memory_needs.trees import room_to_grow
from explorer.ui.state import Kept
from explorer.ui.tabs.learn.shared import asked_for, say
from explorer.ui.widgets import mirror
from explorer.ui.workspace import Workspace


@dataclass
class ComparisonState:
    pruned: Kept[bool] = field(default_factory=Kept)
    is_asked_for: Kept[bool] = field(default_factory=Kept)


def draw(workspace: Workspace, train_test: TrainTestSplit) -> None:
    data, pruned = train_test.train.data, pruning_switch(workspace)
    limits = replace(greedy_settings(workspace.model.recipe.settings), criterion=Settings.criterion)
    each = [replace(limits, criterion=criterion) for criterion in compared_criteria(data)]

    def compared(report: Progress) -> list[Result]:
        with room_to_grow(data, *each):
            return compare(data, limits, pruned, report)

    if is_costly(sum(expected_cost(data, settings) for settings in each), 1 + FOLDS):
        n_trees = len(each)
        label = tr_plural("Grow and cross-validate {n} tree", "Grow and cross-validate {n} trees", n_trees)
        if not asked_for(workspace.state.of(ComparisonState).is_asked_for, (workspace.job.rows, limits, pruned), label):
            st.caption(tr("On this table that takes a while."))
            return
    results = workspace.cached(
        Scope.ROWS,
        ("comparison", limits, pruned),
        compared,
        Message("Cross-validating every algorithm"),
    )
    warn_of_counted_rows(workspace)
    say(comparison_text(results))
    st.html(workspace.cached(Scope.VISITOR, ("comparison", pruned), lambda _: comparison_html(results, train_test)))
    score = tr("The scores are {score}.", score=compared_score(results).name)
    fairness = tr_plural(
        "All have the same {rows}, the same limits and the same {n} fold; ± is the standard deviation over those.",
        "All have the same {rows}, the same limits and the same {n} folds; ± is the standard deviation over those.",
        len(results[0].fold_losses),
        rows=train_test.train.rows_text,
    )
    bias = tr("Where the same folds also chose alpha, the score is a little flattering.")
    st.caption(str(sentences(score, fairness, bias if pruned else None)))


def pruning_switch(workspace: Workspace) -> bool:
    """Draw the switch, which starts on unless the visitor is on all rows, unpruned, and is kept for that table."""
    kept, rows = workspace.state.of(ComparisonState).pruned, workspace.job.rows
    if (pruned := kept.get(rows)) is None:
        pruned = not is_textbook(workspace.job.recipe)
    about = tr("By the algorithm's own method if it has one, or else by cross-validation.")
    return st.toggle(tr("Prune each tree"), help=about, **mirror("compare_pruned", pruned, partial(kept.keep, rows)))
