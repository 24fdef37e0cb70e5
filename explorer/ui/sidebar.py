"""The sidebar: the table, the target, the criterion, and the settings that most people never open."""

import streamlit as st

from explorer.data.table import Table
from explorer.text.messages import tr
from explorer.ui import source_picker
from explorer.ui.settings import (
    class_of_interest,
    columns,
    fitted_model,
    growth,
    held_out,
    pruning,
    task,
    weights_and_costs,
)
from explorer.ui.state import State
from explorer.ui.visit import Visit


def draw(visit: Visit, table: Table | None) -> None:
    state = visit.state
    st.title("Tree Explorer", anchor=False)
    source_picker.draw(visit, table)
    if (given := state.job.given) and given.imported:
        fitted_model.draw(state, given, given.imported)
    elif table is not None:
        _settings(state, table)
    if not state.job.sample or state.job.recipe.moves or state.tables.keys() - {state.job.table_id}:
        with st.popover(tr("Forget my work"), type="tertiary", icon=":material/delete:"):
            st.write(tr("Your tables, settings and hand-made trees are kept for an hour, for this browser alone."))
            st.button(tr("Forget it all now"), type="primary", on_click=visit.work.forget)


def _settings(state: State, table: Table) -> None:
    """Each change is made to the recipe as it is by then: several widgets can change in one run."""
    task.draw_target(state, table)
    class_of_interest.draw_chosen(state)
    task.draw_criterion(state, table)
    with st.expander(tr("Columns")):
        class_of_interest.draw(state, table)
        columns.draw(state, table)
    with st.expander(tr("Growth")):
        growth.draw(state, table)
    with st.expander(tr("Pruning, held-out rows")):
        pruning.draw_textbook_switch(state, table)
        pruning.draw_method(state, table)
        held_out.draw(state, table)
        pruning.draw_alpha_settings(state, table)
    with st.expander(tr("Weights and costs")):
        weights_and_costs.draw(state, table)
