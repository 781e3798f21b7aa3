import pytest

from whichone.language.reader.numbers import amount_of, whole_number


@pytest.mark.parametrize(
    ("words", "number"),
    [("7", 7), ("twenty five", 25), ("third", 3), ("2nd", 2), ("1,200", 1200), ("1.5", None), ("two cups", None)],
)
def test_a_whole_number_is_a_numeral_or_an_ordinal_and_nothing_else(words, number):
    assert whole_number(words.split()) == number


@pytest.mark.parametrize(
    ("words", "amount"),
    [
        ("two", 2),
        ("1.5", 1.5),
        ("3/4", 0.75),
        ("a", 1),
        ("half a", 0.5),
        ("two and a half", 2.5),
        ("three quarters", 0.75),
        ("two dozen", 24),
        ("some", None),
        ("1/0", None),
        ("9" * 400, None),
    ],
)
def test_an_amount_may_have_a_fraction(words, amount):
    assert amount_of(words.split()) == amount
