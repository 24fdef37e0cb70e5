"""Headers of several rows, as surveys export them."""

import json

import pytest

from explorer.data.formats.delimited_text import read_delimited
from explorer.data.locate_table import find_table
from explorer.data.options import ReadOptions
from tests.data.helpers import read, saved, workbook, written

ANSWERS = [
    [881 + 7 * n, ["good", "poor"][n % 2], ["good", "poor", "fair"][n % 3], ["yes", "no"][n // 5]] for n in range(10)
]
CODES = ["ResponseId", "Q1_1", "Q1_2", "Q2"]
QUESTIONS = ["Response ID", "How was it? - Price", "How was it? - Speed", "Would you return?"]
IDS = [json.dumps({"ImportId": code}) for code in CODES]
JOINED = ["ID", "How was it? Price", "How was it? Speed", "Would you return?"]
SUBS = ["", "Price", "Speed", "Response"]


@pytest.fixture(params=["text", "workbook"])
def as_file(request):
    return written if request.param == "text" else lambda rows: saved(workbook(data=rows))


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ([CODES, QUESTIONS], QUESTIONS),
        ([CODES, QUESTIONS, IDS], QUESTIONS),
        ([QUESTIONS, IDS], QUESTIONS),
        ([QUESTIONS, CODES], QUESTIONS),
        ([QUESTIONS, ["", "Response", "Response", "Response"]], QUESTIONS),
        ([["ID", "Cheap", "Quick", "Again"], ["", "Antwort", "Antwort", "Antwort"]], ["ID", "Cheap", "Quick", "Again"]),
        ([["ID", "How was it?", "", "Would you return?"], SUBS], JOINED),
        ([["Our survey"], [], ["ID", "How was it?", "", "Would you return?"], SUBS], JOINED),
        ([CODES, ["ID", "How was it?", "", "Would you return?"], SUBS], JOINED),
        (
            [["ID", "Rating", "", "Again"], ["", "Price", "Speed", ""]],
            ["ID", "Rating: Price", "Rating: Speed", "Again"],
        ),
        (
            [["ID", "Rating", "Rating", "Again"], ["ID", "Price", "Speed", "Again"]],
            ["ID", "Rating: Price", "Rating: Speed", "Again"],
        ),
        ([["Input", "Input", "Input", "Result"], ["id", "price", "speed", "again"]], ["id", "price", "speed", "again"]),
    ],
)
def test_the_questions_are_the_names_and_no_header_row_is_a_record(as_file, header, names):
    raw = as_file([*header, *ANSWERS])
    table = read(raw)
    assert (table.names, table.frame().to_numpy().tolist()) == (names, ANSWERS)
    assert table.notes
    assert read(raw, header_row=table.options.header_row).frame().equals(table.frame())


@pytest.mark.parametrize("merges", [["B1:C1"], ["A1:A2", "B1:C1", "D1:D2"]])
def test_a_workbooks_questions_may_be_merged_over_their_sub_questions(merges):
    book = workbook(data=[["ID", "How was it?", "", "Would you return?"], SUBS, *ANSWERS])
    for cells in merges:
        book["data"].merge_cells(cells)
    table = read(saved(book))
    assert (table.names, table.frame().to_numpy().tolist()) == (JOINED, ANSWERS)


def test_tick_boxes_are_named_by_question_and_choice(as_file):
    pets = ["Cat", "Dog", "Fish", "Bird", "Horse", "Newt", "Rat"]
    rows = [[100 + n, *(pet * (n % (j + 2) == 0) for j, pet in enumerate(pets)), "ny"[n % 2]] for n in range(20)]
    table = read(as_file([["ID", "Which pets?", *[""] * 6, "Happy?"], ["", *pets, "Response"], *rows]))
    assert (table.names, table.n_rows) == (["ID", *(f"Which pets? {pet}" for pet in pets), "Happy?"], 20)


def test_groups_tell_repeated_names_apart(as_file):
    rows = [[n, n + 1, n + 5, n + 9] for n in range(5)]
    table = read(as_file([["day", "", "night", ""], ["min", "max", "min", "max"], *rows]))
    assert (table.names, table.n_rows) == (["day: min", "day: max", "night: min", "night: max"], 5)


def test_a_row_of_descriptions_leaves_the_names_as_they_are():
    rows = [["age", "bmi"], ["Age in whole years", "Body mass index"], [30, 22.5], [41, 27], [52, 24]]
    assert read(written(rows)).frame().to_dict("list") == {"age": [30, 41, 52], "bmi": [22.5, 27, 24]}


def test_a_first_record_with_rare_words_is_kept():
    rows = [["land", "region", "tongue"], ["Fiji", "Oceania", "Fijian"]]
    rows += [[f"{a}{b}", *[("Europe", "German"), ("Asia", "Malay")][a < "C"]] for a in "ABCD" for b in "xyz"]
    assert read(written(rows)).n_rows == 13


@pytest.mark.parametrize(
    "rows",
    [
        [[word, word] for word in ["won't", "a b c d e?", "x", "y", "z"] * 3],
        [["Who is afraid of it?", "play", "US"], *([f"A tale of {c} town", "novel", "UK"] for c in "abcdefgh")],
    ],
)
def test_records_that_recur_or_read_like_questions_are_kept(rows):
    assert read(written([["name", "kind", "land"][: len(rows[0])], *rows])).n_rows == len(rows)


def test_a_header_of_two_rows_may_come_again_on_each_page():
    page = [["ID", "How was it?", "", "Would you return?"], SUBS, *ANSWERS]
    table = read(written(page * 2))
    assert (table.names, table.n_rows) == (JOINED, 20)


def test_columns_still_answer_to_their_codes():
    raw = written([CODES, QUESTIONS, IDS, *ANSWERS]).encode()
    grid, _, _ = read_delimited(raw, ReadOptions())
    assert find_table(grid, None).aliases == dict(zip(CODES, QUESTIONS, strict=True))
    chosen = read(raw, header_row=1)
    assert (chosen.names, chosen.n_rows) == (CODES, 10)


FEW = [["good", "yes", 31], ["poor", "no", 45], ["fair", "yes", 28]]
ASKED = ["How was it?", "Again?", "Your age"]


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize(
    "header",
    [
        [["Q1", "Q2", "Q3"], ASKED],
        [ASKED, ["Q1", "Q2", "Q3"]],
        [ASKED, ["Response", "Response", "Open-Ended Response"]],
    ],
)
def test_a_small_survey_has_its_whole_header_found(header, width):
    table = read(written([row[:width] for row in [*header, *FEW]]))
    assert (table.names, table.n_rows) == (ASKED[:width], 3)


@pytest.mark.parametrize(
    "head", [[["Cycle?", "Walk?"], ["maybe", "maybe"]], [["Q1", "Q2"], ["neither yes nor no", "not sure"]]]
)
def test_rare_first_answers_among_few_are_kept_with_a_warning(head):
    table = read(written([*head, ["yes", "no"], ["no", "no"], ["yes", "yes"], ["no", "yes"]]))
    assert (table.names, table.n_rows) == (head[0], 5)
    assert "is kept as data" in str(table.notes[0])
