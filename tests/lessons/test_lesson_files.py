"""Reading a teacher's lesson file: what it may hold, and what is said when it is damaged."""

import gettext
import re
import tomllib
from pathlib import Path

import pytest

from explorer.builder.specification import Pruning
from explorer.errors import InputError
from explorer.lessons.cues import cues_of
from explorer.lessons.lesson import SHOWABLE, built_in, read_lesson
from explorer.lessons.placeholders import COLUMN_FIGURES, FIGURES
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.source_file import Source
from explorer.text import messages
from explorer.text.screens import ExplorePanel, LearnPanel, Tab, View

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")


def lesson(step="", text="Look.", head='sample = "loan"'):
    return f'title = "T"\n{head}\n[[step]]\ntitle = "S"\ntext = \'{text}\'\n{step}\n'.encode()


def cue(*arguments, table=None, **options):
    return cues_of(read_lesson(lesson(*arguments, **options)), table)[0]


def test_a_steps_settings_are_laid_over_the_lessons():
    head = 'sample = "loan"\nsettings = { criterion = "id3", max_depth = 5 }'
    settings = cue("settings = { max_depth = 1 }", head=head).recipe.settings
    assert (settings.criterion, settings.max_depth) == ("id3", 1)


def test_a_node_is_named_by_branches_counted_from_one():
    found = cue("node = [1]", "{node}: {distribution}")
    assert (found.selected, found.split) == ((0,), 2)
    assert found.passage.html == "<span><b>owns_house is no</b>: <b>6 no and 3 yes</b></span>"


@pytest.mark.parametrize(
    ("fields", "show", "view"),
    [
        ("", Tab.EXPLORE, View.DIAGRAM),
        ('show = "data"\nview = "treemap"', Tab.DATA, View.TREEMAP),
        ('show = "by-hand"', LearnPanel.BY_HAND, View.DIAGRAM),
        ('show = "Grow it by hand"', LearnPanel.BY_HAND, View.DIAGRAM),
        ('show = "Why this split?"\nview = "Rules"', ExplorePanel.COMPETITORS, View.RULES),
    ],
)
def test_a_screen_is_named_by_its_id_or_by_its_released_label(fields, show, view):
    (step,) = read_lesson(lesson(fields)).steps
    assert step.show is show
    assert step.view is view


def test_the_built_in_lessons_use_no_alias():
    for found in built_in().values():
        for written, step in zip(tomllib.loads(found.raw.decode())["step"], found.steps, strict=True):
            assert (written.get("show", step.show), written.get("view", step.view)) == (step.show, step.view)
            assert not re.search(r"\{(mix|spread)\b", step.text)


def test_the_released_names_of_figures_give_the_same_figures():
    head = 'sample = "diabetes_progression"\nsettings = { max_depth = 1 }'
    texts = {
        cue(text=text, head=head).passage.html for text in ("{mix} {spread}", "{distribution} {standard_deviation}")
    }
    assert texts == {"<span><b>mean 152.1</b> <b>77.01</b></span>"}


def test_a_cues_figures_are_worded_when_shown_and_its_prose_never(monkeypatch):
    class Capitals(gettext.NullTranslations):
        def gettext(self, message):
            return message.replace(" is ", " IS ").replace(" and ", " AND ")

    found = cue("node = [1]", "{node} and {distribution}")
    assert found.passage.html == "<span><b>owns_house is no</b> and <b>6 no and 3 yes</b></span>"
    monkeypatch.setattr(messages, "translations", Capitals)
    assert found.passage.html == "<span><b>owns_house IS no</b> and <b>6 no AND 3 yes</b></span>"


def test_a_typed_alpha_is_kept_as_typed():
    assert cue("settings = { alpha = 1.25 }").recipe.pruning.alpha == 1.25


def test_a_file_saved_with_a_byte_order_mark_is_read():
    assert read_lesson(b"\xef\xbb\xbf" + lesson()).title == "T"


