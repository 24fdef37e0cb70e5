"""Which tests carry the marker `quick`, and the made-up language that several folders test in."""

from collections import Counter
from pathlib import Path

import pytest

from tests.text.made_up import LANGUAGE, write_catalogue

SLOW_FOLDERS = {"browser", "ui", "release"}
QUICK_CASES = 2  # of each parametrised test


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    seen = Counter()
    for item in items:
        seen[item.path, item.originalname] += 1
        is_slow = item.path.relative_to(Path(__file__).parent).parts[0] in SLOW_FOLDERS or item.get_closest_marker(
            "slow"
        )
        if not is_slow and seen[item.path, item.originalname] <= QUICK_CASES:
            item.add_marker("quick")


@pytest.fixture(scope="session")
def catalogues(tmp_path_factory):
    write_catalogue(folder := tmp_path_factory.mktemp("locale"))
    return folder


@pytest.fixture
def made_up(catalogues, monkeypatch):
    """The code of a made-up language, whose catalogue is installed."""
    monkeypatch.setattr("explorer.text.language.CATALOGUES", catalogues)
    return LANGUAGE
