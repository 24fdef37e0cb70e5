import pytest

from explorer.data.numbers import typed_number
from explorer.errors import InputError


@pytest.mark.parametrize(
    ("text", "options", "number"),
    [
        ("39,5", {}, 39.5),
        (" 39.5 ", {"decimal": ","}, 39.5),
        ("0,125", {}, 0.125),
        ("−1.234,5", {}, -1234.5),
        ("1,000,000", {}, 1e6),
        ("1 000", {}, 1000),
        ("1e-05", {}, 1e-5),
        ("2.125", {}, 2.125),
        ("2,125", {"decimal": ","}, 2.125),
        ("1.000", {"decimal": None}, 1000),
        ("12,5 kg", {"unit": "kg"}, 12.5),
        ("08:30", {"clock": True}, 8.5),
    ],
)
def test_a_number_is_read_as_people_type_it(text, options, number):
    assert typed_number(text, **options) == number


@pytest.mark.parametrize(
    ("text", "decimal", "message"),
    [
        ("1,000", ".", "Write 1000 or 1.000"),
        ("3.750", ",", "Write 3750 or 3,750"),
        *((text, ".", "is not a number") for text in ("", "abc", "1,2,3", "inf", "nan", "1e999", "3 9")),
    ],
)
def test_a_doubtful_or_unreadable_number_is_refused(text, decimal, message):
    with pytest.raises(InputError, match=message):
        typed_number(text, decimal)
