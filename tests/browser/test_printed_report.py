"""The report on paper, and the way to it from an upload."""

import re

import numpy as np
import pandas as pd
import pytest

from explorer.text.language import in_language
from tests.browser.test_export import download
from tests.render.trees import export, sample


@pytest.mark.parametrize(
    ("key", "keywords"),
    [
        ("german_credit", {"holdout": 0.25}),
        ("german_credit", {"holdout": 0.25, "criterion": "id3", "balance": True}),
        ("diabetes_progression", {"holdout": 0.25}),
        ("penguins", {"max_depth": 2}),
    ],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_report_takes_two_sides_at_most_and_nothing_is_cut_off(browser, key, keywords, language):
    page = browser.new_page(viewport={"width": 688, "height": 900})  # as wide as the text on A4
    with in_language(language):
        page.set_content(export(sample(key, **keywords), "report"))
    sides = [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]
    page.emulate_media(media="print")
    width = page.evaluate("document.documentElement.scrollWidth")
    page.close()
    assert set(sides) <= {1, 2}
    assert width <= 688


def test_a_chinese_heading_of_the_segments_stays_on_one_line(browser):
    page = browser.new_page(viewport={"width": 688, "height": 900})
    with in_language("zh"):
        page.set_content(export(sample("watermelon"), "report"))
    lines = page.locator(".segments th", has_text="样本数").evaluate(
        "cell => { const text = new Range(); text.selectNodeContents(cell); return text.getClientRects().length }"
    )
    page.close()
    assert lines == 1


def test_an_upload_with_a_rare_class_is_two_clicks_from_its_report(app):
    random = np.random.RandomState(0)
    frame = pd.DataFrame({"plan": random.choice(["monthly", "yearly"], 4000), "months": random.randint(1, 60, 4000)})
    risk = np.where((frame.plan == "monthly") & (frame.months <= 13), 0.7, 0.08)
    app.upload("customers.csv", frame.assign(churn=np.where(random.rand(4000) < risk, "yes", "no")).to_csv(index=False))
    app.open_tab("Export")
    name, page = download(app, "Download .html")
    opening = re.search('<div class="opening">.*?</div>', page.decode())[0]
    assert name == "customers_report.html"
    assert "plan is monthly" in opening
    assert "months ≤ 13" in opening
