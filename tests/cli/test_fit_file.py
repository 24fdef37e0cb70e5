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
