"""The report's sentences: the segments that stand out, and what was predicted from what."""

from collections.abc import Iterator

import numpy as np

from explorer.evaluate.segments import HeldOutCheck, Segments, verdicts
from explorer.pipeline.model import Model
from explorer.pipeline.train_test_split import Role, TrainTestSplit
from explorer.render.exports.captions import support_text
from explorer.render.imported import maker_text
from explorer.render.markup import Markup, tag
from explorer.render.panels.proof import proof_text
from explorer.render.panels.segments import MOST_NAMED, gains_sentence, rate_figures, value_text
from explorer.render.weighing import subset_text, weighing_sentences
from explorer.text.conditions import conditions_text, path_text
from explorer.text.lists import all_of, sentences
from explorer.text.messages import Message, PluralMessage, Text, tr
from explorer.text.nodes import amount_text
from explorer.tree.arrays import Bools, Ints
from explorer.tree.condition import Condition, path_conditions
from explorer.tree.provenance import Counted
from explorer.tree.tree import ROOT, Tree

MOST_LEADING, MOST_CLASSES, MOST_COLUMNS = 3, 4, 10


def is_by_class(model: Model) -> bool:
    """Whether the report speaks of each class: of many, with none of interest, the rarest says too little."""
    return model.positive is None and len(model.grown.schema.classes) > 2 and not model.grown.is_boosted


def failing(segments: Segments) -> Bools:
    """(n_nodes,) true of those that do not hold up on the held-out rows."""
    if segments.held_out is None:
        return np.zeros(len(segments.tree), np.bool_)
    return np.equal(verdicts(segments.train, segments.held_out), HeldOutCheck.FAILS)


def riskiest(segments: Segments) -> Ints:
    """Return the first few leaves that are clearly above the base rate, unless the held-out rows put that in doubt."""
    train, held_out = segments.train, segments.held_out
    stands_out = train.interval[0] > train.base_rate
    if held_out:
        stands_out &= ~failing(segments) | (held_out.interval[0] > held_out.base_rate)
    return segments.leaves[stands_out[segments.leaves]][:MOST_LEADING]


def opening(model: Model, segments: Segments) -> Markup:
    return tag("div", *(_by_class if is_by_class(model) else _by_rate)(segments), kind="opening")


def _by_rate(segments: Segments) -> Iterator[Markup]:
    tree, train, leaves = segments.tree, segments.train, segments.leaves
    places = {"target": tree.schema.target.name, "base": tag("b", value_text(tree, train.base_rate))}
    is_given = tree.provenance.counted is Counted.GIVEN_ROWS
    if train.positive is not None:
        places["label"] = tag("b", tree.schema.classes[train.positive])
    base = {
        (False, True): Message("Among the training rows, {target} is {base} on average."),
        (False, False): Message("{target} is {label} for {base} of the training rows."),
        (True, True): Message("Among the given rows, {target} is {base} on average."),
        (True, False): Message("{target} is {label} for {base} of the given rows."),
    }[is_given, train.positive is None].filled(**places)
    if not len(named := riskiest(segments)):
        if (train.interval[0][leaves] > train.base_rate).any():
            none = tr("No segment that stands above this holds up on the held-out rows.")
        else:
            none = tr("No segment stands above this by more than chance could explain.")
        yield tag("p", sentences(base, none))
        return
    shared = _shared_conditions(tree, named)
    if shared:
        where = tag("b", conditions_text(shared, tree.schema, MOST_NAMED))
        lead = Message("That figure is highest in these segments, in all of which {conditions}:", conditions=where)
    else:
        lead = PluralMessage(
            "That figure is highest in this segment:", "That figure is highest in these segments:", len(named)
        )
    yield tag("p", sentences(base, lead))
    items = (tag("li", _standing(segments, leaf, shared), value=str(segments.number[leaf])) for leaf in named.tolist())
    yield tag("ol", *items)
    passed_over = tr("Those that are passed over are too small to trust, or do not hold up on held-out rows.")
    skips = segments.number[named[-1]] > len(named)
    yield tag("p", sentences(gains_sentence(tree, train, named), passed_over if skips else None))


def _shared_conditions(tree: Tree, leaves: Ints) -> list[Condition]:
    """Return what is true of all these leaves, to be said once."""
    first, *others = (path_conditions(tree, leaf) for leaf in leaves.tolist())
    return [condition for condition in first if others and all(condition in other for other in others)]


