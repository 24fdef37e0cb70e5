"""What becomes of a dropped file: a table, a saved tree, another library's model, or the rows for one of those."""

from collections.abc import Iterator

from explorer.data.formats.refused import is_pickle
from explorer.errors import InputError
from explorer.importers.files import import_file, is_model_file
from explorer.pipeline.imported import ImportedModel
from explorer.pipeline.persistence.saved_tree import load
from explorer.pipeline.source_file import Source
from explorer.text.lists import sentences
from explorer.text.messages import Message
from explorer.ui import fitted_models
from explorer.ui.loading import SLOW_FILE, attempt, with_own_table
from explorer.ui.memory_needs.files import room_to_load
from explorer.ui.progress import shown
from explorer.ui.saved_trees import saved_job
from explorer.ui.state import State

PICKLE_ENDINGS = (".pkl", ".pickle", ".joblib", ".pkl.gz", ".joblib.gz")  # a compressed one has no mark of its own


def open_upload(state: State, source: Source) -> None:
    if is_pickle(source.raw) or source.name.lower().endswith(PICKLE_ENDINGS):
        state.refused_pickle = source.name
    elif is_model_file(source.raw) or source.name.lower().endswith(".json"):
        if error := attempt(lambda: _open_tree(state, source))[1]:
            state.messages.append(error)
    else:
        _open_table(state, source)


def _open_tree(state: State, source: Source) -> None:
    with shown(Message("Reading the file"), at_once=len(source.raw) > SLOW_FILE) as report, room_to_load(source):
        report(0.0)
        found = ImportedModel.of(import_file(source.raw)) if is_model_file(source.raw) else load(source.raw)
    if isinstance(found, ImportedModel):
        state.propose(fitted_models.job_for(found))
    else:
        state.propose(saved_job(state, found, _sources(state)))


def _sources(state: State) -> Iterator[Source | None]:
    return (job.source for job in (state.job, *state.tables.values()))


def _open_table(state: State, source: Source) -> None:
    """A tree that is open without its rows takes them from this file: a fitted model any, a saved tree its own."""
    job = state.job
    if job.imported and job.source is None:
        try:
            fitted_models.take_rows(state, source)
            return
        except InputError as error:
            instead = Message("So {file} gets a tree of its own. The model is still in the Table list.")
            state.messages.append(sentences(error.message, instead.filled(file=source.name)))
    elif (saved := job.saved) and not job.imported and (job.source is None or source.digest == saved.source_digest):
        if joined := attempt(lambda: with_own_table(state, job, source))[0]:
            state.job = joined
            return
        if source.digest != saved.source_digest:
            state.messages.append(
                Message(
                    "{file} is not the table that the saved tree was grown on, so it gets a tree of its own. "
                    "The saved tree is still in the Table list, and can score this file in the Predict tab.",
                    file=source.name,
                )
            )
    state.open_file(source)
