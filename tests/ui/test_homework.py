"""A student's own figures in the Arithmetic panel, and homework in the Export tab."""

import re

import pytest

from explorer.errors import InputError
from explorer.explain.slips import Typed
from explorer.ui.tabs.explore.own_figures import read_figure
from tests.ui.screen import Screen

TENNIS = {"sample": "play_tennis", "criterion": "id3", "detail": "arithmetic"}


def panel(screen):
    return re.sub(r"<style>.*?</style>|<script>.*?</script>", "", screen.text, flags=re.DOTALL)


def press(screen, label):
    next(button for button in screen.app.button if button.label == label).click()
    return screen.run()


@pytest.mark.parametrize(
    ("text", "typed"),
    [("0,940", (0.94, 0.001)), (".25", (0.25, 0.01)), ("-0.5", (-0.5, 0.1)), ("12 / 25", (0.48, 0)), ("1", (1, 0))],
)
def test_a_figure_is_read_with_its_precision(text, typed):
    assert read_figure(text) == Typed(*typed)


def test_a_figure_may_be_typed_in_full_width():
    assert [read_figure(text) for text in ("０．９４", "0。94", "１２／２５")] == [Typed(0.94, 0.01)] * 2 + [
        Typed(0.48)
    ]


@pytest.mark.parametrize("text", ["x", "1/0", "1/", "1/2/3", "inf"])
def test_what_is_no_figure_is_refused(text):
    with pytest.raises(InputError):
        read_figure(text)


def test_the_sums_are_held_back_until_a_figure_is_right_or_they_are_asked_for():
    screen = Screen(**TENNIS).run()  # AppTest cannot rerun a fragment in which a slow first run showed the bar
    assert "0.247" in panel(screen)
    screen.set("try_first", True)
    assert not re.search(r"\d\.\d{3}", panel(screen))
    assert screen.app.selectbox(key="competitor").options == ["outlook", "temperature", "humidity", "windy"]
    screen.set("own_figure_5", "0.171")
    assert "natural logarithms" in panel(screen)
    assert "first goes wrong at “this node”" in panel(screen)
    assert not re.search(r"\d\.\d{3}", panel(screen))
    assert set(re.findall(r"\d\.\d{3}", panel(screen.set("own_figure_0", "0,94")))) == {"0.940"}
    assert "0.247" in panel(press(screen, "Show the sums"))

    screen.set("competitor", "windy")  # the node's own entropy is the same sum, and the gain is not
    assert [box.value for box in screen.app.text_input if box.key.startswith("own_")] == ["0,94", "", "", "", ""]
    assert "0.048" not in panel(screen)
    assert screen.set("competitor", "outlook").app.text_input(key="own_figure_5").value == "0.171"
    assert press(screen, "Clear my figures").app.text_input(key="own_figure_5").value == ""


def test_a_link_opens_on_hidden_sums():
    screen = Screen(**TENNIS, style="figures", **{"try": "1"})
    assert not re.search(r"\d\.\d{3}", panel(screen))
    assert screen.viewer["place"]["style"] == "plain"


def test_the_gini_index_ends_the_sum_unless_values_are_missing():
    link = {"criterion": "gini-index", "detail": "arithmetic"}
    assert panel(Screen(sample="play_tennis", **link)).endswith("<b>= 0.343</b></div></div>")
    subjects = re.findall(r'"subject">([^<]+) <', panel(Screen(sample="watermelon_missing", **link)))
    assert subjects[-3:] == ["weighted Gini", "Gini decrease", "Gini index"]
