"""The report of a survey whose whole-number weights add up to a population."""

import re

import numpy as np
import pytest

from explorer.pipeline.file_to_tree import fit_warnings
from explorer.render.exports.lettering import text_width
from explorer.render.exports.report_picture import SIZE
from tests.pipeline.test_weights import titanic_counts
from tests.render.test_report import customers, text_of
from tests.render.trees import export, fitted


def survey(least, most):
    frame = customers().assign(people=np.random.RandomState(1).randint(least, most, 900))
    return fitted(frame.to_csv(index=False), target="churn", weight="people", positive="yes", holdout=0.25, max_depth=6)


@pytest.fixture(scope="module")
def page():
    return export(survey(200_000, 900_000), "report")


def test_sums_of_weights_are_not_headed_rows(page):
    heading = text_of(re.search('<div class="segments"[^>]*>.*?</tr>', page)[0])
    assert "held-out weight" in heading
    assert "rows" not in heading
    assert "segment weight rate of yes" in text_of(page)


def test_large_weights_keep_clear_of_the_numbers_of_the_segments(page):
    ends = re.findall(r'<text x="([\d.]+)"[^>]*text-anchor="end"[^>]*>([^<]*)<', page.split('class="outline"')[1])
    (number_end, _), (weight_end, _), (_, total) = ends[:3]
    assert len(total) > 10
    assert float(weight_end) - text_width(total, SIZE, True) > float(number_end)


def test_it_warns_that_such_weights_narrow_the_intervals_but_not_of_true_counts(page):
    assert "intervals are very narrow" in text_of(page)
    large_counts = re.sub(r"(\d)$", r"\g<1>0", titanic_counts().decode(), flags=re.MULTILINE)
    for fit in (survey(1, 20), fitted(large_counts, weight="Freq")):
        assert "intervals" not in " ".join(map(str, fit_warnings(fit.model, fit.train_test)))
