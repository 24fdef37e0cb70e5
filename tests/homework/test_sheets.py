"""What a worksheet holds and keeps back, and which tables give variants."""

import io
import re
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from explorer import InputError
from explorer.data.samples import SAMPLES
from explorer.homework.chance import Chance
from explorer.pipeline.file_to_tree import follow_recipe
from explorer.pipeline.keywords import recipe_from_keywords
from explorer.pipeline.source_file import Source
from explorer.render.homework.class_set import class_set
from explorer.render.homework.exercises import exercises
from explorer.text.language import in_language
from tests.builder.tables import CRITERIA
from tests.homework.printed import fitted, having, sheets, words
from tests.text.made_up import english_in


def written(tmp_path, **columns):
    pd.DataFrame(columns).to_csv(path := tmp_path / "table.csv", index=False)
    return path


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_worksheet_holds_no_answer_even_in_its_source(criterion):
    tree = fitted("watermelon_en", criterion=criterion)
    page, [key] = tree.export("worksheet", variant=2), sheets(tree.export("answers", variant=2))
    [sheet] = sheets(page)
    assert len(sheet.sections) == 6
    assert {words(blank) for blank in having(sheet.root, "blank")} == {""}
    assert {cell for line in sheet.table("grid")[1:] for cell in line[1:]} == {""}
    body = re.sub(r'<div class="rows estimates">.*?</table>', "", page.split("</style>")[1])
    assert re.search(r"\d\.\d{3}", key.text)
    assert not re.search(r"\d\.\d{3}|<svg|<script|<!--|hidden", body)
    assert {name for element in sheet.root.iter() for name in element.attrib} == {"class"}
    assert not re.search(r"https?:|url\(|@import", page)
    prompts = " ".join(map(sheet.prompt, sheet.sections))
    assert not set(re.findall(r"\w+", prompts)) & {*key.boxes} - {"root"}  # this table has a column of that name


def test_chance_is_what_python_promises():
    """These follow from `random.Random(1).random()`: 0.134, 0.847, 0.764, 0.255, 0.495."""
    chance = Chance(1)
    assert (chance.one_of("abcdefghij"), chance.shuffled("xyz"), chance.by_weight([1, 2, 10])) == ("b", [*"zyx"], 2)


def test_a_variant_stays_the_same_whatever_is_held_out_or_limited_and_in_whichever_set():
    [alone] = sheets(fitted("penguins").export("answers", variant=7))
    others = {"holdout": 0.3, "seed": 5, "min_leaf": 20, "max_depth": 1, "alpha": 3.0, "plain_thresholds": True}
    assert sheets(fitted("penguins", variant="6-8", **others).export("answers"))[1].text == alone.text
    assert alone.table("training")[:3] == [
        ["row", "island", "bill_length_mm", "flipper_length_mm", "species"],
        ["1", "Dream", "48", "199", "Chinstrap"],
        ["2", "Biscoe", "43", "209", "Gentoo"],
    ]  # sheets that were handed out must keep their keys


def test_a_hundred_variants_of_fourteen_rows_all_differ():
    result = follow_recipe(Source("t.csv", SAMPLES["play_tennis"].read()), recipe_from_keywords({"criterion": "id3"}))
    drawn = set()
    for each in exercises(result.model, result.train_test, "1-100"):
        columns = each.train.schema.features
        rows = ([column.categories[int(x)] for column, x in zip(columns, row, strict=True)] for row in each.train.X)
        drawn.add(str(sorted(rows)))
    assert len(drawn) == 100


def test_a_large_awkward_table_gives_a_small_plain_one(tmp_path):
    rng, n = np.random.default_rng(0), 5000
    path = written(
        tmp_path,
        amount=rng.lognormal(8, 1, n),
        tiny=np.where(rng.random(n) < 0.2, np.nan, rng.normal(0, 1e-3, n)),
        town=[f"town {code}" for code in rng.zipf(1.5, n) % 40],
        day=pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 10**7, n), "s"),
        same=1,
        fraud=np.where(rng.random(n) < 0.02, "yes", "no"),
    )
    tree = fitted(path, max_depth=1)
    assert tree.export("worksheet") == tree.export("worksheet", variant=1)
    for sheet in sheets(tree.export("worksheet", variant="1-5")):
        header, *lines = sheet.table("training")
        columns = dict(zip(header, zip(*lines, strict=True), strict=True))
        assert "same" not in columns
        assert min(columns["fraud"].count(answer) for answer in ("yes", "no")) >= 2
        assert len(set(columns.get("town", ()))) <= 3
        assert all(len(cell.strip("-0.")) <= 3 for cell in columns.get("amount", ()) + columns.get("tiny", ()))
        assert all(len(cell) == 10 for cell in columns.get("day", ()))
        assert not any("?" in line for line in lines)


