"""Formulas in a lesson's text, and questions whose answers come from the tree."""

import pytest

from explorer.errors import InputError
from explorer.lessons.cues import cues_of
from explorer.lessons.lesson import read_lesson
from explorer.lessons.passage import Formula
from explorer.lessons.question import Mark
from explorer.pipeline.recipe import Recipe
from explorer.pipeline.source_file import Source

ZHOU = """sample = "watermelon"
settings = { criterion = "id3", validation_rows = [4, 5, 8, 9, 11, 12, 13], prefer = ["脐部"] }"""
LOAN = 'sample = "loan"\nsettings = { criterion = "id3" }'


def cue(text="Look.", step="", head=LOAN, formulas=True, table=None):
    top = f'title = "T"\n{"formulas = true" if formulas else ""}\n{head}'
    return cues_of(read_lesson(f"{top}\n[[step]]\ntitle = 'S'\ntext = '''{text}'''\n{step}".encode()), table)[0]


def question(answer, more="", step="", **options):
    return cue(step=f'{step}\n[step.question]\ntext = "?"\nanswer = "{answer}"\n{more}', **options).question


def formulas(found):
    return [piece.tex for piece in found.passage.pieces if isinstance(piece, Formula)]


def test_without_the_switch_dollars_and_backslashes_read_as_typed():
    text = r"From $5 to $9, or \$3 \(net\), for ${rows}$."
    assert cue(text, formulas=False).passage.html == r"<span>From $5 to $9, or \$3 \(net\), for $<b>15</b>$.</span>"


def test_in_a_formula_braces_are_groups_and_a_figure_is_a_command():
    found = cue(r"\$5: $\frac{rows}{\fig{rows}}$ of {rows}, and $9\$ =" + "\n" + r"5% \\ \{$")
    assert formulas(found) == [r"\frac{rows}{\textbf{15}}", r'9{\char"24} = 5{\char"25} \\ \{']
    assert str(found.passage).startswith(r"$5: \frac{rows}{\textbf{15}} of 15, and")


def test_a_columns_name_opens_no_formula_and_gives_no_command():
    table = Source("mine.csv", b"$\\x_%$,y\np,a\np,a\nq,b\nq,b\n"), Recipe()
    found = cue(r"{gain:$\x_%$} for {column}, $\fig{column}$", head="", table=table)
    assert formulas(found) == [r'\textbf{{\char"24}{\char"5C}x{\char"5F}{\char"25}{\char"24}}']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("It costs $5.", "between one"),
        ("$$x$$", "between one"),
        (r"$\frac{1}{2$", "do not pair up"),
        ("$}{$", "do not pair up"),
        (r"$\fig{nothing}$", "no such figure"),
    ],
)
def test_a_damaged_formula_is_reported_with_its_step(text, message):
    with pytest.raises(InputError, match=f"In step 1: .*{message}"):
        cue(text)


def test_a_command_that_toml_took_for_an_escape_is_noticed():
    with pytest.raises(InputError, match="lost a backslash"):
        question("{rows}", r'hint = "$\frac12 \times 3$"')


@pytest.mark.parametrize(
    ("answer", "more", "marks"),
    [
        ("{gain:色泽}", "", {"0.275": "RIGHT", "0,276": "RIGHT", ".28": "RIGHT", "0.269": "TOO_LOW"}),
        ("{gain:色泽}", "tolerance = 0.002", {"0.273": "RIGHT", "0.277": "RIGHT", "0.28": "TOO_HIGH"}),
        ("{held_out}", "", dict.fromkeys(["42.9", "43 %", "0.429", "3/7", " 3 / 7 "], "RIGHT")),
        ("{held_out}", "", {"0.429%": "TOO_LOW", "4/7": "TOO_HIGH", "0.5": "TOO_HIGH", "-42.9": "TOO_LOW"}),
        ("{rows}", "", {"10": "RIGHT", "10.0": "RIGHT", "10.05": "TOO_HIGH", "9": "TOO_LOW"}),
    ],
)
def test_a_number_is_marked_within_its_tolerance(answer, more, marks):
    found = question(answer, more, head=ZHOU)
    assert {reply: found.mark_number(reply).name for reply in marks} == marks


def test_thousands_may_be_typed_as_they_are_shown():
    found = question("{rows}", head='sample = "titanic"')
    assert {found.mark_number(reply) for reply in ("2,201", "2201")} == {Mark.RIGHT}


@pytest.mark.parametrize("reply", ["many", "1/0", "1/2/3", "/", "nan", "inf"])
def test_what_is_no_number_is_not_marked(reply):
    with pytest.raises(InputError):
        question("{gain}").mark_number(reply)


def test_a_name_is_chosen_among_all_that_it_could_be_even_if_it_looks_like_a_number():
    found = question("{column}")
    assert [str(choice) for choice in found.choices if found.mark_choice(str(choice)) is Mark.RIGHT] == ["owns_house"]
    assert len(found.choices) == 4
    table = Source("mine.csv", b"x,y\np,0\np,0\nq,1\n"), Recipe()
    assert list(map(str, question("{prediction}", head="", table=table).choices)) == ["0", "1"]


def test_the_authors_choices_hold_figures_and_none_comes_twice():
    found = question("{gain}", 'choices = ["{gain:age}", "{gain}", "{gain:owns_house}", "0"]')
    assert list(map(str, found.choices)) == ["0.083", "0.420", "0"]


@pytest.mark.parametrize(
    ("answer", "more", "step", "message"),
    [
        ("0.42", "", "", "must be one figure"),
        ("{gain}", 'choices = ["1", "2"]', "", "0.420, is not among"),
        ("{distribution}", "", "", "is not a number"),
        ("{gain}", "tolerance = -1", "", "0 or more"),
        ("{gain}", "right = 1", "", "no field 'right'"),
        ("{verdict}", "", "", "needs pruning by held-out rows"),
        ("{after}", "", 'settings = { prune = "pre", holdout = 0.3 }', "Give the step a 'decision' from 1"),
        ("{gain}", "", 'column = "height"', "not a column in use"),
        ("{gain}", "", "decision = -1", "0 or more"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(answer, more, step, message):
    with pytest.raises(InputError, match=f"In step 1: .*{message}"):
        question(answer, more, step)


def test_a_renamed_column_is_named_by_the_files_word_and_shown_by_its_own():
    found = cue("{column:age} {gain:age}", 'column = "age"\nsettings = { rename = [["age", "Age group"]] }')
    assert (str(found.passage), found.column) == ("Age group 0.083", "Age group")


def test_in_regression_a_decisions_score_is_the_held_out_rmse():
    head = 'sample = "ten_points"\nsettings = { validation_rows = [2, 9], prune = "pre", max_depth = 1 }'
    before, guessing, after, held_out = str(
        cue("{before} {guessing} {after} {held_out}", "decision = 1", head).passage
    ).split()
    assert (before, after) == (guessing, held_out)


def test_an_empty_branch_has_figures_but_no_split():
    step = "settings = { empty_branches = true }\nnode = [2, 3]"
    assert str(cue("{rows} {share}", step, ZHOU).passage) == "0 0.000"
    with pytest.raises(InputError, match="no split to work out"):
        cue("{gain}", step, ZHOU)


@pytest.mark.parametrize("reply", ["３／７", "42。9％", "０．４２９"])
def test_a_reply_may_be_typed_in_full_width_signs(reply):
    assert question("{held_out}", head=ZHOU).mark_number(reply) is Mark.RIGHT
