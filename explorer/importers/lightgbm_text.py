"""LightGBM's models, which are all read from its text, whether that comes from a file or from the model itself."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.data.limits import MAX_CLASSES
from explorer.errors import InputError
from explorer.importers import fields, refusals
from explorer.importers.fields import floats, ints, require, whole
from explorer.importers.hints import Hints, are_names
from explorer.importers.imported import LIGHTGBM_ZERO, Imported
from explorer.importers.lightgbm_columns import readings_of, with_ranks_listed
from explorer.importers.stored_tree import NO_CHILD, LazyTrees, StoredTree, bits_set, schema_of
from explorer.interruption import checkpoint
from explorer.text.messages import Message
from explorer.tree.arrays import Floats
from explorer.tree.ensemble import Boosting, Ensemble, Link
from explorer.tree.provenance import Counted, Departure, Provenance

LIBRARY = "LightGBM"
BOOSTER = "LightGBM Booster"
LINKS = {
    **dict.fromkeys(("regression", "regression_l1", "huber", "fair", "quantile", "mape"), Link.IDENTITY),
    **dict.fromkeys(("lambdarank", "rank_xendcg", "custom"), Link.IDENTITY),
    **dict.fromkeys(("binary", "cross_entropy"), Link.LOGISTIC),
    **dict.fromkeys(("poisson", "gamma", "tweedie"), Link.EXPONENTIAL),
    "multiclass": Link.SOFTMAX,
    "multiclassova": Link.ONE_VS_REST,
}
# The bits of a split's `decision_type`. With neither of the last two, a missing value is taken for 0.
CATEGORICAL, DEFAULT_LEFT, ZERO_IS_MISSING, NAN_IS_MISSING = 1, 2, 4, 8


def from_estimator(model: Any, name: str, hints: Hints) -> Imported:
    if not model.__sklearn_is_fitted__():
        raise refusals.unfitted(name)
    return _from_text(model.booster_.model_to_string(), name, hints, list(getattr(model, "classes_", ())))


def from_booster(model: Any, name: str, hints: Hints) -> Imported:
    return _from_text(model.model_to_string(), BOOSTER, hints)  # like `predict`, it stops at the best iteration


def from_file(content: bytes, hints: Hints) -> Imported:
    return _from_text(content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n"), BOOSTER, hints)


def _from_text(text: str, name: str, hints: Hints, classes: Sequence[Any] | None = None) -> Imported:
    """`classes` are an estimator's, which for a regressor are none. A Booster's objective says whether it has any."""
    with fields.reading_file(LIBRARY):
        body, *after = re.split(r"\nend of trees", text, maxsplit=1)
        require(after, "Tree")
        (tail,) = after
        fields.check_trees(body.count("\nTree="))
        header, *sections = map(_entries, body.split("\nTree="))
        if not sections:
            raise refusals.without_trees(name)
        if "tree_sizes" in header:
            require(len(header["tree_sizes"].split()) == len(sections), "tree_sizes")
        boosting, n_classes = _boosting(header, len(sections), name, classes)
        fields.check_columns(n_features := whole(header.get("max_feature_idx"), "max_feature_idx") + 1)
        stored = fields.within_limit(_stored(section, n_features, name) for section in sections)

        names = header.get("feature_names", "").split(" ")
        require(len(names) == len(set(names)) == n_features, "feature_names")
        has_names = are_names(names)
        hints = hints.for_columns(names if has_names else [], n_features)
        settings = dict(re.findall(r"^\[(\w+): (.*)\]$", tail, re.MULTILINE))
        infos, zeros = header.get("feature_infos", "").split(" "), _zero_is_missing(stored, sections, name)
        readings, notes = readings_of(infos, settings, tail.partition("\npandas_categorical:")[2], stored, zeros, hints)
        if _first_trees_hold_start(header, sections[0], settings):
            boosting, stored = _start_apart(boosting, stored, sections)
        listing = fields.within_limit(with_ranks_listed(tree, readings) for tree in stored)
        fields.check_splits(listing, readings, "threshold")
    target = hints.target_with(n_classes, classes or ())
    provenance = Provenance(
        grower="imported", fitted_by=name, counted=Counted.SAMPLES, departures=_departures(settings)
    )
    trees = LazyTrees(listing, readings, target, provenance, is_boosted=True)
    return Imported(name, Ensemble(schema_of(readings, target), trees, boosting), readings, has_names, notes)


def _entries(section: str) -> dict[str, str]:
    return {key: value for key, _, value in (line.partition("=") for line in section.split("\n", 100))}


def _boosting(header: dict[str, str], n_trees: int, name: str, classes: Sequence[Any] | None) -> tuple[Boosting, int]:
    """Return how the trees add up, and the number of classes."""
    objective, *options = header.get("objective", "custom").split(" ")
    n_scores = whole(header.get("num_tree_per_iteration"), "num_tree_per_iteration", low=1)
    require(n_scores <= MAX_CLASSES and n_trees % n_scores == 0, "num_tree_per_iteration")
    if "sqrt" in options:
        raise refusals.setting(name, "reg_sqrt", True)
    link = LINKS.get(objective)
    if link is None or (n_scores > 1) != (link in (Link.SOFTMAX, Link.ONE_VS_REST)):
        raise refusals.setting(name, "objective", objective)
    if classes and len(classes) == 1:
        raise refusals.one_class(name)
    is_binary = objective == "binary" if classes is None else bool(classes)
    if is_binary and n_scores == 1 and (link is not Link.LOGISTIC or len(classes or ()) > 2):
        raise refusals.setting(name, "objective", objective)
    slopes = floats([option.removeprefix("sigmoid:") for option in options if "sigmoid:" in option], "objective")
    require(len(slopes) <= 1 and (slopes > 0).all(), "objective")
    scale = float(slopes.prod()) / (n_trees // n_scores if "average_output" in header else 1)
    boosting = Boosting(np.zeros(n_scores), np.arange(n_trees) % n_scores, link, scale)
    return boosting, n_scores if n_scores > 1 else 2 * is_binary


def _first_trees_hold_start(header: dict[str, str], first: dict[str, str], settings: dict[str, str]) -> bool:
    """LightGBM sets a tree's shrinkage to 1 as it adds the start to it. In its random forest every tree has that."""
    is_averaged = "average_output" in header
    return first.get("shrinkage") == "1" and settings.get("boost_from_average") == "1" and not is_averaged


