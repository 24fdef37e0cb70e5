"""The launcher's arguments. Nothing here listens: `tests/room/` and `.ci/check-wheel` start the real app."""

import sys
from pathlib import Path

import pytest
from streamlit import config

from explorer.cli import serve
from explorer.cli.main import main
from explorer.lessons.served import SERVED


@pytest.fixture
def launch(monkeypatch):
    """Run a command with Streamlit replaced, and return the script and the flags that it would get."""
    launched = []
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(SERVED, "room", None)
    monkeypatch.setattr(SERVED, "language", None)
    monkeypatch.setattr(serve.runpy, "run_module", lambda *_, **__: launched.extend(sys.argv))
    monkeypatch.setattr(serve, "own_address", lambda _: "classroom-laptop")

    def launch(*arguments):
        assert main(arguments) == 0
        _, _, script, *flags = launched
        return Path(script), dict(flag.removeprefix("--").split("=") for flag in flags)

    return launch


def test_no_arguments_start_the_app_for_this_computer_only(launch, capsys):
    script, flags = launch()
    assert (flags["server.address"], flags["browser.gatherUsageStats"]) == ("127.0.0.1", "false")
    assert "[theme" in (script.parent / ".streamlit" / "config.toml").read_text()
    assert script.is_file()
    assert capsys.readouterr().err == ""


def test_a_room_listens_on_the_network_and_says_so(launch, capsys):
    _, flags = launch("serve", "--room", "--port", "9000")
    assert (flags["server.address"], flags["server.port"]) == ("0.0.0.0", "9000")
    assert "browser.serverAddress" in flags  # without it, Streamlit looks up the public address
    note = capsys.readouterr().err
    assert "Anyone on this network" in note
    assert "http://classroom-laptop:9000" in note


def test_streamlit_knows_every_flag(launch):
    assert set(launch("serve", "--room")[1]) <= set(config.get_config_options())


def test_the_own_address_is_that_of_the_route():
    assert serve.own_address(towards="127.0.0.1") == "127.0.0.1"


@pytest.mark.parametrize(("arguments", "language"), [((), None), (("--language", "zh"), "zh")])
def test_a_language_is_handed_to_the_app_only_if_one_is_named(arguments, language, launch):
    launch(*arguments)
    assert SERVED.language == language
