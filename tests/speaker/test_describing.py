import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenery import heard, row, scene, thing

import whichone
from whichone.speaker import describing

things = st.tuples(
    st.sampled_from(["cup", "book", "knife", "wine glass"]),
    st.sampled_from([{}, {"colour": "red"}, {"colour": "blue"}, {"material": "wooden"}]),
    st.integers(0, 400),
    st.integers(0, 300),
    st.integers(20, 90),
)


@given(st.lists(things, min_size=1, max_size=7))
def test_a_phrase_is_distinguishing_exactly_when_it_leads_back(listed):
    seen = scene(*(thing(str(n), kind, x, y, side, side, **own) for n, (kind, own, x, y, side) in enumerate(listed)))
    expression = whichone.describe(seen, "0")
    assert expression.distinguishing == (heard(seen, expression.phrase) == "found 0")


def test_colour_tells_two_cups_apart():
    expression = whichone.describe(row("red:cup", "blue:cup", "book"), "b")
    assert (expression.phrase, expression.pattern) == ("the blue cup", ("colour", "type"))


def test_twins_in_one_place_cannot_be_told_apart():
    assert not whichone.describe(scene(thing("a", "cup"), thing("b", "cup")), "a").distinguishing


def test_an_unknown_id_lists_the_known_ones():
    with pytest.raises(whichone.InputError, match=r'no entity "z" \(found: a, b\)'):
        whichone.describe(row("cup", "book"), "z")


@pytest.mark.models
def test_a_thing_that_a_search_has_found_can_be_described(data):
    seen = whichone.look(data / "scenes" / "coco-val" / "images" / "000000386912.jpg")
    (lamp,) = whichone.point(seen, "the lamp").referents
    assert "lamp" in whichone.describe(seen, lamp).phrase


def test_in_a_crowd_the_listener_is_asked_no_more_often_than_in_a_smaller_one(monkeypatch):
    asked, resolve = [], describing.resolve
    monkeypatch.setattr(describing, "resolve", lambda *arguments: asked.append(1) or resolve(*arguments))
    counts = []
    for size in (300, 600):
        cups = whichone.look(scene(*(thing(str(n), "cup", x=50 * n) for n in range(size))))
        phrases = [whichone.describe(cups, cup) for cup in cups.entities]
        counts.append(len(asked) - sum(counts))
        assert phrases[1].phrase == "the second cup from the left" and not phrases[size // 2].distinguishing
    assert counts[0] == counts[1]