def test_without_a_sample_a_lesson_runs_on_the_open_table_and_its_names_stay_text():
    source = Source("mine.csv", b"<i>x</i>,y\n{rows},a\n{rows},a\nq,b\nq,b\n")
    found = cue("node = [1]", "<img src=x> {node}", head="", table=(source, Recipe()))
    assert found.passage.html == "<span>&lt;img src=x&gt; <b>&lt;i&gt;x&lt;/i&gt; is {rows}</b></span>"


def test_the_open_tables_own_pruning_does_not_override_a_steps_alpha():
    table = Source("mine.csv", b"x,y\np,a\np,a\nq,b\nq,b\n"), Recipe(pruning=Pruning("cv"))
    assert cue("settings = { alpha = 9 }", "{leaves}", head="", table=table).passage.html == "<span><b>1</b></span>"


@pytest.mark.parametrize("placeholder", ["rows.__class__", "__class__", "0", "rows[0]", "rows!r", "", "print(1)"])
def test_a_placeholder_is_only_ever_a_listed_figure(placeholder):
    with pytest.raises(InputError, match=r"In step 1: .* no such figure"):
        cue(text=f"{{{placeholder}}}")


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"", "lacks 'title'"),
        (b"\xff\xfe\x00", "not UTF-8"),
        (b'title = "T\n', "not valid TOML.*line 1"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"#" * 200_000, "too large"),
        (b'title = "T"', "no steps"),
        (b'title = "T"\nstep = [1]', "no steps"),
        (lesson() + b'[[step]]\ntitle = "S"\ntext = ""\n' * 30, "limit is 30"),
        (lesson() + b'[[step]]\ntitle = "S"\n', "In step 2: .*lacks 'text'"),
        (lesson("colour = 1"), "no field 'colour'"),
        (lesson('show = "Nowhere"'), "'show' must be one of"),
        (lesson('show = "Learn"'), "'show' must be one of 'explore', "),
        (lesson('show = "lessons"'), "'show' must be one of"),
        (lesson("show = 3"), "'show' must be one of"),
        (lesson('view = "Pie"'), "'view' must be one of"),
        (lesson('against = "me"'), "'against' must be one of"),
        (lesson('sample = "../loan"'), "'sample' must be one of"),
        (lesson("leaves = 0"), "1 or more"),
        (lesson("leaves = 2024-01-01"), "whole number"),
        (lesson("node = [0]"), "no node at"),
        (lesson("node = [2, 1]"), "no node at"),
        (lesson("settings = 3"), "must be a table"),
        (lesson("settings = { depth = 3 }"), "no setting called 'depth'"),
        (lesson("settings = { categorical = 3 }"), "must be a list"),
        (lesson("settings = { criterion = [] }"), "must be text"),
        (lesson("settings = { alpha = -1 }"), "Alpha cannot be -1"),
        (lesson('settings = { target = "nothing" }'), "nothing"),
        (lesson('settings = { encoding = "nothing" }'), "nothing"),
        (lesson(head=""), "no table is open"),
        (lesson(text="{gain:nothing}"), "not a column in use"),
        (lesson(text="{rows:age}"), "not about a column"),
        (lesson(text="{rows@2}"), "no step 2"),
        (lesson(text="{held_out}"), "No rows are held out"),
        (lesson(text="{threshold:age}"), "no thresholds"),
        (lesson(text="{ratio}"), "no split information"),
        (lesson(text="{spread}"), "numeric target"),
        (lesson("node = [1]", "{gain:owns_house}"), "has no candidate split"),
        (lesson(text="{entropy}", head='sample = "diabetes_progression"'), "needs classes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_lesson_says_what_is_wrong(raw, message):
    with pytest.raises(InputError, match=message):
        cues_of(read_lesson(raw))


def test_the_manuals_example_runs():
    example = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert "<b>sex</b>" in cues_of(read_lesson(example.encode()))[1].passage.html


def test_the_manuals_question_runs():
    example = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert cues_of(read_lesson(example.encode()))[0].question.answer == "0.083"


def test_the_manual_lists_every_figure_and_screen():
    assert [name for name in (*FIGURES, *COLUMN_FIGURES, *SHOWABLE, *View) if f"`{name}`" not in MANUAL] == []
