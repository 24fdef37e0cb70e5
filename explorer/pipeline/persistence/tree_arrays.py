"""A tree and its pruning path as flat JSON lists, so that depth costs no nesting.

Reading checks every promise that `Tree`, `Splits` and `PruningPath` make, since nothing after it does.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.evaluate.row_sums import RowSums
from explorer.pipeline.persistence.json_records import INFINITIES, MUST_BE, require, to_json
from explorer.text.messages import Message, PluralMessage
from explorer.tree.arrays import Floats
from explorer.tree.dataset import Schema
from explorer.tree.provenance import Counted, Provenance, ValueKind
from explorer.tree.pruning_path import PruningPath
from explorer.tree.split import FRACTIONAL, NO_FEATURE, Splits
from explorer.tree.tree import NO_PARENT, ROOT, Origin, Tree

LIGHTEST, HEAVIEST = 1e-270, 1e30  # far beyond any real weight, yet no ratio of two overflows
DATE_LIMIT = 1e12  # seconds either side of 1970: some 30,000 years
ROUNDING = 1e-3  # relative; weights that should be equal differ by less, though growth drops tiny shares
OPTIONAL_LISTS = ("row_counts", "own_estimates", "contribution", "own_numbers", "own_weight")


def tree_to_json(tree: Tree) -> dict[str, Any]:
    """Return the tree's arrays as lists. Its schema, provenance and costs are left to other sections of the file."""
    splits = tree.splits
    optional = {name: getattr(tree, name) for name in OPTIONAL_LISTS}
    return {
        "parent": tree.parent.tolist(),
        "feature": splits.feature.tolist(),
        "threshold": _numbers(splits.threshold),
        "missing": splits.missing.tolist(),
        "saw_missing": splits.saw_missing.tolist(),
        "entry_node": splits.entry_node.tolist(),
        "entry_code": splits.entry_code.tolist(),
        "entry_branch": splits.entry_branch.tolist(),
        "is_leaf": tree.is_leaf.tolist(),
        "weight": _numbers(tree.weight),
        "value": _numbers(tree.value.ravel()),
        "impurity": _numbers(tree.impurity),
        "gain": _numbers(tree.gain),
        "origin": tree.origin.tolist(),
        "class_weight": _numbers(tree.class_weight),
    } | {name: _numbers(array.ravel()) for name, array in optional.items() if array is not None}


def row_sums_to_json(row_sums: RowSums) -> dict[str, Any]:
    return {name: _numbers(array.ravel()) for name, array in vars(row_sums).items()}


def path_to_json(path: PruningPath) -> dict[str, Any]:
    return {
        "alphas": _numbers(path.alphas),
        "n_leaves": path.n_leaves.tolist(),
        "leaf_from": path.leaf_from.tolist(),
        "cost": _numbers(path.cost),
    }


def _numbers(array: Floats) -> list[Any]:
    """NaN is written as null."""
    numbers = array.tolist()
    return numbers if np.isfinite(array).all() else [None if math.isnan(x) else to_json(x) for x in numbers]


class _Lists:
    """One section of the file, whose lists are read as arrays."""

    def __init__(self, section: Any, name: str) -> None:
        require(isinstance(section, dict), name, MUST_BE[dict])
        self._section, self._name = section, name

    def __contains__(self, key: str) -> bool:
        return key in self._section

    def bools(self, key: str, length: int) -> NDArray[np.bool_]:
        return self._array(key, self._list(key, length), {bool}, np.bool_)

    def ints(self, key: str, length: int | None, low: float, high: float = math.inf) -> NDArray[np.intp]:
        return self._within(key, self._array(key, self._list(key, length), {int}, np.intp), low, high)

    def floats(self, key: str, length: int | None, low: float = -math.inf, high: float = math.inf) -> Floats:
        array = self._array(key, self._list(key, length), {int, float}, np.float64)
        self.require(np.isfinite(array).all(), key, Message("'{field}' holds a number that is not finite."))
        return self._within(key, array, low, high)

    def thresholds(self, key: str, length: int) -> Floats:
        items = [INFINITIES.get(item, item) if type(item) is str else item for item in self._list(key, length)]
        return self._array(key, items, {int, float, type(None)}, np.float64)

    def require(self, holds: object, key: str, fault: Message) -> None:
        require(holds, f"{self._name}.{key}", fault)

    def _list(self, key: str, length: int | None) -> list[Any]:
        items: Any = self._section.get(key)
        self.require(isinstance(items, list), key, MUST_BE[list])
        wrong_length = PluralMessage(
            "'{field}' has {n} entry instead of {length}.",
            "'{field}' has {n} entries instead of {length}.",
            len(items),
            length=f"{length or 0:,}",
        )
        self.require(length in (None, len(items)), key, wrong_length)
        return items

    def _array(self, key: str, items: list[Any], types: set[type], dtype: type) -> NDArray[Any]:
        self.require(set(map(type, items)) <= types, key, Message("'{field}' holds a value of the wrong type."))
        try:
            return np.array(items, dtype)
        except OverflowError:
            raise InputError(
                Message("'{field}' holds a number that is too large.", field=f"{self._name}.{key}")
            ) from None

    def _within(self, key: str, array: NDArray[Any], low: float, high: float) -> NDArray[Any]:
        self.require(
            ((low <= array) & (array <= high)).all(), key, Message("'{field}' holds a number that is out of range.")
        )
        return array