def _start_apart(
    boosting: Boosting, trees: Sequence[StoredTree], sections: Sequence[dict[str, str]]
) -> tuple[Boosting, list[StoredTree]]:
    """Take the value at its root out of each score's first tree, whose leaves would otherwise all have one sign."""
    n_scores = len(boosting.start)
    roots = [(each.get("internal_value") or each["leaf_value"]).partition(" ")[0] for each in sections[:n_scores]]
    start = floats(roots, "internal_value")
    first = [replace(tree, value=tree.value - value) for tree, value in zip(trees, start, strict=False)]
    return replace(boosting, start=start), [*first, *trees[n_scores:]]


def _stored(section: dict[str, str], n_features: int, name: str) -> StoredTree:
    """Return a tree, with its splits first and its leaves after them."""
    checkpoint()
    if section.get("is_linear", "0") != "0":
        raise refusals.setting(name, "linear_tree", True)
    n = whole(section.get("num_leaves"), "num_leaves", low=1) - 1
    fields.check_nodes(2 * n + 1)

    def items(key: str) -> list[str]:
        return section.get(key, "").split()

    def for_nodes(of_splits: Any, at_leaves: Any) -> Any:
        return np.concatenate([of_splits, np.full(n + 1, at_leaves)])

    # A leaf is written as the complement of its number.
    left, right = (ints(items(key), key, n, low=~n, high=n - 1) for key in ("left_child", "right_child"))
    left, right = (for_nodes(np.where(child < 0, n + ~child, child), NO_CHILD) for child in (left, right))
    fields.check_shape(left, right, "left_child")
    kind = ints(items("decision_type"), "decision_type", n, high=NAN_IS_MISSING + DEFAULT_LEFT + CATEGORICAL)
    threshold, lists = floats(items("threshold"), "threshold", n, largest=None), kind & CATEGORICAL > 0
    has_default = kind & (ZERO_IS_MISSING | NAN_IS_MISSING) > 0
    missing_left = ~lists & np.where(has_default, kind & DEFAULT_LEFT > 0, threshold >= 0)
    counts = floats(items("leaf_count") or ["0"], "leaf_count", n + 1)
    tree = StoredTree(
        left,
        right,
        for_nodes(ints(items("split_feature"), "split_feature", n, high=n_features - 1), 0),
        for_nodes(_past_zero(threshold), np.nan),
        for_nodes(missing_left, False),
        for_nodes(has_default, False),
        np.append(np.zeros(n), counts),
        np.append(np.zeros(n), floats(items("leaf_value"), "leaf_value", n + 1))[:, None],
        for_nodes(floats(items("split_gain"), "split_gain", n), 0.0),
        numbers=np.append(~np.arange(n), np.arange(n + 1)),
    )
    if not lists.any():
        return tree
    words = ints(items("cat_threshold"), "cat_threshold", high=2**32 - 1)
    ends = ints(items("cat_boundaries"), "cat_boundaries", high=len(words))
    places = ints(threshold[lists].tolist(), "threshold", high=len(ends) - 2)  # such a split's is the number of its set
    require((np.diff(ends) >= 0).all() and len(set(places)) == len(places), "cat_boundaries")
    fields.check_listed(int(np.bitwise_count(words).sum()))
    sets = [bits_set(words[ends[place] : ends[place + 1]]) for place in places]
    return replace(tree, sets=dict(zip(np.flatnonzero(lists).tolist(), sets, strict=True)))


