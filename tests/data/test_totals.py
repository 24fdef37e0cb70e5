"""Rows at the end that sum up the others."""

import random

import pytest

from explorer.errors import InputError
from tests.data.helpers import read, saved, worded, workbook, written

HEADER = ["area", "rooms", "rent"]


def flats(n):
    rng = random.Random(n)
    return [[rng.choice(["west", "east", "north"]), rng.randint(1, 5), rng.randint(400, 1600)] for _ in range(n)]


def sums(rows):
    return [sum(row[position] for row in rows) for position in (1, 2)]


@pytest.mark.parametrize("label", ["Gesamtsumme", "Yhteensä", "المجموع", "Σ", "", "-"])
@pytest.mark.parametrize("n", [4, 40, 500])
@pytest.mark.parametrize("as_file", [written, lambda rows: saved(workbook(data=rows))])
def test_a_last_row_of_sums_is_a_total_whatever_its_label(label, n, as_file):
    rows = flats(n)
    table = read(as_file([HEADER, *rows, [label, *sums(rows)]]))
    assert table.frame().to_numpy().tolist() == rows
    (note,) = worded(table.notes)
    assert note.startswith(f"Line {n + 2} (")
    assert note.endswith("is skipped: it sums up the rows above it.")


@pytest.mark.parametrize("n", [10, 300])
@pytest.mark.parametrize(
    "spelled",
    [
        str,
        lambda amount: f"{amount:,}",
        lambda amount: f"{amount:,}".replace(",", "."),
        lambda amount: f"{amount / 7:,.2f} €".replace(",", " ").replace(".", ","),
        lambda amount: f"{amount / 3:.0f}",
        lambda amount: f"{amount} kg",
        lambda amount: f"({amount})",
    ],
)
def test_one_sum_is_enough_however_it_is_written_or_rounded(spelled, n):
    rows = [["Flat " + "".join(chr(97 + int(d)) for d in str(i)), row[2]] for i, row in enumerate(flats(n))]
    rows.append(["Razem", sum(rent for _, rent in rows)])
    assert read(written([["flat", "rent"], *([name, spelled(rent)] for name, rent in rows)], ";")).n_rows == n


@pytest.mark.parametrize("n", [12, 300])
def test_a_total_is_found_among_numbers_alone(n):
    rows = flats(n)
    assert read(written([HEADER[1:], *(row[1:] for row in rows), sums(rows)])).n_rows == n


ROWS = flats(30)
ROOMS, RENT = sums(ROWS)
SUM, MEAN = ["Yhteensä", ROOMS, RENT], ["Keskiarvo", round(ROOMS / 30, 2), round(RENT / 30, 1)]


@pytest.mark.parametrize(
    "footer",
    [
        [SUM, MEAN],
        [MEAN, SUM],
        [MEAN],
        [["Yhteensä", "", RENT]],
        [["Yhteensä", MEAN[1], RENT]],
        [[], SUM],
        [SUM, [], ["Lähde: oma laskelma"]],
        [SUM, ["Average", *MEAN[1:]]],
        [["Total", ROOMS, RENT], MEAN],
    ],
)
def test_means_and_remarks_may_come_with_a_total(footer):
    assert read(written([HEADER, *ROWS, *footer])).frame().to_numpy().tolist() == ROWS


@pytest.mark.parametrize("rooms", [lambda rows: "", lambda rows: sums(rows)[0]])
def test_subtotals_go_with_their_grand_total(rooms):
    rows, ordered = [HEADER], sorted(ROWS)
    for area in ("east", "north", "west"):
        group = [row for row in ordered if row[0] == area]
        rows += [*group, [f"{area} Ergebnis", rooms(group), sums(group)[1]]]
    table = read(written([*rows, ["Gesamtergebnis", rooms(ROWS), RENT]]))
    assert table.frame().to_numpy().tolist() == ordered
    assert "and 2 more are skipped as subtotals" in str(table.notes[0])


def test_subtotals_that_cannot_be_told_from_records_are_warned_of():
    rows = [*ROWS[:15], ["west", *sums(ROWS[:15])], *ROWS[15:], ["east", *sums(ROWS[15:])], SUM]
    assert "other rows seem to be subtotals" in str(read(written([HEADER, *rows])).notes[-1])


@pytest.mark.parametrize(
    "rows",
    [
        [["a", 1, 7], ["b", 2, 5], ["c", 3, 6]],
        [["a", 1, 0], ["b", 0, 0], ["a", 0, 0], ["b", 0, 0], ["c", 1, 0]],
        [[name, sign, -sign] for name, sign in zip("abcdefgh", [1, -1, 1, -1, 1, -1, 1, 1], strict=True)],
        [*ROWS, ["west", 4, 90_000]],
        [*ROWS, ["south", 3, 950]],
    ],
)
def test_a_record_that_adds_up_by_chance_is_kept(rows):
    table = read(written([HEADER, *rows]))
    assert (table.n_rows, table.notes) == (len(rows), ())


def test_records_just_above_a_total_stay_though_they_hold_minima_or_medians():
    rows = [[n % 3, n % 2, 1 + n % 4] for n in range(40)] + [[0, 0, 1]] * 3
    table = read(written([HEADER, *rows, [sum(column) for column in zip(*rows, strict=True)]]))
    assert table.frame().to_numpy().tolist() == rows


def test_a_totals_label_may_be_merged_over_several_columns():
    book = workbook(data=[HEADER, *ROWS, ["Montant global", "", RENT]])
    book["data"].merge_cells("A32:B32")
    assert read(saved(book)).frame().to_numpy().tolist() == ROWS


def test_a_new_word_in_a_tiny_table_is_no_label_of_a_total():
    assert read("kind,size\na,1\na,2\nb,3\n").n_rows == 3


def test_a_close_call_is_kept_with_a_warning():
    table = read("name,score\nAnn,1\nBo,2\nCy,3\nDi,6\n")
    assert table.n_rows == 4
    assert str(table.notes[0]).startswith("Line 5 is kept as data, though it holds the sum of a column.")


def test_the_rows_to_skip_at_the_end_can_be_chosen():
    text = written([HEADER, *ROWS, [], SUM, []])
    assert [read(text, skip_last=n).n_rows for n in (None, 0, 1, 3, 30)] == [30, 31, 30, 28, 1]
    assert read(text).options.skip_last == 1
    for n in (-1, 31):
        with pytest.raises(InputError, match="Give a number from 0 to 30"):
            read(text, skip_last=n)


def test_a_total_above_its_rows_is_warned_of():
    table = read("maa,asukkaat,ok\nKoko maa,100,\nA,10,y\nB,20,n\nC,30,y\nD,15,n\nE,25,y\n")
    assert table.n_rows == 6
    assert "Line 2 is kept as data, though it seems to sum up the rows below it" in str(table.notes[0])


@pytest.mark.parametrize("grand_total", ["", "Summa;21;\n"])
def test_each_groups_sum_is_skipped_with_or_without_a_grand_total(grand_total):
    table = read(f"g;n;y\nA;3;u\nA;4;v\nSumma A;7;\nB;5;u\nB;9;v\nSumma B;14;\n{grand_total}")
    assert table.frame()["n"].tolist() == [3, 4, 5, 9]
    assert "subtotal" in str(table.notes[0])
