import pytest

from explorer.data.options import ReadOptions
from explorer.errors import InputError
from explorer.pipeline.scoring import score
from tests.render.trees import fitted

TRAINING = "size,colour,noise,y\n1,red,5,a\n2,blue,5,a\n8,red,5,b\n9,red,5,b\n8,blue,5,c\n9,blue,5,c\n"


@pytest.fixture(scope="module")
def model():
    return fitted(TRAINING).model


def test_columns_match_by_name_and_cells_pass_through_as_typed(model):
    scored = score(model, b"note;colour;size\n007; RED;08.50\nN/A;blue;1\n")
    assert scored.frame.to_numpy().tolist() == [
        ["007", " RED", "08.50", "b", 0, 1, 0],
        ["N/A", "blue", "1", "a", 1, 0, 0],
    ]
    assert list(scored.frame)[3:] == ["prediction", "probability: a", "probability: b", "probability: c"]
    assert scored.warnings == ()


def test_a_missing_column_is_named_unless_pruning_made_it_needless():
    model = fitted("size,colour,y\n" + "1,red,a\n1,blue,a\n" * 3 + "9,red,b\n9,red,b\n9,blue,c\n").model
    with pytest.raises(InputError, match="'colour'"):
        score(model, b"size\n9\n")
    assert score(model.at_step(1), b"size\n9\n").frame["prediction"].tolist() == ["b"]


def test_unseen_categories_are_counted(model):
    (warning,) = map(str, score(model, b"size,colour\n9,pink\n9,red\n8,pink\n").warnings)
    assert "2 rows" in warning
    assert "'pink'" in warning


def test_columns_are_read_by_the_training_files_kinds():
    model = fitted("code,y\n01,a\n1,b\nx,c\n01,a\n1,b\nx,c\n", criterion="id3").model
    assert score(model, b"code,n\n1,5\n01,6\n").frame["prediction"].tolist() == ["b", "a"]


def test_a_column_already_called_prediction_is_kept(model):
    scored = score(model, b"size,colour,prediction,prediction (input)\n1,red,old,older\n")
    row = scored.frame.iloc[0]
    assert (row["prediction"], row["prediction (input)"], row["prediction (input) (input)"]) == ("a", "older", "old")
    assert "already has a column 'prediction'" in str(scored.warnings[0])


def test_regression_adds_the_prediction_alone():
    model = fitted("x,y\n1,0.1\n2,0.1\n8,7\n", task="regression").model
    assert score(model, b"x\n0\n9\n").frame.to_dict("list") == {"x": ["0", "9"], "prediction": [0.1, 7]}


def test_the_training_files_overrides_hold_where_they_find_the_columns():
    table = "miasto:długość:y\nŁódź:1:a\nŁódź:2:a\nŁódź:8:b\n"
    model = fitted(table.encode("cp1250"), encoding="cp1250", separator=":").model
    for raw in (table.encode("cp1250"), table.replace(":", ",").encode()):
        assert score(model, raw).frame["prediction"].tolist() == ["a", "a", "b"]
    assert score(model, table.encode("utf-16"), ReadOptions(encoding="utf-16")).frame["miasto"][0] == "Łódź"