def _past_zero(threshold: Floats) -> Floats:
    """The values that LightGBM takes for 0 all go one way."""
    edge = np.where(threshold < 0, np.nextafter(-LIGHTGBM_ZERO, -1), LIGHTGBM_ZERO)
    return np.where(np.abs(threshold) <= LIGHTGBM_ZERO, edge, threshold)


def _zero_is_missing(trees: Sequence[StoredTree], sections: Sequence[dict[str, str]], name: str) -> set[int]:
    """Return the columns in which 0 is a missing value. Every split on one must then send the two the same way."""
    kinds = [ints(section.get("decision_type", "").split(), "decision_type") for section in sections]
    kind = np.concatenate(kinds)
    feature = np.concatenate([tree.feature[: len(each)] for tree, each in zip(trees, kinds, strict=True)])
    zeros = set(feature[kind & (ZERO_IS_MISSING | CATEGORICAL) == ZERO_IS_MISSING].tolist())
    if zeros.intersection(feature[kind & NAN_IS_MISSING > 0].tolist()):
        raise InputError(
            Message(
                "This {model} takes 0 for a missing value in only some of its trees, which is not supported. "
                "Fit every round with the same zero_as_missing.",
                model=name,
            )
        )
    return zeros


def _departures(settings: dict[str, str]) -> tuple[Departure, ...]:
    def is_set(key: str, usual: str) -> bool:
        return settings.get(key, usual) != usual

    departs = {
        Departure.BOOTSTRAP: (is_set("bagging_freq", "0") and is_set("bagging_fraction", "1"))
        or is_set("data_sample_strategy", "bagging"),
        Departure.SOME_COLUMNS: is_set("feature_fraction", "1") or is_set("feature_fraction_bynode", "1"),
        Departure.RANDOM_THRESHOLDS: is_set("extra_trees", "0"),
        Departure.BINNED: True,
        Departure.OTHER_CRITERION: True,
    }
    return Departure.that_hold(departs)