def tree_from_json(section: object, schema: Schema, provenance: Provenance, has_row_weights: bool = False) -> Tree:
    """Build the tree that `tree_to_json` wrote, or name the list that is damaged."""
    lists = _Lists(section, "tree")
    parent = lists.ints("parent", None, NO_PARENT)
    n, width = len(parent), len(schema.classes) or 1
    in_order = (np.diff(parent) >= 0).all() and (parent < np.arange(n)).all() and (parent[1:] >= 0).all()
    lists.require(n and in_order, "parent", Message("'{field}' does not describe a tree, level by level."))
    entry_node = lists.ints("entry_node", None, 0, n - 1)
    splits = Splits(
        lists.ints("feature", n, NO_FEATURE, len(schema.features) - 1),
        lists.thresholds("threshold", n),
        lists.ints("missing", n, FRACTIONAL),
        lists.bools("saw_missing", n),
        entry_node,
        lists.ints("entry_code", len(entry_node), 0),
        lists.ints("entry_branch", len(entry_node), 0, n),
    )
    value_range = () if schema.is_regression else (0, HEAVIEST)

    def by_class(key: str, *limits: float) -> Floats:
        return lists.floats(key, n * width, *limits).reshape(n, width)

    adds_to_score = "contribution" in lists and provenance.counted is not Counted.GIVEN_ROWS and schema.is_regression
    tree = Tree(
        schema,
        parent,
        splits,
        lists.bools("is_leaf", n),
        lists.floats("weight", n, 0, HEAVIEST),
        by_class("value", *value_range),
        lists.floats("impurity", n, 0),
        lists.floats("gain", n),
        lists.ints("origin", n, min(Origin), max(Origin)),
        lists.floats("class_weight", width, LIGHTEST, HEAVIEST),
        ValueKind.CONTRIBUTION if adds_to_score else ValueKind.usual_for(schema),
        provenance,
        by_class("row_counts", 0, HEAVIEST) if has_row_weights or "row_counts" in lists else None,
        own_estimates=by_class("own_estimates", *value_range) if "own_estimates" in lists else None,
        contribution=lists.floats("contribution", n) if "contribution" in lists else None,
        own_numbers=lists.ints("own_numbers", n, -math.inf) if "own_numbers" in lists else None,
        own_weight=lists.floats("own_weight", n, 0, HEAVIEST) if "own_weight" in lists else None,
    )
    _check_splits(tree)
    _check_weights(tree)
    return tree


def _check_splits(tree: Tree) -> None:
    splits, features, is_split = tree.splits, tree.schema.features, tree.n_children > 0
    require((is_split | tree.is_leaf).all(), "tree.is_leaf", Message("'{field}' leaves a split without branches."))
    require(
        (splits.feature[is_split] != NO_FEATURE).all(),
        "tree.feature",
        Message("'{field}' leaves a split without a column."),
    )
    require(
        (splits.missing < tree.n_children)[is_split].all(),
        "tree.missing",
        Message("'{field}' names a branch that is not there."),
    )

    # The extra last entry is where NO_FEATURE (-1) lands.
    kind = np.array([*(column.kind for column in features), ""])[splits.feature]
    n_categories = np.array([*(len(column.categories) for column in features), 0])[splits.feature]
    has_threshold = (kind == "numeric") | (kind == "date")
    require(
        (np.isnan(splits.threshold) != has_threshold)[is_split].all(),
        "tree.threshold",
        Message("'{field}' does not suit its column."),
    )
    dates = splits.threshold[(kind == "date") & np.isfinite(splits.threshold)]
    require((np.abs(dates) < DATE_LIMIT).all(), "tree.threshold", Message("'{field}' holds an impossible date."))

    node, code = splits.entry_node, splits.entry_code
    require(
        (code < n_categories[node]).all(), "tree.entry_code", Message("'{field}' names a category that is not there.")
    )
    ascending = (np.diff(node) > 0) | ((np.diff(node) == 0) & (np.diff(code) > 0))
    require(ascending.all(), "tree.entry_code", Message("'{field}' is out of order."))
    branches = np.where(has_threshold, 2, 0)
    np.maximum.at(branches, node, np.maximum(splits.entry_branch + 1, 2))
    require(
        (branches == tree.n_children)[is_split].all(),
        "tree.parent",
        Message("'{field}' gives a split the wrong number of branches."),
    )


