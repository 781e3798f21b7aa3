import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichone.language.wordclasses import CLASSES, classified


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("The two Ears!", "en", "the/determiner two/number ear/noun"),
        ("he's kneeling, no feet", "en", "hes/pronoun kneel/verb no/negation foot/noun"),
        ("facing left", "en", "face/verb left/adjective"),
        ("a blicket", "en", "a/determiner blicket/noun"),
        ("das rote Kreuz", "de", "das/determiner rote/content kreuz/content"),
    ],
)
def test_each_word_gets_a_lemma_and_a_class(text, language, expected):
    assert " ".join(map("/".join, classified(text, language))) == expected


@given(st.text(), st.sampled_from(["en", "de"]))
def test_any_text_is_classified(text, language):
    assert all(word.lemma and word.kind in CLASSES for word in classified(text, language))
