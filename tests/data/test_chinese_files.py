"""Tables as Chinese keyboards and spreadsheets write them."""

import pytest

from explorer.data.left_out_reasons import LeftOutReason
from explorer.data.numbers import typed_number
from explorer.data.table import read_bytes
from explorer.errors import InputError
from explorer.text.language import in_language
from tests.data.helpers import column_of, read, table_of, values_of, worded

LINES = ["天气,温度,出游", "晴,28,是", "雨,17.5,否", "阴,21,是", "晴,33,否", "雨,12,否"]
CLEAN = "\n".join(LINES)


def is_as_clean(table):
    return table.frame().equals(read(CLEAN).frame())


@pytest.mark.parametrize("encoding", ["gbk", "gb18030", "utf-8-sig"])
def test_excels_encodings_are_read(encoding):
    assert is_as_clean(read(CLEAN.replace("\n", "\r\n").encode(encoding)))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", "，"),
        CLEAN.replace(",", "， "),
        CLEAN.replace(",", "；"),
        CLEAN.replace(",", "\u3000"),
        CLEAN.replace(",", "，", 2),
        CLEAN.replace("雨,17.5", "雨，17.5"),
        "表 1 出游记录\n" + CLEAN.replace(",", "，"),
    ],
)
def test_full_width_separators_part_cells_with_a_note(text):
    assert is_as_clean(table := read(text))
    assert "Full-width separators" in worded(table.warnings)[0]


def test_a_full_width_separator_can_be_chosen_or_refused():
    text = CLEAN.replace(",", "，")
    assert is_as_clean(read("出游记录，三月\n" + text, separator="，"))
    assert read(text, separator=",").names == ["天气，温度，出游"]


@pytest.mark.parametrize("separator", [",", "\t", " "])
@pytest.mark.parametrize("name", ["评价", "评价，原文"])
def test_a_comma_in_a_sentence_parts_nothing(separator, name):
    rows = [["年龄", name, "类"], *([str(20 + n * n), "很好，再来", "甲乙"[n % 2]] for n in range(6))]
    table = read("\n".join(map(separator.join, rows)))
    assert (table.names, table.frame()[name][0]) == (rows[0], "很好，再来")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["12％", "3.5％"], [12, 3.5]),
        (["3．5", "－4", "1，234.5"], [3.5, -4, 1234.5]),
        (["25岁", "３１岁", "47 岁"], [25, 31, 47]),
        (["70公斤", "65.5公斤"], [70, 65.5]),
        (["1.1万", "8000", "2亿", "3万元"], [11_000, 8000, 200_000_000, 30_000]),
        (["1.5 万", "2 万", "8000"], [15_000, 20_000, 8000]),
        (["＜0.5", "1", "2", "＞9"], [0.49, 1, 2, 9.1]),
        (["8：30", "下午2:15", "上午12:00", "9时45分"], [8.5, 14.25, 0, 9.75]),
        (["1", "？", "－", "——", "2"], [1, None, None, None, 2]),
        (["有", "？", "无", "缺失"], ["有", "？", "无", "缺失"]),  # saved trees may have a branch for any of them
    ],
)
def test_cells_are_read_as_their_plain_spellings_are(cells, values):
    assert values_of(cells) == values


@pytest.mark.parametrize(
    "cells",
    [
        ["1班", "2班", "3班"],
        ["1号", "2号", "3号"],
        ["1月", "2月", "10月"],
        ["（1）", "（2）", "（3）"],
        ["1，2", "2，3", "1，3"],
        ["3万5", "2万8", "1万2"],
        ["1-3万", "3-5万", "5万以上"],
        ["3年", "6个月", "2年", "9个月"],
        ["上午", "下午"],
    ],
)
def test_names_with_digits_stay_as_typed(cells):
    assert values_of(cells) == cells


def test_a_word_for_missing_among_numbers_is_named():
    column = column_of([*map(str, range(10, 70, 3)), "缺失", "无"])
    assert worded(column.notes) == ("In 'value', 2 cells such as '缺失' are not numbers and count as missing.",)


def test_both_widths_of_the_yuan_sign_are_one_currency():
    assert column_of(["¥12", "￥30"]).notes == ()


def test_a_typed_number_may_be_in_ten_thousands():
    assert typed_number("3．5万") == 35_000


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024 年 3 月 5 日", "05T00:00:00"),
        ("2024年3月5号", "05T00:00:00"),
        ("２０２４／３／５", "05T00:00:00"),
        ("2024年3月5日星期二", "05T00:00:00"),
        ("2024 年 3 月", "01T00:00:00"),
        ("2024年3月5日14:30", "05T14:30:00"),
        ("2024年03月05日 14时30分07秒", "05T14:30:07"),
        ("2024/3/5 周二 下午2:30", "05T14:30:00"),
        ("2024/3/5 12:30:00 上午", "05T00:30:00"),
    ],
)
def test_a_date_is_read_in_its_chinese_spellings(cell, moment):
    assert values_of([cell]) == [f"2024-03-{moment}"]


@pytest.mark.parametrize("label", ["合计", "合 计", "合\u3000\u3000计", "合计：", "小计", "總計", "平均值"])
def test_a_last_row_is_known_by_its_label(label):
    assert is_as_clean(table := read(f"{CLEAN}\n{label},22,"))
    assert "Line 7" in worded(table.warnings)[0]


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("用户ID", [10007 + 13 * n * n for n in range(12)], LeftOutReason.IDENTIFIER),
        ("订单号", [10007 + 13 * n * n for n in range(12)], LeftOutReason.IDENTIFIER),
        ("月份", range(1, 13), None),
        ("年龄", range(1, 13), None),
    ],
)
def test_a_columns_name_tells_an_identifier_from_a_quantity(name, values, reason):
    table = table_of({name: [*map(str, values)], "组": "甲乙" * 6, "类": "是是否" * 4})
    assert table.columns[0].left_out is reason


def test_why_a_file_cannot_be_opened_is_said_in_the_readers_language(tmp_path):
    with in_language("zh"), pytest.raises(InputError, match="没有这个文件"):
        read_bytes(tmp_path / "absent.csv")


def test_a_long_file_with_full_width_commas_is_read_to_its_end():
    table = read("\n".join([LINES[0], *LINES[1:] * 2000]).replace(",", "，"))
    assert (table.n_rows, table.frame().iloc[-1].tolist()) == (10_000, ["雨", 12, "否"])
