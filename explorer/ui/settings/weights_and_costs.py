"""What each row and each class weighs, and what each kind of error costs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations

import streamlit as st

from explorer.builder.pruning.methods import NO_PRUNER
from explorer.builder.settings import GREATEST_FACTOR
from explorer.data.table import Table
from explorer.data.weight_columns import is_table_of_counts, likely_weight_column
from explorer.pipeline.defaults import with_starting_pruning
from explorer.pipeline.held_out_rows import holding_out
from explorer.text.messages import Message, tr
from explorer.ui.settings.growth import change
from explorer.ui.settings.task import class_labels, column_labels, target_of
from explorer.ui.state import State
from explorer.ui.widgets import labelled, mirror, number_field, remembered

CLASSES_LISTED = 3  # with more, a class is picked before it is given a weight
MOST_FIELDS = 20  # of weights, and of costs; a link or a saved tree can hold any number


@dataclass
class WeightsState:
    weighed_class: str | None = None
    cost_actual: str | None = None
    cost_predicted: str | None = None


def draw(state: State, table: Table) -> None:
    recipe = state.job.recipe
    _row_weights(state, table)
    labels = class_labels(recipe, table)
    if labels:
        about = tr("Give each class the same total weight, for tables where the rare class is the point.")
        switch = mirror("balance", recipe.settings.balance, partial(change, state, "balance"))
        st.toggle(tr("Balance classes"), help=about, **switch)
    # What names a class that the table lacks is listed while it is set, so that it can be taken back.
    if labels or recipe.settings.class_weight:
        _class_weights(state, labels)
    if len(labels) > 1 or recipe.settings.error_cost:
        _error_costs(state, labels)


def use_weights(state: State, table: Table, name: str | None) -> None:
    """Count each row by this column. Alpha is in units of weight, so one that was set by hand starts anew."""
    recipe = state.job.recipe
    recipe = replace(recipe, selection=replace(recipe.selection, weight=name))
    if recipe.pruning.alpha:
        usual = with_starting_pruning(recipe, table.n_rows).pruning
        recipe = replace(recipe, pruning=replace(recipe.pruning, method=usual.method, alpha=0.0))
    if name and recipe.holdout and is_table_of_counts(table, name):
        recipe = holding_out(recipe)
        if recipe.pruning.pruner.cross_validates:
            recipe = replace(recipe, pruning=replace(recipe.pruning, method=NO_PRUNER))
        state.messages.append(Message("No rows are held out now, as each holds all the cases of its kind."))
    state.change(**vars(recipe))


def _row_weights(state: State, table: Table) -> None:
    recipe = state.job.recipe
    chosen, target = recipe.selection.weight, target_of(recipe, table)
    numeric = [column.name for column in table.columns if column.kind == "numeric"]
    names = [name for name in dict.fromkeys([likely_weight_column(table), *numeric]) if name and name != target]
    if names or chosen:
        st.selectbox(
            tr("Row weights"),
            **column_labels(recipe, names if chosen in (None, *names) else [str(chosen), *names]),
            index=None,
            placeholder=tr("None"),
            help=tr("A column of counts or survey weights: a row of weight 3 counts as that row three times."),
            **mirror("weight", chosen, partial(use_weights, state, table), relabel=bool(recipe.selection.rename)),
        )


def _class_weights(state: State, labels: dict[str, str]) -> None:
    def weigh(label: str, weight: float | None) -> None:
        change(state, "class_weight", _with(state.job.recipe.settings.class_weight, (label,), weight))

    given = dict(state.job.recipe.settings.class_weight)
    st.markdown(tr("**Class weights**"), help=tr("Each row counts so many times while the tree is grown."))
    offered = [*labels]
    if len(labels) > CLASSES_LISTED:
        offered = [_pick(state, tr("Class"), "weighed_class", labels)]
    for label in list(dict.fromkeys([*offered, *given]))[:MOST_FIELDS]:
        name = tr("Weight of “{label}”", label=labels.get(label, label))
        _factor_field(name, f"class_weight_{label!r}", given.get(label), partial(weigh, label))


def _error_costs(state: State, labels: dict[str, str]) -> None:
    def price(pair: tuple[str, str], cost: float | None) -> None:
        change(state, "error_cost", _with(state.job.recipe.settings.error_cost, pair, cost))

    given = {(actual, predicted): cost for actual, predicted, cost in state.job.recipe.settings.error_cost}
    st.markdown(
        tr("**Error costs**"), help=tr("They change no split: each leaf answers the class of least expected cost.")
    )
    offered = [*permutations(labels, 2)] if len(labels) <= 2 else []
    if len(labels) > 2:
        actual = _pick(state, tr("Actual class"), "cost_actual", labels)
        others = {label: shown for label, shown in labels.items() if label != actual}
        offered = [(actual, _pick(state, tr("Predicted class"), "cost_predicted", others))]
    for pair in list(dict.fromkeys([*offered, *given]))[:MOST_FIELDS]:
        actual, predicted = (labels.get(label, label) for label in pair)
        name = tr("Cost of “{actual}” taken for “{predicted}”", actual=actual, predicted=predicted)
        _factor_field(name, f"error_cost_{pair!r}", given.get(pair), partial(price, pair))


def _pick(state: State, label: str, name: str, labels: dict[str, str]) -> str:
    return str(st.selectbox(label, **labelled(labels), **remembered(state.of(WeightsState), name, list(labels))))


def _factor_field(label: str, key: str, value: float | None, on_change: Callable[[float | None], None]) -> None:
    number_field(label, key, value, on_change, least=0, most=GREATEST_FACTOR, optional=True, placeholder="1")


def _with(records: tuple[tuple[object, ...], ...], names: tuple[str, ...], factor: float | None) -> tuple[object, ...]:
    """Return the records with this factor for these names. A factor of 1 needs no record."""
    others = tuple(record for record in records if record[:-1] != names)
    return others if factor in (None, 1) else (*others, (*names, factor))
