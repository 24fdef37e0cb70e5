import csv
import io
import json
import os
import stat
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from explorer.builder.algorithms import ALGORITHMS
from explorer.builder.pruning.methods import PRUNERS, Pruner
from explorer.cli.main import main
from explorer.data.samples import SAMPLES
from explorer.text.messages import Message

LOAN, PENGUINS, WATERMELON = (SAMPLES[key].path for key in ("loan", "penguins", "watermelon"))
PROGRAM = [sys.executable, "-m", "explorer"]
CHECKOUT = Path(__file__).parents[2]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("x,y\n1,=a\n2,=a\n3,-1\n4,-1\n")

    def run(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


def test_the_summary_describes_the_textbook_tree(run):
    status, out, err = run("fit", WATERMELON, "--criterion", "id3", "--format", "summary")
    facts = json.loads(out)
    assert status == 0
    assert (facts["rows"], facts["root_feature"], facts["leaves"], facts["depth"]) == (17, "纹理", 8, 4)
    assert (facts["target"], facts["classes"], facts["train_accuracy"]) == ("好瓜", ["是", "否"], 1)
    assert list(facts["ignored"]) == facts["columns"][:1]
    assert facts["pruning_path"][0] == {"alpha": 0, "leaves": 8}
    assert err.splitlines() == [f"warning: {warning}" for warning in facts["warnings"]] != []


def test_held_out_rows_are_scored_apart(run):
    facts = json.loads(run("fit", PENGUINS, "--target", "species", "--holdout", 0.25, "--format", "summary")[1])
    assert (facts["rows"], facts["holdout_rows"]) == (258, 86)
    assert 0.8 < facts["holdout_accuracy"] <= facts["train_accuracy"]


def test_predict_writes_labels_as_typed_unless_it_is_for_a_spreadsheet(run):
    assert run("fit", "t.csv", "--format", "json", "--output", "tree.json") == (0, "", "")
    rows = list(csv.reader(io.StringIO(run("predict", "tree.json", "t.csv")[1])))
    assert rows[0] == ["x", "y", "prediction", "probability: =a", "probability: -1"]
    assert rows[2:4] == [["2", "=a", "=a", "1.0", "0.0"], ["3", "-1", "-1", "0.0", "1.0"]]
    safe = run("predict", "tree.json", "t.csv", "--spreadsheet")[1]
    assert safe.splitlines()[2:4] == ["2,'=a,'=a,1.0,0.0", "3,-1,-1,0.0,1.0"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("grow t.csv", "invalid choice"),
        ("fit", "DATA"),
        ("fit absent.csv", "absent.csv"),
        ("fit .", "directory"),
        ("fit t.csv --tagret y", "--tagret"),
        ("fit t.csv --target z", "'z'"),
        ("fit t.csv --criterion c5", "c4.5"),
        ("fit t.csv --format pdf", "svg"),
        ("fit t.csv --format sql --dialect oracle", "postgresql"),
        ("fit t.csv --dialect mysql", "no dialects"),
        ("fit t.csv --skip-last -1", "-1"),
        ("fit t.csv --max-depth two", "--max-depth"),
        ("fit t.csv --max-depth -1", "depth"),
        ("fit t.csv --min-leaf 0", "leaf"),
        ("fit t.csv --min-leaf " + "9" * 400, "too large"),
        ("fit t.csv --min-gain nan", "gain"),
        ("fit t.csv --alpha -1", "Alpha"),
        ("fit t.csv --alpha inf", "Alpha"),
        ("fit t.csv --holdout 1", "share"),
        ("fit t.csv --seed -1", "seed"),
        ("fit t.csv --encoding klingon", "klingon"),
        ("fit t.csv --separator ab", "separator"),
        ("fit t.csv --decimal x", "decimal"),
        ("fit t.csv --header-row 99", "99"),
        ("fit t.csv --numeric x --categorical x", "both"),
        ("fit t.csv --task regression", "Regression needs numbers"),
        ("fit t.csv --move left", "JSON"),
        ('fit t.csv --move {"at":[]}', "action"),
        ("fit t.csv --ignore \udcff", "not text"),
        ("fit t.csv --output .", "folder"),
        ("fit t.csv --output nowhere/tree.txt", "nowhere"),
        ("fit t.csv --output " + "n" * 300, "Cannot write"),
        ("fit t.csv --output ./t.csv", "overwrite"),
        ("predict t.csv t.csv", "not a saved tree"),
        ("predict absent.json t.csv", "absent.json"),
        ("serve --port 70000", "--port"),
    ],
    ids=lambda text: ascii(text[:40]),
)
def test_bad_input_gives_status_2_and_one_message(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_the_dialect_decides_the_quotes(run):
    assert "WHEN `x` <= 2.5" in run("fit", "t.csv", "--format", "sql", "--dialect", "mysql")[1]


def test_skip_last_drops_rows_from_the_end(run):
    assert json.loads(run("fit", "t.csv", "--skip-last", 1, "--format", "summary")[1])["rows"] == 3


@pytest.mark.parametrize("flags", [["--missing", "-99,9"], ["--missing=-99,9"]])
def test_a_marker_with_a_decimal_comma_is_one_marker(run, flags):
    Path("t.csv").write_text("x;y\n" + "9;b\n-99;a\n-99,9;b\n1,5;a\n" * 3)
    rules = run("fit", "t.csv", *flags, "--format", "rules")[1].splitlines()
    assert [("5.25" in rule, "missing" in rule, "6 rows" in rule) for rule in rules] == [
        (True, False, True),
        (True, True, True),
    ]


def test_a_likelier_target_is_warned_of_and_the_last_column_is_still_used(run):
    Path("t.csv").write_text(
        "Survived,Age,Fare\n" + "".join(f"{i % 2},{20 + i % 7},{i * 7 % 31}.5\n" for i in range(60))
    )
    status, out, err = run("fit", "t.csv", "--format", "summary")
    facts = json.loads(out)
    assert (status, facts["target"]) == (0, "Fare")
    assert "'Survived'" in err


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("n;x\na;1,5\n", "a;1,5;=a;1,0;0,0"),
        ("n;x\na;1.5\n", "a;1.5;=a;1.0;0.0"),
        ("n;x\na;1\n", "a;1;=a;1,0;0,0"),
        ("n\tx\na\t1,5\n", "a\t1,5\t=a\t1,0\t0,0"),
        ('n,x\na,"1,5"\n', 'a,"1,5",=a,"1,0","0,0"'),
        ('n x\n"a b" 1.5\n"c d" 2.5\n', '"a b" "1.5" "=a" 1.0 0.0'),
    ],
)
def test_predict_can_keep_the_tables_separator_and_decimal_mark(run, table, row):
    run("fit", "t.csv", "--format", "json", "--output", "tree.json")
    Path("new.csv").write_text(table)
    assert run("predict", "tree.json", "new.csv", "--keep-format")[1].splitlines()[1] == row
    assert run("predict", "tree.json", "new.csv")[1].splitlines()[1].endswith(",=a,1.0,0.0")


