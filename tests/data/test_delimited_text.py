"""Separators, quotes, comments and encodings of text files."""

import pytest

from explorer import fit_file
from explorer.data.formats import delimited_text
from explorer.errors import InputError
from explorer.pipeline.persistence.saved_tree import load
from explorer.pipeline.scoring import score
from tests.data.helpers import read, worded, written

HEADER = "soil,water,depth,grew\n"
BODY = "clay,120,2.5,yes\nloam,300,1.5,no\nclay,80,4,no\nloam,120,3,yes\nclay,300,2,yes\nloam,95,1,no\n"
CLEAN = read(HEADER + BODY).frame()


def cells(text, **options):
    return read(text, **options).cells().to_numpy().tolist()


@pytest.mark.parametrize(
    "text",
    [
        (HEADER + BODY).replace(",", " "),
        (HEADER + BODY).replace(",", " ").replace("\n", " \r\n"),
        (HEADER + BODY).replace(",", " ").replace(".", ","),
        "".join("".join(f"{cell:>8}" for cell in line.split(",")) + "\n" for line in (HEADER + BODY).split()),
        (HEADER + BODY).replace(",", "\t").replace("80\t", "80\t\t"),
        "Seed trial, spring of last year\n\n" + (HEADER + BODY).replace(",", "  "),
        "# " + (HEADER + BODY).replace(",", " "),
        "# by hand too\n" + (HEADER + BODY).replace(",", " "),
    ],
)
def test_columns_parted_by_spaces_are_found(text):
    table = read(text)
    assert table.frame().equals(CLEAN)
    assert table.options.separator == " "


def test_spaced_out_numbers_before_a_tab_are_columns():
    text = '18.0   8   307.0\t"ford torino"\n9.5    6   98.00\t"fiat  128, red"\n15.0   4   350.0\t"vw"\n'
    assert cells(text)[1] == ["9.5", "6", "98.00", "fiat  128, red"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Ann Roe\t5\nBo Doe\t6\nCy Poe\t7\n", ["Ann Roe", "5"]),
        ("full name\tage\tpet\nAnn Roe\t5\t\nBo Doe\t\t\nCy Poe\t7\t\n", ["Ann Roe", "5", ""]),
        ("2024-01-01 10:00,5\n2024-01-02 11:00,6\n2024-01-03 12:00,7\n", ["2024-01-01 10:00", "5"]),
        ("size, kind\n1, a\n2, b\n3, a\n", ["1", " a"]),
        ("Shop 1,20\nShop 2,30\nShop 3,40\n", ["Shop 1", "20"]),
        ("colour\ndark blue\nlight red\ndark red\n", ["dark blue"]),
    ],
)
def test_spaces_inside_cells_do_not_part_them(text, first):
    assert cells(text)[0] == first


def test_aligned_columns_may_hold_single_spaces():
    table = read(
        "city       people, m  big\nNew York   8.1        yes\nBern       0.1        no\nSan Jose   1.0        no\n"
    )
    assert (table.names, table.cells().iat[0, 0]) == (["city", "people, m", "big"], "New York")


def test_a_comment_above_rs_short_header_is_not_the_header():
    assert read('# made in R\n"a" "b"\n"x1" 1 "u"\n"x2" 2 "v"\n"x7" 3 "u"\n').names[1:] == ["a", "b"]


def test_rows_that_are_commented_out_are_skipped():
    assert read(HEADER + BODY + "#clay,1,2,no\n# loam,3,4,yes\n").frame().equals(CLEAN)


def test_wekas_single_quotes_and_escapes_are_taken_off():
    table = read("'leaf size',note,class\n'\\'(-inf-5.5]\\'','wet, \\\"soft\\\"',a\nbig,'5\\% it''s',b\n?,'a\\nb',a\n")
    assert table.names == ["leaf size", "note", "class"]
    assert table.cells().to_numpy().tolist() == [
        ["'(-inf-5.5]'", 'wet, "soft"', "a"],
        ["big", "5% it's", "b"],
        ["?", "a\nb", "a"],
    ]