def _check_weights(tree: Tree) -> None:
    is_empty = tree.origin == Origin.EMPTY.value
    divides = (tree.splits.missing == FRACTIONAL) & (tree.n_children > 0)
    require(
        np.where(tree.is_empty, tree.weight == 0, tree.weight >= LIGHTEST).all()
        and (tree.dividing_weight[divides] >= LIGHTEST).all(),
        "tree.weight",
        Message("'{field}' holds a number that is out of range."),
    )
    with np.errstate(over="ignore"):
        is_finite = np.isfinite((tree.weight * tree.impurity).sum())
    require(is_finite, "tree.impurity", Message("'{field}' holds a number that is too large."))
    is_followed = is_empty[:-1] & ~is_empty[1:] & (np.diff(tree.parent) == 0)  # empty branches come last
    require(
        not is_empty[ROOT] and not tree.n_children[is_empty].any() and not is_followed.any(),
        "tree.origin",
        Message("'{field}' does not fit the tree."),
    )
    sums = {"weight": tree.weight} | ({} if tree.row_counts is None else {"row_counts": tree.n_table_rows})
    if tree.is_imported:  # a library may store estimates, and a given row may stop at a split
        sums = {} if tree.own_weight is None else {"own_weight": tree.own_weight}
    for name, amounts in sums.items():
        below = np.bincount(tree.parent[1:], amounts[1:], len(tree))
        adds_up = np.isclose(below, amounts, rtol=ROUNDING, atol=0) | (tree.n_children == 0)
        require(adds_up.all(), f"tree.{name}", Message("'{field}' does not add up from branches to their split."))
    if not tree.schema.is_regression:
        adds_up = np.isclose(tree.value.sum(axis=1), tree.weight, rtol=ROUNDING, atol=0)
        require(adds_up.all(), "tree.value", Message("'{field}' does not add up to the nodes' weights."))


def row_sums_from_json(section: object, tree: Tree) -> RowSums:
    """Build the sums that `row_sums_to_json` wrote for this tree, or name the list that is damaged."""
    lists, n, is_regression = _Lists(section, "row_sums"), len(tree), tree.schema.is_regression
    rows, weight, sample_size = (lists.floats(key, n, 0, HEAVIEST) for key in ("rows", "weight", "sample_size"))
    totals = lists.floats("totals", tree.value.size, *(() if is_regression else (0, HEAVIEST))).reshape(n, -1)
    adds_up = is_regression or np.allclose(totals.sum(axis=1), weight, rtol=ROUNDING, atol=0)
    lists.require(weight[ROOT] > 0 and adds_up, "totals", Message("'{field}' does not add up to the nodes' weights."))
    return RowSums(rows, weight, sample_size, totals, lists.floats("variance", n, 0))


def path_from_json(section: object, tree: Tree) -> PruningPath:
    """Build the path that `path_to_json` wrote for this tree, or name the list that is damaged."""
    lists = _Lists(section, "pruning_path")
    alphas = lists.floats("alphas", None, 0)
    lists.require(
        len(alphas) and alphas[0] == 0 and (np.diff(alphas) >= 0).all(),
        "alphas",
        Message("'{field}' must rise from 0."),
    )
    path = PruningPath(
        alphas,
        lists.ints("n_leaves", len(alphas), 1),
        lists.ints("leaf_from", len(tree), 0, len(alphas) - 1),
        lists.floats("cost", len(tree), 0),
    )
    begin, end = path.leaf_from, path.gone_from(tree)
    nested = (begin <= end).all() and ((begin == 0) == (tree.is_leaf | ~tree.present)).all()
    lists.require(nested, "leaf_from", Message("'{field}' does not fit the tree."))
    changes = np.bincount(begin, minlength=len(path) + 1) - np.bincount(end, minlength=len(path) + 1)
    lists.require(
        (changes.cumsum()[:-1] == path.n_leaves).all(), "n_leaves", Message("'{field}' does not fit the tree.")
    )
    return path
