import math
import re

import numpy as np
import pytest

from explorer.builder.growth.greedy import grow
from explorer.builder.settings import Settings
from explorer.text.conditions import condition_text, conditions_text, value_text
from explorer.text.nodes import class_count_text
from explorer.text.numbers import count, percent, rounded
from explorer.tree.address import address, node_at, shared_address
from explorer.tree.condition import Condition, path_conditions, walk_conditions
from explorer.tree.dataset import UNSEEN, Column, Dataset, Schema
from explorer.tree.routing import rows_at
from tests.builder.tables import KINDS, random_case, table

SCHEMA = Schema(
    (
        Column("age"),
        Column("island", "categorical", ("Dream", "Biscoe", "a or b", "missing")),
        Column("day", "date"),
        Column("moment", "date", has_time=True),
        Column("country", "categorical", ("Mexico", "Cuba", "Peru", "Chile", "India", "Japan", "Italy", "Spain")),
        Column("job", "categorical", ("cook", "nurse", "pilot", "clerk", "Unknown", "not working")),
    ),
    Column("y"),
)
NOON = 1_704_110_400  # on 1 January 2024


@pytest.mark.parametrize(
    ("condition", "text"),
    [
        (Condition(0, up_to=1.9 / 2 + 3.0 / 2), "age ≤ 2.45"),
        (Condition(0, above=0.1 + 0.2), "age > 0.3"),
        (Condition(0, above=30, up_to=45), "30 < age ≤ 45"),
        (Condition(0, above=47.12000355), "age > 47.12000355"),
        (Condition(0, above=30, takes_missing=True), "age > 30"),
        (Condition(0, above=30, up_to=45, takes_missing=True, saw_missing=True), "30 < age ≤ 45 or missing"),
        (Condition(0, up_to=math.inf), "age is known"),
        (Condition(0, above=math.inf, takes_missing=True, saw_missing=True), "age is missing"),
        (Condition(1, categories=(0, 1)), "island is Dream or Biscoe"),
        (Condition(1, categories=(0, 2, 3)), "island is Dream, “a or b” or “missing”"),
        (Condition(1, takes_missing=True, saw_missing=True), "island is missing"),
        (Condition(2, up_to=NOON), "day ≤ 2024-01-01"),
        (Condition(3, above=NOON + 0.5), "moment > 2024-01-01 12:00:00"),
        (Condition(1, categories=(3,)), "island is “missing”"),
        (Condition(5, categories=(4,)), "job is “Unknown”"),
        (Condition(5, categories=(4,), takes_missing=True, saw_missing=True), "job is “Unknown” or missing"),
        (Condition(5, categories=(5, 0)), "job is “not working” or cook"),
        (Condition(4, categories=(2, 3, 4, 5), refused={0, 1}, takes_missing=True), "country is not Mexico or Cuba"),
        (Condition(4, categories=(2, 3), refused={0}, takes_missing=True), "country is Peru or Chile"),
        (Condition(4, categories=(1, 2, 3, 4, 5, 6, 7)), "country is any known category but Mexico"),
        (Condition(4, categories=tuple(range(8))), "country is any known category"),
        (Condition(4, categories=(2, 3, 4, 5)), "country is Peru, Chile, India or Japan"),
        (Condition(5, categories=(0, 1, 2, 3, 4)), "job is cook, nurse, pilot, clerk or “Unknown”"),  # hardly longer
    ],
)
def test_a_condition_is_spelt_in_the_files_own_words(condition, text):
    assert condition_text(condition, SCHEMA) == text


def test_an_empty_field_and_a_category_named_like_one_are_worded_apart():
    island, job = SCHEMA.features[1], SCHEMA.features[5]
    assert [value_text(island, value) for value in (math.nan, 3, 0)] == ["missing", "“missing”", "Dream"]
    assert value_text(job, 4) == "“Unknown”"


def test_only_a_condition_with_an_or_is_bracketed():
    rest = {"categories": (2, 3, 4, 5), "takes_missing": True}
    texts = [conditions_text([Condition(0, up_to=3), Condition(4, refused=no, **rest)], SCHEMA) for no in ({0}, {0, 1})]
    assert texts == ["age ≤ 3 and country is not Mexico", "age ≤ 3 and (country is not Mexico or Cuba)"]


def test_a_label_never_runs_into_its_count():
    texts = [class_count_text(9, label) for label in ("yes", "是", "0", "-1", "2nd", ">50K")]
    assert texts == ["9 yes", "9 是", "9 of class 0", "9 of class -1", "9 of class 2nd", "9 of class >50K"]


def test_figures_are_short_but_not_misleading():
    assert [percent(share) for share in (0, 0.0001, 0.5, 0.9996, 1)] == ["0%", "0.1%", "50%", "99.9%", "100%"]
    assert [count(rows) for rows in (0, 100, 1234, 2.3333)] == ["0", "100", "1,234", "2.33"]
    assert [rounded(x) for x in (152.1334, 123456.7, 2e-11)] == ["152.1", "123457", "2e-11"]
    assert rounded(5_000_000_000_002.25, deviation=1) == "5000000000002.25"


def admits(condition, column, value):
    if math.isnan(value):
        return condition.takes_missing
    if column.is_categorical:
        return value in condition.categories or (condition.takes_missing and value not in condition.refused)
    return (condition.above is None or value > condition.above) and (
        condition.up_to is None or value <= condition.up_to
    )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(6))
def test_merged_conditions_hold_for_exactly_the_rows_that_arrive_whole(kind, seed):
    data, settings = random_case(kind, seed)
    tree, features = grow(data, settings), data.schema.features
    mixed = np.random.default_rng(seed).permuted(data.X, axis=0)
    for node, conditions in walk_conditions(tree):
        arrived = rows_at(tree, mixed, node)
        holds = [all(admits(c, features[c.feature], row[c.feature]) for c in conditions) for row in mixed]
        assert np.flatnonzero(holds).tolist() == arrived.index[arrived.share == 1].tolist()
        assert conditions == path_conditions(tree, node)


def test_a_negation_read_literally_holds_for_exactly_the_values_that_arrive():
    random, negations = np.random.default_rng(0), set()
    column = Column("c", "categorical", tuple(f"value{code:02}" for code in range(12)))
    schema = Schema((column,), Column("y", "categorical", ("a", "b")))
    values = np.array([*range(12), UNSEEN, math.nan])
    for gaps in (0, 0.1) * 30:
        codes = random.choice(12, 300, p=random.dirichlet(np.full(12, 0.7)))
        y = (random.random(300) < random.random(12)[codes] ** 3).astype(np.intp)
        X = np.where(random.random(300) < gaps, math.nan, codes)[:, None]
        tree = grow(Dataset(schema, X, y), Settings())
        for node, conditions in walk_conditions(tree):
            text = conditions_text(conditions, schema)
            if negation := re.search("not|category but", text):
                holds = [code for code, name in enumerate(column.categories) if name not in text]
                holds += [12, 13] if negation[0] == "not" else []
                assert rows_at(tree, values[:, None], node).index.tolist() == holds
                negations.add(negation[0])
    assert negations == {"not", "category but"}


def test_an_address_is_kept_for_as_long_as_two_trees_agree():
    data = table("abcd", x=[1, 2, 3, 4])
    full, shallow = grow(data, Settings("cart-entropy")), grow(data, Settings("cart-entropy", max_depth=1))
    other = grow(table("abbb", x=[1, 2, 3, 4]), Settings())
    assert address(full, node_at(full, (1, 0))) == (1, 0)
    assert [shared_address(full, tree, (1, 0)) for tree in (full, shallow, other)] == [(1, 0), (1,), ()]