def test_single_quotes_are_found_wherever_they_first_come():
    assert cells(HEADER + BODY * 4_000 + "'wet, red',1,2,no\n")[-1] == ["wet, red", "1", "2", "no"]


@pytest.mark.parametrize(
    "rows",
    [
        [["'90s", "1", "'80s"], ["'70s", "2", "x"]],
        [["'t Hooft", "1", "Jones'"], ["'s Gravesande", "2", "x"]],
        [["'Tis'", "1", "a, b"], ["O'Neil", "2", "x"]],
        [["5'", "1", "6'"], ["C:\\a, b\\", "2", "x"]],
    ],
)
def test_apostrophes_and_backslashes_that_quote_nothing_stay(rows):
    assert cells(written([["a", "b", "c"], *rows])) == rows


def test_rs_escaped_quotes_are_read():
    assert cells('"a" "b"\n"1" "say \\"hi\\" now" 5\n"2" "x" 6\n')[0] == ["1", 'say "hi" now', "5"]


@pytest.mark.parametrize(
    "comments",
    [
        "# by hand, bench 2, spring, 2024\n",
        "  # indented, with, more, commas, than, the table\n",
        "#by hand,bench,spring,north\n",
        '# 5" pots; a; b; c; d; e\n#\n\n# "unfinished\n',
        "% made with a spade, a rake, a hoe, and luck\n",
        "// one;two;three\n" * 500,
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_comments_above_the_header_are_skipped(comments, line_end):
    table = read((comments + HEADER + BODY).replace("\n", line_end))
    assert table.frame().equals(CLEAN)
    assert table.options.header_row == comments.count("\n") + 1
    assert "comment" in str(table.warnings[0])


def test_comments_among_the_rows_are_skipped_and_named():
    table = read(HEADER + BODY.replace("clay,80", "# after rain, hail, wind, snow\nclay,80") + "#a,b,c,d,e,f\n")
    assert table.frame().equals(CLEAN)
    assert worded(table.warnings) == ("Line 4 ('# after rain, hail, wind, snow') and 1 more are skipped as comments.",)


@pytest.mark.parametrize(
    "rows",
    [
        [["#", "name", "type"], ["1", "Ivy", "grass"], ["2", "Ember", "fire"]],
        [["# of pets", "town"], ["1", "Bern"], ["2", "Oslo"]],
        [["% fat", "kind"], ["1", "milk"], ["30", "cream"]],
        [["colour", "n"], ["#FF0000", "1"], ["red", "2"], ["#N/A", "3"], ["#00FF00", "4"]],
        [["tag", "liked"], ["#sun", "yes"], ["#rain", "no"], ["#fog", "no"]],
        [["note", "n"], ["a\n# heading\nb", "1"], ["c", "2"], ["d", "3"]],
    ],
)
def test_a_row_that_starts_with_a_comment_mark_is_kept(rows):
    table = read(written(rows))
    assert [table.names, *table.cells().to_numpy().tolist()] == rows


@pytest.mark.parametrize(
    "rows",
    [
        '"sand,1,2,no\n',
        'sand,1,2,"no\n',
        '"sand,1,2,no\n"silt",1,2,no\n',
        'sand,1,2,"no\n"silt",1,2,"no"\n',
        '"sand,1,2,no\n"silt, wet",1,2,no\n',
        '"sand,1,2,no\n"",1,2,"no"\n',
        '"sand,1,2,"no"\n',
        '"sand,1,2,no\n' + BODY + '"sand,1,2,no\n',
    ],
)
def test_a_lost_closing_quote_is_refused_by_its_line(rows):
    with pytest.raises(InputError, match="Line 8 opens a quote"):
        read(HEADER + BODY + rows + BODY)


@pytest.mark.parametrize("rows", ['",1,2,no\n",1,2,no\n', '"sand,1,2,no\n' + BODY + 'sand",1,2,no\n'])
def test_rows_swallowed_by_two_stray_quotes_are_warned_of(rows):
    assert "Line 8 has a quoted cell that seems to hold other rows" in str(
        read(HEADER + BODY + rows + BODY).warnings[0]
    )


@pytest.mark.parametrize("last", ['sand,1,2,"no', 'sand,1,2,"no\n', '"sand,1,2,no'])
def test_a_quote_left_open_on_the_last_line_is_refused(last):
    with pytest.raises(InputError, match="Line 8 opens a quote"):
        read(HEADER + BODY + last)


def test_quotes_inside_a_cell_are_not_lost_ones():
    table = read(HEADER + '5" pot,1,2,no\n"Big" pot,1,2,no\n"a, b, c, d\ne",1,2,no\n' + BODY)
    assert table.cells().iloc[:3, 0].tolist() == ['5" pot', "Big pot", "a, b, c, d\ne"]
    assert table.notes == ()


@pytest.mark.parametrize("block", range(64, 80))
def test_a_line_break_in_a_cell_is_the_same_at_a_blocks_edge(monkeypatch, block):
    monkeypatch.setattr(delimited_text, "BLOCK_BYTES", block)
    assert cells("note,n\r\n" + '"a\r\nb",12\r\n' * 200) == [["a\r\nb", "12"]] * 200


@pytest.mark.parametrize("separator", ["\t", ";", ","])
@pytest.mark.parametrize("question", ["On the whole, this year, how was part {}?", "Part {}:\nhow, and why?"])
def test_a_header_of_many_kilobytes_is_read(separator, question):
    names = [question.format(n) + " Be frank." * 20 for n in range(300)]
    table = read(written([names, *([row % 5] * 300 for row in range(6))], separator))
    assert (table.names, table.n_rows) == ([" ".join(name.split()) for name in names], 6)


def test_an_assumed_encoding_is_named_with_an_accented_cell():
    text = "dish;price\ntarte;4\ncrème brûlée;5\npâté à l'ancienne;6\n"
    assert worded(read(text.encode("cp1252")).warnings) == (
        "The file is not Unicode, so its encoding is assumed to be Western 1252, in which line 3 has 'crème brûlée'. "
        "If that is wrong, choose another encoding.",
    )
    assert read(text.encode("cp1252"), encoding="cp1252").warnings == ()
    assert read(text).warnings == read(text.encode("utf-16")).warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        "Full name\nAnn Roe\nBo Doe\nCy Poe\n",
        "start time\n2024-01-01 10:00\n2024-01-02 11:00\n",
        "body weight\n70 kg\n80 kg\n65 kg\n",
    ],
)
def test_one_column_of_two_words_stays_whole(text):
    assert read(text).names == text.splitlines()[:1]


