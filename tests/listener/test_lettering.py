"""Which print counts as the words that are sought."""

import pytest

from whichone.listener.evidence.lettering import NEAR, SAME, agreement, is_plain
from whichone.vision.ocr import Line


def lines(text, sureness=0.99):
    return [Line(one, (0, 20 * row, 100, 20 * row + 20), 20, sureness) for row, one in enumerate(text.split("/"))]


@pytest.mark.parametrize(
    ("sought", "printed"),
    [
        ("chicken noodle", "CHICKEN/NOODLE"),
        ("chicken noodle", "Noodle/since 1920/Chicken"),
        ("chicken noodle", "CH1CKENNO0DLE"),
        ("restaurant", "RESTIURANT"),
        ("cashew", "Roasted Cashews"),
        ("berry", "BERRIES"),
        ("campbell", "Campbell\u2019s"),
        ("cafe", "CAFÉ"),
        ("three", "No. 3"),
        ("7", "007"),
        ("AB-12", "AB 12"),
    ],
)
def test_slips_breaks_case_and_spelling_make_no_difference(sought, printed):
    assert agreement(sought, lines(printed)).score >= SAME


@pytest.mark.parametrize(
    ("sought", "printed"),
    [
        ("3", "13"),
        ("3", "3.5"),
        ("AB-12", "AB-13"),
        ("AB-12", "AB 7/12"),
        ("tea", "STEAK"),
        ("salt", "SUGAR"),
        ("?", "?"),
    ],
)
def test_other_numbers_and_other_words_do_not_agree(sought, printed):
    assert agreement(sought, lines(printed)).score < NEAR


@pytest.mark.parametrize(
    ("sought", "printed"),
    [("butter", "BATTER"), ("salted nuts", "UNSALTED NUTS"), ("chicken noodle", "CHICKEN"), ("10", "IO")],
)
def test_a_like_word_or_half_of_the_words_only_come_near(sought, printed):
    assert NEAR <= agreement(sought, lines(printed)).score < SAME


@pytest.mark.parametrize(("printed", "is_headline"), [("CANE SUGAR", True), ("SUGAR FREE", False), ("NO SUGAR", False)])
def test_a_word_names_the_contents_only_at_the_end_of_its_line(printed, is_headline):
    assert agreement("sugar", lines(printed)).is_headline == is_headline


def test_only_clear_print_of_the_same_sort_counts_against_a_thing():
    assert is_plain("tea", lines("COFFEE")) and is_plain("3", lines("4"))
    assert not (is_plain("tea", lines("COFFEE", 0.6)) or is_plain("3", lines("COFFEE")) or is_plain("tea", []))