@pytest.mark.parametrize(
    ("training", "cells", "flags", "guessed", "told"),
    [
        ("1.5 2.5 900.5 950.5", "1.234", ["--decimal", ","], "a", "b"),
        ("2024-01-05 2024-02-01 2024-09-01 2024-10-01", "01/12/2024", ["--day-first"], "a", "b"),
        ("1 2 8 9 10", "-999 1", ["--missing", "-999"], "aa", "ba"),
        ("1 2 8 9", "1 9", ["--skip-last", "1"], "ab", "a"),
        ("low low high high high", "LOW", ["--keep-spellings"], "a", "b"),
    ],
)
def test_predict_takes_the_reading_overrides(run, training, cells, flags, guessed, told):
    def predictions(*flags):
        rows = csv.DictReader(io.StringIO(run("predict", "tree.json", "new.csv", *flags)[1]))
        return "".join(row["prediction"] for row in rows)

    Path("t.csv").write_text("x,y\n" + "".join(f"{x},{'aabbb'[n]}\n" for n, x in enumerate(training.split())))
    Path("new.csv").write_text("n,x\n" + "".join(f"row,{x}\n" for x in cells.split()))
    run("fit", "t.csv", "--format", "json", "--output", "tree.json")
    assert (predictions(), predictions(*flags)) == (guessed, told)