def test_a_table_of_counts_is_printed_with_its_weights_and_its_variants_without(tmp_path):
    counts = pd.read_csv(SAMPLES["titanic"].path).value_counts().sort_index().reset_index()
    tree = fitted(written(tmp_path, **counts), target="survived", weight="count", criterion="id3")
    [key], [repeated] = sheets(tree.export("answers")), sheets(tree.export("answers", variant=1))
    assert [line[-1] for line in key.table("training")] == ["weight", *map(str, counts["count"])]
    assert key.answers("Before any split") == ["0.908"]  # of 711 who survived and 1,490 who did not
    assert "weight" not in repeated.table("training")[0]
    assert "every row counts once" in repeated.text


def test_renamed_and_ordered_columns_are_printed_as_they_are_shown():
    order = {"temperature": ["cool", "mild", "hot"]}
    tree = fitted("play_tennis", criterion="id3", order=order, rename={"outlook": "sky"}, error_cost={("yes", "no"): 9})
    [key] = sheets(tree.export("answers"))
    assert "cool < mild < hot" in key.rules
    assert key.answers("The root") == ["sky"]
    assert key.table("grid")[2] == ["temperature", "0.915", "0.025"]  # hot against the rest
    assert "costs of errors play no part" in key.text
    assert all("sky" in each.table("case")[0] for each in sheets(tree.export("answers", variant="1-3")))


def test_missing_values_under_cart_take_the_better_side(tmp_path):
    path = written(tmp_path, x=[1, 2, None, None, 5, 6, 7, 8], y=[*"aaaabbbb"])
    [key] = sheets(fitted(path).export("answers"))
    assert "go together to the side" in key.rules
    assert key.answers("The root") == ["x ≤ 3.5 or missing"]
    assert "> 3.5" in key.text
    assert "The next split" not in key.sections


@pytest.mark.parametrize(
    ("columns", "variant", "message"),
    [
        ({"x": [*"ppqq"], "y": [*"aabb"]}, 1, "at least 8 rows"),
        ({"x": [*"pq"] * 20, "y": [*"ab"] * 20}, 3, "no variant 3"),
        ({"x": [1, 2, 3, 4] * 10, "y": ["a"] * 39 + ["b"]}, None, "no variant 1"),
        ({"x": [*"pppp"], "y": [*"aabb"]}, None, "single leaf"),
    ],
)
def test_a_table_that_gives_no_homework_says_why(tmp_path, columns, variant, message):
    tree = fitted(written(tmp_path, **columns), include="x")
    with pytest.raises(InputError, match=message):
        tree.export("worksheet", variant=variant)


@pytest.mark.parametrize("variant", [0, -1, 1.5, True, "", "x", "5-1", "1-201", 10**10])
def test_a_bad_variant_is_refused(variant):
    with pytest.raises(InputError, match="The variant cannot be"):
        fitted("loan").export("gift", variant=variant)


def test_one_archive_holds_a_class_together_and_apart():
    result = follow_recipe(Source("loan.csv", SAMPLES["loan"].read()), recipe_from_keywords({}))
    with ZipFile(io.BytesIO(class_set(exercises(result.model, result.train_test, "9-10"), result.model))) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert len(files) == 7
    assert files["loan_gift.txt"] == fitted("loan").export("gift", variant="9-10")
    assert sheets(files["loan_answers.html"])[0].text == sheets(files["answers/answers_09.html"])[0].text
    assert sheets(files["loan_worksheet.html"])[1].text == sheets(files["worksheets/worksheet_10.html"])[0].text


@pytest.mark.parametrize("criterion", ["c4.5", "gini-index", "cart"])
def test_homework_is_translated_whole(made_up, criterion):
    tree = fitted("watermelon_missing", criterion=criterion, validation_rows="4,5,8", balance=True)
    with in_language(made_up):
        pages = [
            sheets(tree.export(name, variant=variant))[0] for name, variant in (("answers", None), ("worksheet", 1))
        ]
    text = " ".join(text for page in pages for text in page.root.itertext())
    assert english_in(text, allowed="watermelon_missing.csv") == []


@pytest.mark.parametrize("criterion", ["c4.5", "id3", "cart"])
def test_a_variant_has_the_same_rows_and_figures_in_chinese(criterion):
    def content(language):
        with in_language(language):
            keys = sheets(fitted("penguins", criterion=criterion).export("answers", variant="1-3"))
        blanks = [words(blank) for key in keys for blank in having(key.root, "blank")]
        figures = [blank for blank in blanks if blank.replace(".", "").isdigit()]
        return [(key.table("training")[1:], key.table("case"), key.boxes) for key in keys], figures

    assert content("zh") == content("en")
    assert len(content("en")[1]) >= 9
