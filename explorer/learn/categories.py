"""The search of categorical columns."""

import numpy as np

from explorer.learn.cells import Cells, count
from explorer.learn.columns import Columns
from explorer.learn.measures import ENTROPY
from explorer.learn.offers import Offers
from explorer.learn.problem import is_pure
from explorer.learn.subsets import best_subsets
from explorer.learn.tally import Tally
from explorer.learn.ties import BARRED
from explorer.tree.arrays import Ints
from explorer.tree.split import BLEND


def offer_categories(tally: Tally, columns: Columns, offers: Offers) -> None:
    cells, n_nodes = count(tally, columns), len(tally.nodes)
    search = _branch_per_category if tally.problem.algorithm.many_way else _two_groups
    branch = search(tally, cells, columns.features, offers)
    offer = cells.lists.spread((columns.features[:, None] * n_nodes + np.arange(n_nodes)).ravel())
    offers.add_categories(offer[cells.is_known], cells.code[cells.is_known], branch[cells.is_known])


def _branch_per_category(tally: Tally, cells: Cells, features: Ints, offers: Offers) -> Ints:
    lists, algorithm, shape = cells.lists, tally.problem.algorithm, (len(features), len(tally.nodes))
    sums, amount = cells.sums * cells.is_known, cells.amount * cells.is_known
    known_sums, merit = lists.sums(sums), algorithm.impurity.merit
    gain = lists.sums(merit(sums, amount)) - merit(known_sums, known_sums.sum(axis=0))
    offers.gain[features] = gain.reshape(shape) / tally.scale

    too_light = np.broadcast_to(tally.just_under(tally.problem.min_leaf), shape).ravel()
    offers.found[features] = lists.sums((amount > lists.spread(too_light)).astype(np.intp)).reshape(shape) >= 2
    if algorithm.skips_pure_columns:
        offers.refused[features] = is_pure(np.moveaxis(known_sums.reshape(-1, *shape) * tally.unit, 0, -1))

    disorder = ENTROPY.term(lists.sums(cells.amount)) - lists.sums(ENTROPY.term(cells.amount))
    offers.split_info[features] = disorder.reshape(shape) / tally.scale
    return lists.places()


def _two_groups(tally: Tally, cells: Cells, features: Ints, offers: Offers) -> Ints:
    lists, shape = cells.lists, (len(features), len(tally.nodes))
    gain, in_group = best_subsets(tally, cells)
    branch = (in_group != lists.spread(in_group[lists.starts])).astype(np.intp)  # the earliest category goes left
    offers.gain[features] = gain.reshape(shape)
    offers.found[features] = gain.reshape(shape) > BARRED / 2
    offers.missing[features] = np.where(cells.is_known[lists.lasts], BLEND, branch[lists.lasts]).reshape(shape)
    return branch