def _standing(segments: Segments, leaf: int, shared: list[Condition]) -> Text:
    tree, train, held_out = segments.tree, segments.train, segments.held_out
    own = rate_figures(tree, train, leaf)
    rest = conditions_text(
        [each for each in path_conditions(tree, leaf) if each not in shared], tree.schema, MOST_NAMED
    )
    where = Message("{rate} where {conditions}.", rate=tag("b", own.rate), conditions=rest)
    if train.has_lift:
        size = tr("{share} of the rows, at {lift} times the average.", share=own.share, lift=own.lift)
    else:
        size = tr("{share} of the rows.", share=own.share)
    check = None
    if held_out and held_out.weight[leaf]:
        fails = failing(segments)[leaf]
        check = Message("Held out: only {rate}, on {rows}.") if fails else Message("Held out: {rate}, on {rows}.")
        check = check.filled(
            rate=rate_figures(tree, held_out, leaf).rate, rows=amount_text(tree, held_out.weight[leaf])
        )
    return sentences(where, tag("small", sentences(size, check)))


def _by_class(segments: Segments) -> Iterator[Markup]:
    tree = segments.tree
    if tree.n_leaves == 1:
        label = tree.schema.classes[int(tree.prediction[ROOT])]
        yield tag("p", Message("The tree is one leaf, and answers {label} for all.", label=tag("b", label)))
    else:
        yield tag("p", tr("The largest segment for each of the tree's commonest answers:"))
        yield tag("ul", *(tag("li", _answer(segments, leaf)) for leaf in _largest_of_each_class(segments)))
    ranking = tr(
        "No class of interest was chosen, so the gains and the table of segments are of the rarest class, {label}.",
        label=tree.schema.classes[segments.train.positive or 0],
    )
    yield tag("p", tag("small", ranking))


def _largest_of_each_class(segments: Segments) -> Ints:
    tree = segments.tree
    by_size = tree.leaves[np.argsort(-tree.n_rows[tree.leaves], kind="stable")]
    firsts = np.unique(tree.prediction[by_size], return_index=True)[1]
    return by_size[np.sort(firsts)[:MOST_CLASSES]]


def _answer(segments: Segments, leaf: int) -> Text:
    tree = segments.tree
    label = tag("b", tree.schema.classes[int(tree.prediction[leaf])])
    where = Message("{label} where {conditions}.", label=label, conditions=path_text(tree, leaf, MOST_NAMED))
    return sentences(where, tag("small", support_text(tree, leaf)))


def sources_text(model: Model, train_test: TrainTestSplit | None) -> Text:
    """Say which columns and rows the tree learned from, and what they weighed."""
    tree, schema = model.tree, model.tree.schema
    columns = PluralMessage(
        "{algorithm} predicted {target} from {n} column of {file}.",
        "{algorithm} predicted {target} from {n} columns of {file}.",
        len(schema.features),
        algorithm=model.algorithm.title,
        target=schema.target.name,
        file=model.source_name,
    )
    asked = all_of((schema.names[feature] for feature in tree.asked_features()), MOST_COLUMNS)
    used = Message("The tree asks about {columns}.", columns=asked) if tree.n_leaves > 1 else None
    if tree.is_imported:
        return sentences(
            Message("This is {maker}, which was fitted elsewhere.", maker=maker_text(model)),
            used,
            _given_text(train_test),
        )
    return sentences(columns, used, _rows_text(train_test), proof_text(model), *weighing_sentences(model))


def _given_text(train_test: TrainTestSplit | None) -> Text:
    if train_test is None:
        return tr("No rows were given, so every figure here is as the model stores it.")
    if train_test.train.role is Role.TRAINING:
        return _rows_text(train_test)
    return tr(
        "The figures here are of {rows}, which it may or may not have learned from.", rows=subset_text(train_test.train)
    )


def _rows_text(train_test: TrainTestSplit | None) -> Text:
    if train_test is None:
        return tr("It was opened without its table, so every figure here is of the rows that it learned from.")
    train = subset_text(train_test.train)
    if train_test.test is None:
        return tr("It learned from {rows}, and none was held out to test it.", rows=train)
    return tr("It learned from {rows}, and was tested on {unseen}.", rows=train, unseen=subset_text(train_test.test))
