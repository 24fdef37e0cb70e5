"""Work that cannot fit in the server's memory is refused, and the advice works."""

import gzip
import io
import re

import numpy as np
import pandas as pd
import pytest

from explorer.text.screens import LearnPanel, PredictPanel, Tab
from explorer.ui import memory
from explorer.ui.memory_needs import exports as needs
from explorer.ui.tabs.export.tab import ExportState
from tests.ui.screen import Screen

MB = 1_000_000


def species(n_rows=2000, n_classes=200):
    numbers = np.random.default_rng(0).normal(size=(n_rows, 2)).round(3)
    kinds = (f"kind {'x' * (row % n_classes // 20)}{chr(97 + row % n_classes % 20)}" for row in range(n_rows))
    return "a,b,species\n" + "".join(f"{a},{b},{kind}\n" for (a, b), kind in zip(numbers, kinds, strict=True))


def number_after(words, text):
    return int(re.search(rf"{words} ([\d,]+)", text)[1].replace(",", ""))


@pytest.fixture
def room(monkeypatch):
    return lambda n_bytes: monkeypatch.setattr(memory, "ROOM", n_bytes)


@pytest.mark.parametrize(("words", "key"), [("leaf size to", "min_leaf"), ("depth to", "max_depth")])
def test_too_many_classes_are_refused_by_name_and_either_limit_mends_it(room, words, key):
    room(10 * MB)
    screen = Screen().upload("birds.csv", species())
    refusal = screen.said("error")
    assert "200 classes of 'species'" in refusal
    screen.set(key, number_after(words, refusal))
    assert (screen.said("error"), screen.state.looked_at.schema.target.name) == ("", "species")


def test_a_panel_whose_trees_do_not_fit_says_so_and_its_advice_works(room):
    room(6 * MB)
    screen = Screen().upload("birds.csv", species(600, 100))
    screen.state.open(LearnPanel.COMPARE)
    for button in screen.run().app.button:
        if button.label.startswith("Grow and"):
            button.click()
    screen.set("max_depth", number_after("depth to", screen.run().said("error")))
    for button in screen.app.button:
        if button.label.startswith("Grow and"):
            button.click()
    assert (screen.run().said("error"), "CART (entropy)" in screen.text) == ("", True)


def test_a_file_too_large_to_read_is_refused_and_the_advised_share_of_it_is_read(room):
    room(MB)
    header, *lines = species(8000, 2).splitlines()
    screen = Screen().upload("all.csv", "\n".join([header, *lines]))
    share = number_after("Keep", screen.said("error")) / 100
    screen.upload("some.csv", "\n".join([header, *lines[: int(share * len(lines))]]))
    assert (screen.said("error"), screen.state.last_good.name) == ("", "some.csv")


@pytest.mark.parametrize("pack", [gzip.compress, lambda text: pd.read_csv(io.BytesIO(text)).to_parquet()])
def test_a_small_packed_file_is_judged_by_its_cells(room, pack):
    room(10 * MB)
    packed = pack(b"a,b,y\n" + b"1,2,yes\n3,4,no\n" * 50_000)
    assert len(packed) < 10_000
    assert "of its rows or fewer" in Screen().upload("packed", packed).said("error")


def test_a_file_with_too_many_probabilities_is_scored_in_the_advised_parts(room):
    screen = Screen().upload("birds.csv", species(400, 100))
    room(6 * MB)
    screen.state.tabs.tab, screen.state.tabs.predict = Tab.PREDICT, PredictPanel.SCORE_FILE

    def score(n_rows):
        uploader = next(each for each in screen.run().app.file_uploader if each.key == "score_upload")
        uploader.set_value(("new.csv", species(n_rows).encode(), "text/csv"))
        return screen.run().said("error")

    refusal = score(5000)
    assert "'species'" in refusal
    assert score(number_after("up to", refusal)) == ""


def test_an_export_too_large_to_write_is_written_once_pruned_as_advised(monkeypatch):
    monkeypatch.setattr(needs, "EXPORTED_NODE", memory.ROOM // 100)
    screen = Screen(sample="german_credit", alpha="0", prune="none", tab="export")
    screen.state.of(ExportState).export_format = "rules"
    most = number_after("Prune it to", screen.run().said("error"))
    screen.state.tabs.tab = Tab.EXPLORE
    alpha = next(stop["alpha"] for stop in screen.run().viewer["pruning"]["stops"] if stop["leaves"] <= most)
    screen.state.job, screen.state.tabs.tab = screen.state.job.at_alpha(alpha), Tab.EXPORT
    assert (screen.run().said("error"), screen.app.code[0].value[:3]) == ("", "IF ")
