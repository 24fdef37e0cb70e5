"""An imported tree's split beside the best by our own search, and why the two may differ."""

from collections.abc import Sequence

from explorer.builder.algorithms import algorithm_of
from explorer.explain.competitors import Competitor, Verdict
from explorer.text.conditions import split_text
from explorer.text.lists import sentences
from explorer.text.messages import Message, Text, tr
from explorer.text.nodes import gain_text
from explorer.tree.provenance import Counted, Departure
from explorer.tree.tree import Origin, Tree

SAME_GAIN = 1e-9  # times the node's impurity

_RESIDUALS = Message("A booster's tree fits what any earlier trees left over, by a gain of its own.")
_OTHER_ROWS = Message("The model may have learned from other rows, or with other weights or limits.")
_OWN_LIMITS = Message("Its library has other rules and limits for a split.")
_DEPARTURES = {
    Departure.SOME_COLUMNS: Message("Each split was offered only some of the columns."),
    Departure.BOOTSTRAP: Message("The tree saw a random sample of the rows."),
    Departure.RANDOM_THRESHOLDS: Message("Its thresholds were drawn at random."),
    Departure.CLASS_WEIGHTS: Message("It weighed the classes."),
    Departure.OTHER_CRITERION: Message("It went by another criterion."),
    Departure.ONE_HOT: Message("With one-hot columns it could only set one category against the rest."),
    Departure.BINNED: Message("It tried only the edges of its bins as thresholds."),
}


def made_split(grown: Tree, node: int, competitors: Sequence[Competitor]) -> Competitor | None:
    """Return the split that an imported model or the optimal search made at a node, scored as these competitors."""
    if not (grown.is_imported or grown.origin[node] == Origin.OPTIMAL) or grown.is_leaf[node] or not competitors:
        return None
    split, gain = grown.split(node), float(grown.gain[node])
    return Competitor(split.feature, split, gain, 0.0, 0, 0.0, gain, Verdict.LOWER, False, gain)


def is_as_good(grown: Tree, node: int, competitor: Competitor) -> bool:
    """Return whether the model's split gains as much as a competitor does."""
    return bool(grown.gain[node] >= competitor.gain - SAME_GAIN * grown.impurity[node])


def imported_reason(grown: Tree, node: int, competing: Sequence[Competitor]) -> str:
    """Say how the model's split compares with the `eligible` competitors, of which the best comes first."""
    schema, column = grown.schema, grown.column(node).name
    if grown.is_empty[node]:
        return tr("The model splits on {column} here, but none of the given rows comes this way.", column=column)
    if not competing or not grown.impurity[node]:
        return tr("The model splits on {column} here, but on these rows no split gains anything.", column=column)
    best, term = competing[0], algorithm_of(grown).ranked_by.name
    made = {"column": column, "score": term, "value": gain_text(float(grown.gain[node]), schema)}
    if is_as_good(grown, node, best):
        return tr("The model's split on {column} is also the best by our search, with a {score} of {value}.", **made)
    assert best.split
    verdict = Message(
        "The model's split on {column} is not the best by our search: on these rows it has a {score} of {value}, "
        "against {best} for {other} ({split}).",
        best=gain_text(best.gain, schema),
        other=schema.names[best.feature],
        split=split_text(best.split, schema),
        **made,
    )
    return str(
        sentences(verdict, Message("Likely why: {reasons}", reasons=sentences(*_likely_reasons(grown, node, best))))
    )


def _likely_reasons(grown: Tree, node: int, best: Competitor) -> list[Text]:
    """Those of the library's departures from our search that could have kept it from the best split."""
    is_nominal = grown.schema.features[best.feature].is_nominal
    cannot_explain = {
        Departure.SOME_COLUMNS: best.feature == grown.splits.feature[node],
        Departure.ONE_HOT: not (is_nominal and best.split and min(map(len, best.split.groups)) > 1),
        Departure.BINNED: is_nominal,
    }
    departures = [each for each in _DEPARTURES if each in grown.provenance.departures and not cannot_explain.get(each)]
    is_own = grown.provenance.counted is Counted.TRAINING_ROWS
    if grown.is_boosted:  # whose criterion is always another, for that very reason
        return [_RESIDUALS, *(_DEPARTURES[each] for each in departures if each is not Departure.OTHER_CRITERION)]
    return [_DEPARTURES[each] for each in departures] or [_OWN_LIMITS if is_own else _OTHER_ROWS]
