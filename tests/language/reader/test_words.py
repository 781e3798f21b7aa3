import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichone.language.reader.words import normalised, words_in


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("don't touch Anna's cup", "don't touch Anna 's cup"),
        ("don\u2019t", "don't"),
        ("the 13mm one, 2nd from the left", "the 13 mm one , 2nd from the left"),
        ("1.5 kg at 10:30...", "1.5 kg at 10:30 ..."),
        ("non-yellow", "non - yellow"),
        ("c\u200bup \uff43up", "cup cup"),
        (" \t", ""),
    ],
)
def test_a_line_is_cut_into_words(line, words):
    assert [word.text for word in words_in(line)] == words.split()


@given(st.text(max_size=40))
def test_each_word_knows_its_place_in_the_line(line):
    words = words_in(line)
    assert [normalised(line)[word.start : word.end] for word in words] == [word.text for word in words]
    assert [word.start for word in words] == sorted({word.start for word in words})
