import pytest

from whichone.language import Names
from whichone.language.reader.spelling import meant_by

SCENE = Names(nouns=("laptop", "cup", "flux capacitor", "sky"), values=("sprite",))


@pytest.mark.parametrize(
    ("typed", "tag", "meant"),
    [
        ("lpatop", "thing", "laptop"),
        ("capacitr", "thing", "capacitor"),
        ("read", "quality", "red"),
        ("yelow", "quality", "yellow"),
        ("too", "count", "two"),
    ],
)
def test_a_slip_is_mended_into_a_word_that_its_tag_expects(typed, tag, meant):
    assert meant_by(typed, tag, SCENE) == meant


@pytest.mark.parametrize(
    ("typed", "tag"),
    [("SKU", "name"), ("SKU", "key"), ("cap", "thing"), ("Sprite", "thing"), ("read", "deed"), ("zorblax", "thing")],
)
def test_a_word_that_may_be_meant_as_it_stands_is_left_so(typed, tag):
    assert meant_by(typed, tag, SCENE) == typed.lower()