def test_two_words_that_may_be_one_column_are_warned_of_and_scored_whole(tmp_path):
    text = "eye colour\ndark blue\nlight brown\ndark brown\n"
    assert "two columns" in str(read(text).notes[0])
    (path := tmp_path / "eyes.csv").write_text("eye colour,kin\n" + "dark blue,a\nlight brown,b\ndark brown,b\n" * 4)
    model = load(fit_file(path).export("json").encode())
    assert score(model, text.encode()).frame["prediction"].tolist() == ["a", "b", "b"]


@pytest.mark.parametrize("line", ["'very big,a,'no way'", "very big',a,yes", "small,a,'no way"])
def test_a_lost_single_quote_is_warned_of(line):
    sound = "'leaf size',kind,class\n'very big',a,'no way'\n'it\\'s \\'',b,yes\n"
    assert not read(sound).notes
    table = read(f"{sound}{line}\n")
    assert table.names[0] == "leaf size"
    assert "Line 4 has a quote (') without its pair" in str(table.notes[0])


def test_a_comment_that_may_be_a_row_says_how_to_keep_it():
    text = "rank,team,won\n1,A,y\n2,B,n\n#3,C,y\n4,D,n\n5,E,y\n"
    assert "If line 4 is data, put quotes around its first cell" in str(read(text).notes[0])
    assert read(text.replace("#3", '"#3"')).n_rows == 5
