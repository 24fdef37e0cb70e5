import numpy as np
import pytest

from explorer import fit_file
from explorer.data.samples import SAMPLES
from explorer.errors import InputError

LOAN = SAMPLES["loan"].path


def test_a_fitted_tree_prints_draws_and_predicts():
    tree = fit_file(LOAN, criterion="id3", max_depth=np.int64(2), ignore="age")
    assert str(tree).startswith("Predicts approved by ID3: 3 leaves")
    assert tree._repr_svg_().startswith("<svg")
    scored = tree.predict_file(LOAN)
    assert scored["prediction"].tolist() == scored["approved"].tolist()


def test_warnings_reach_the_caller():
    with pytest.warns(UserWarning, match="left out"):
        fit_file(SAMPLES["watermelon"].path)


def test_a_wrong_option_or_format_is_named():
    with pytest.raises(TypeError, match="'depth'"):
        fit_file(LOAN, depth=2)
    with pytest.raises(InputError, match="'sql'"):
        fit_file(LOAN).export("pdf")


def test_a_dialect_is_given_to_the_export_or_to_the_fit(tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n1,a\n2,a\n8,b\n9,b\n")
    tree = fit_file(path, dialect="sqlserver")
    assert ("[x]" in tree.export("sql"), "`x`" in tree.export("sql", dialect="spark")) == (True, True)
    assert str(tree).startswith("Predicts y")
    with pytest.raises(InputError, match="no dialects"):
        tree.export("python", dialect="spark")


def test_predict_file_takes_the_reading_overrides(tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n1,a\n2,a\n8,b\n9,b\n10,b\n")
    tree = fit_file(path)
    with pytest.warns(UserWarning, match="skipped"):
        assert tree.predict_file(path, missing="1", skip_last=2)["prediction"].tolist() == ["b", "a", "b"]
    with pytest.raises(TypeError, match="no option 'max_depth'"):
        tree.predict_file(path, max_depth=1)
