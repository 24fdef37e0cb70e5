import random

import pytest

from explorer.text.natural_order import natural_order


@pytest.mark.parametrize(
    "ordered",
    [
        "jan|FEB|March|Apr.|Sept|december",
        "Mon|Tues|WED|thurs|Sunday",
        "Mo|Di|Mi|So",
        "janvier|février|aout|déc.",
        "январь|май|декабрь",
        "1月|2月|10月",
        "周一|周三|周日",
        "<18|18-24|25–34|100+",
        "Under 18|18 to 24|25 - 64|65 and over",
        "0|1-2|3-10|11 or more",
        "below 0 DM|0 to 200 DM|200 DM or more",
        "Less than $9,000|$9,000-$19,999|$20k-$100k|>$100k",
        "(-5.5, 0.0]|(0.0, 9.5]|(9.5, 20.0]",
        "(0,50]|(50,100]|(100,200]",
        "-20--10|-10-0|0-10",
        "<0|0<=X<200|>=200",
        "lt40|40-49|ge50",
        "< 1 year|1-2 years|10+ years",
        "小于18岁|18至25岁|26到35岁|36岁及以上",
        "不满1年|1-3年|超过3年",
        "0,5-1,5|1,5-9|9-10,5",
    ],
)
def test_months_weekdays_and_ranges_have_an_order(ordered):
    labels = ordered.split("|")
    shuffled = tuple(random.Random(1).sample(labels, len(labels)))
    assert [shuffled[code] for code in natural_order(shuffled, in_any_language=True).codes] == labels


@pytest.mark.parametrize(
    "labels",
    [
        "red|green|blue",
        "jan|feb",
        "jan|feb|unknown",
        "jan|january|feb",
        "jan|feb|mon",
        "A11|A12|A13",
        "1-5|3-8|9-10",
        "2020-01|2020-02|2020-03",
        "1-6 months|7-8 years|9+ years",
        "1.2.3|1.2.4|2-3",
        "||",
    ],
)
def test_anything_else_has_none(labels):
    assert natural_order(tuple(labels.split("|")), in_any_language=True) is None