@pytest.mark.parametrize("command", [[], ["fit"]])
def test_the_help_loads_no_library_of_tables(command):
    program = [sys.executable, "-X", "importtime", "-m", "explorer", *command, "--help"]
    done = subprocess.run(program, capture_output=True, text=True, cwd=CHECKOUT, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "explorer.cli.arguments" in loaded
    assert not loaded & {"pandas", "pyarrow", "sqlglot", "streamlit", "plotly"}


def test_the_help_describes_any_new_algorithm_and_pruner(capsys, monkeypatch):
    algorithm = replace(ALGORITHMS["cart"], key="novel", help=Message("Splits anew."), default_min_leaf=7)
    monkeypatch.setitem(ALGORITHMS, "novel", algorithm)
    monkeypatch.setitem(PRUNERS, "half", Pruner("half", Message("Half"), Message("Cuts 50% of the leaves.")))
    with pytest.raises(SystemExit):
        main(["fit", "--help"])
    shown = " ".join(capsys.readouterr().out.split())
    assert "novel: Splits anew." in shown
    assert "half: Cuts 50% of the leaves." in shown
    assert "For novel the default is 7." in shown


def test_output_never_replaces_an_input_under_another_name(run):
    run("fit", "t.csv", "--format", "json", "--output", "tree.json")
    Path("soft").symlink_to("t.csv")
    Path("hard").hardlink_to("tree.json")
    before = [Path(name).read_bytes() for name in ("t.csv", "tree.json")]
    assert [run("predict", "tree.json", "t.csv", "--output", name)[0] for name in ("soft", "hard")] == [2, 2]
    assert [Path(name).read_bytes() for name in ("t.csv", "tree.json")] == before


def test_a_failed_write_leaves_the_old_file_and_nothing_else(run, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    Path("out.txt").write_text("old")
    monkeypatch.setattr(Path, "replace", refuse)
    assert run("fit", "t.csv", "--output", "out.txt") == (
        2,
        "",
        "error: Cannot write to 'out.txt': No space left on device.\n",
    )
    assert {path.name for path in Path().iterdir()} == {"t.csv", "out.txt"}
    assert Path("out.txt").read_text() == "old"


def test_output_keeps_a_files_permissions_and_follows_its_link(run):
    Path("private.txt").touch(0o600)
    Path("link").symlink_to("private.txt")
    run("fit", "t.csv", "--output", "link")
    assert Path("link").is_symlink()
    assert stat.S_IMODE(Path("private.txt").stat().st_mode) == 0o600
    assert Path("private.txt").read_text().startswith("Predicts y")


def test_output_to_a_named_pipe_goes_through_it(run):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        run("fit", "t.csv", "--output", "pipe")
        assert pipe.read().startswith(b"Predicts y")


def test_output_is_utf8_whatever_the_locale():
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([*PROGRAM, "fit", WATERMELON], capture_output=True, env=ascii_only, cwd=CHECKOUT, check=True)
    assert "纹理" in done.stdout.decode()
    assert "编号" in done.stderr.decode()


def test_a_closed_pipe_gives_one_message():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, "fit", LOAN], stdout=writing, stderr=subprocess.PIPE, text=True, cwd=CHECKOUT)
    os.close(writing)
    assert (done.returncode, done.stderr) == (2, "error: Cannot write to standard output: Broken pipe.\n")


def test_the_status_is_2_even_if_the_message_cannot_be_written():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, "fit", LOAN], stdout=writing, stderr=writing, cwd=CHECKOUT)
    os.close(writing)
    assert done.returncode == 2
