"""A model that was fitted elsewhere: which of its trees is shown, and with which rows."""

from dataclasses import replace

from explorer.data.options import ReadOptions
from explorer.pipeline.explored import Explored
from explorer.pipeline.imported import ImportedModel
from explorer.pipeline.source_file import Source
from explorer.ui.job import Job
from explorer.ui.loading import attempt, table_of
from explorer.ui.memory_needs.files import room_to_prepare
from explorer.ui.state import State


def job_for(imported: ImportedModel) -> Job:
    return Job.as_given(Explored.member_of(imported))


def show_member(state: State, index: int) -> None:
    """Show another of the model's trees, counted from 0."""
    if imported := state.job.imported:
        explored, error = attempt(lambda: Explored.member_of(imported, index))
        state.messages.extend([error] if error else [])
        if explored:
            _show(state, explored, state.job.recipe.positive)
            state.go_to(())


def take_rows(state: State, source: Source, target: str | None = None) -> None:
    """Show the tree with this table's rows, or raise `InputError`. Unless it is named, the target is looked for."""
    given = state.job.given
    assert given and given.imported
    table = table_of(state, source, ReadOptions())
    with room_to_prepare(table):
        _show(state, Explored.member_of(given.imported.with_table(source, table, target), given.index))


def _show(state: State, explored: Explored, positive: str | None = None) -> None:
    job, test = Job.as_given(explored), state.job.test
    state.job = replace(job, recipe=replace(job.recipe, positive=positive), test=test, key=state.job.key)
