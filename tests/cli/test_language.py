"""`--language` changes what a person reads, and nothing that a program does."""

import json
import re
from unicodedata import east_asian_width

import pytest

from explorer.__main__ import main
from explorer.cli.arguments import without_language
from explorer.data.samples import SAMPLES

WATERMELON = ["fit", str(SAMPLES["watermelon"].path), "--criterion", "id3"]


@pytest.mark.parametrize(
    "arguments",
    [
        [*WATERMELON, "--format", "rules", "--language", "zh"],
        ["--language=zh-CN", *WATERMELON, "--format", "rules"],
        [*WATERMELON, "--language", "ZH", "--format", "rules"],
    ],
)
def test_rules_and_warnings_are_in_chinese_wherever_the_flag_stands(arguments, capsys):
    assert main(arguments) == 0
    written, said = capsys.readouterr()
    assert written.startswith("如果 纹理 = 清晰 且 根蒂 = 蜷缩，则 好瓜 = 是")
    assert said.startswith("警告：")
    assert not re.search("[A-Za-z]", written + said)


def test_the_language_ends_with_the_command(capsys):
    main([*WATERMELON, "--language", "zh"])
    capsys.readouterr()
    main([*WATERMELON, "--format", "rules"])
    assert "纹理 is 清晰 and 根蒂 is 蜷缩" in capsys.readouterr().out


def test_a_summary_differs_only_in_its_warnings(capsys):
    def summary(language):
        main([*WATERMELON, "--format", "summary", "--language", language])
        return json.loads(capsys.readouterr().out)

    english, chinese = summary("en"), summary("zh")
    assert english.pop("warnings") != chinese.pop("warnings")
    assert (list(english.pop("ignored")), english) == (list(chinese.pop("ignored")), chinese)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fit"], "缺少必需的参数：DATA"),
        ([*WATERMELON, "--depth"], "无法识别的参数：--depth"),
        ([*WATERMELON, "--max-depth", "深"], "参数 --max-depth：'深' 不是有效的 int 值"),
        ([*WATERMELON, "--prune", "剪"], "没有 '剪' 这个选项"),
        ([*WATERMELON, "--target"], "需要一个值"),
        ([*WATERMELON, "--rename", "纹理"], "需要 2 个值"),
    ],
)
def test_a_mistake_in_the_flags_is_told_in_chinese(arguments, cause, capsys):
    assert main(["--language", "zh", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_the_help_is_in_chinese_and_fits_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit):
        main(["fit", "--help", "--language", "zh"])
    lines = [line for line in capsys.readouterr().out.splitlines() if not line.isascii()]
    assert lines[0].startswith("用法：")
    assert any("显示本帮助并退出" in line for line in lines)
    assert max(sum(1 + (east_asian_width(sign) in "WF") for sign in line) for line in lines) <= 80


def test_a_language_that_we_lack_is_refused_with_those_that_we_have(capsys):
    assert main([*WATERMELON, "--language", "de"]) == 2
    assert re.search(r"'de'.*\ben\b.*\bzh\b", capsys.readouterr().err)


def test_the_other_arguments_pass_untouched():
    others = ["fit", "--missing", "-99,9", "--missing=--", "--", "--language"]
    assert without_language(["--language", "zh", *others]) == ("zh", others)
