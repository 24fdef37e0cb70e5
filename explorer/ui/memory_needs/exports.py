"""Room to write an export."""

from contextlib import AbstractContextManager

from explorer.errors import InputError
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import TrainTestSplit
from explorer.text.amounts import leaves_text
from explorer.text.messages import Message
from explorer.text.numbers import rounded_down
from explorer.ui import memory
from explorer.ui.memory_needs.trees import WEIGHT, growth_bytes
from explorer.ui.turns import reserved

# Bytes at the peak, as measured.
EXPORTED_NODE, SAVED_NODE, SAVED_WEIGHT = 2500, 800, 55
PAGE, PAGE_NODE, MOST_PAGE_NODES = 45_000_000, 18_000, 30_000  # a page of any tree holds Plotly and the panels
RANKED_NODE, RANKED_WEIGHT = 800, 2 * WEIGHT  # for segments, which sum the rows at every node of the unpruned tree
# They leave nodes out, so cost no more than so many.
BOUNDED_EXPORTS = {"svg": 5_000, "report": 1_000, "worksheet": 1_000, "answers": 1_000, "gift": 1_000, "summary": 0}
RANKED_EXPORTS = ("report", "segments")
SAVED_TREE, WEB_PAGE = "json", "html"


def room_to_export(model: Model, name: str, train_test: TrainTestSplit | None = None) -> AbstractContextManager[object]:
    """For writing one of the EXPORTS. Some go through the rows again, as growth did."""
    if reason := why_not_exported(model, name):
        raise InputError(reason)
    searching = growth_bytes(train_test.train.data) if train_test and name in (WEB_PAGE, *RANKED_EXPORTS) else 0
    return reserved(_export_bytes(model, name) + searching)


def why_not_exported(model: Model, name: str) -> Message | None:
    if _export_bytes(model, name) <= (most := memory.ROOM // 2):
        return None
    if name not in (SAVED_TREE, WEB_PAGE):  # those hold every step of pruning
        return Message(
            "Written out, this tree is too large for this server's memory. Prune it to {leaves} or fewer, "
            "or use the command under “Rebuild it”, which has no such limit.",
            leaves=leaves_text(rounded_down(most / EXPORTED_NODE / 2)),
        )
    n_nodes = max(most - PAGE, 0) // PAGE_NODE if name == WEB_PAGE else most // _saved_node_bytes(model)
    return Message(
        "Unpruned, this tree of '{target}' is too large to save within this server's memory. Under Growth, set the "
        "maximum depth to {depth}, or use the command under “Rebuild it”, which has no such limit.",
        target=model.grown.schema.target.name,
        depth=int(model.grown.node_depth[n_nodes]) - 1,
    )


def _export_bytes(model: Model, name: str) -> int:
    if name == SAVED_TREE:
        return len(model.grown) * _saved_node_bytes(model)
    if name == WEB_PAGE:
        return PAGE + PAGE_NODE * min(len(model.grown), MOST_PAGE_NODES)
    n_written = min(int(model.tree.present.sum()), BOUNDED_EXPORTS.get(name, len(model.grown)))
    n_ranked = len(model.grown) if name in RANKED_EXPORTS else 0
    return EXPORTED_NODE * n_written + n_ranked * (RANKED_NODE + RANKED_WEIGHT * model.grown.value.shape[1])


def _saved_node_bytes(model: Model) -> int:
    return SAVED_NODE + SAVED_WEIGHT * model.grown.value.shape[1]
