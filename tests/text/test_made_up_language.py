"""What the command line writes for a reader comes out in the reader's language, and what programs read does not."""

import json
import re

import pytest

from explorer import fit_file
from explorer.__main__ import main
from explorer.builder.algorithms import ALGORITHMS
from explorer.text.language import in_language
from tests.text.made_up import english_in, is_translated
from tests.text.tables import FAULTY, orchard

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
READERS_PART = {
    "text": lambda text: text,
    "rules": lambda text: text,
    "svg": lambda text: re.sub(r"<[^>]*>|&\w+;", " ", text),
    "dot": lambda text: " ".join(re.findall(r'label="([^"]*)"', text)).replace(r"\n", " "),
    "sql": lambda text: " ".join(re.findall(r"-- .*", text)),
    "python": lambda text: " ".join(re.findall(r'# .*|"""(?s:.*?)"""', text)),
    "summary": lambda text: " ".join(json.loads(text)["warnings"]),
}
CODE = "SELECT FROM CASE NULL DATE TIMESTAMP data predict row None NaN date datetime"  # that comments name


@pytest.fixture(params=[("品质", "c4.5"), ("品质", "cart"), ("价格", "cart")])
def fitted(request, tmp_path):
    (path := tmp_path / "果园").write_text(orchard(request.param[0]), encoding="utf-8")
    return fit_file(path, criterion=request.param[1], holdout=0.25, max_depth=4, alpha=1.0)


@pytest.mark.parametrize("name", READERS_PART)
def test_an_export_for_readers_has_no_english(fitted, name, made_up):
    with in_language(made_up):
        text = READERS_PART[name](fitted.export(name))
    assert is_translated(text)
    assert english_in(text, CODE if name in ("sql", "python") else "") == []


@pytest.mark.parametrize("name", ["json", "dict"])
def test_an_export_for_programs_is_the_same_in_every_language(fitted, name, made_up):
    in_english = fitted.export(name)
    with in_language(made_up):
        assert fitted.export(name) == in_english


@pytest.mark.parametrize("content", FAULTY, ids=range(len(FAULTY)))
def test_warnings_and_errors_have_no_english(content, made_up, tmp_path, capsys):
    (path := tmp_path / "表").write_text(content, encoding="utf-8")
    with in_language(made_up):
        main(["fit", str(path)])
    said = capsys.readouterr().err
    assert is_translated(said)
    assert english_in(said, " ".join(ALGORITHMS)) == []
