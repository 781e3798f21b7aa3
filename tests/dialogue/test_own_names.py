"""In a photo, some things that the listener weighs have no box. Our names must lead back all the same."""

import re

import numpy as np
import pytest
from scenery import thing

from whichone import Agent, Conversation, Entity, Meaning, Scene
from whichone.agent.conversation import state_of
from whichone.core.scene import Photo
from whichone.serving.web.card_names import hold_to_cards, names_in


def shelf(layout):
    """Books from left to right. "B" is listed, and "b" is a faint detection. Each has its place as its id."""
    books = [
        Entity(f"b{at}", "book", (60 * at, 100, 60 * at + 40, 180), score=1 if letter == "B" else 0.6)
        for at, letter in enumerate(layout)
    ]
    photo = Photo(np.full((300, 600, 3), 128, np.uint8), (600, 300))
    listed, faint = ([book for book in books if (book.score == 1) == is_listed] for is_listed in (True, False))
    return Scene(listed, photo, closed=False, faint=tuple(faint))


def cards(talk):
    return names_in(state_of(talk))


def on_the_page(talk, line, **gesture):
    hold_to_cards(talk)
    turn = talk.hear(line, **gesture)
    return " ".join([turn.outcome, *(referent.id for referent in turn.referents)])


@pytest.mark.parametrize("layout", ["bBB", "BbB", "bBb", "bBBBb", "BbBbBbB"])
def test_each_card_leads_to_its_thing_whatever_lies_between(layout):
    talk = Conversation(shelf(layout))
    for one, name in cards(talk).items():
        assert on_the_page(talk, f"hand me {name}") == f"found {one}"


def test_a_card_counts_from_an_end_where_it_passes_nothing_that_has_no_box():
    assert cards(Conversation(shelf("bBB"))) == {"b1": "the second book from the right", "b2": "the book on the right"}


def test_a_lone_box_is_not_called_the_only_one_where_another_is_likely():
    talk = Conversation(shelf("Bb"))
    assert cards(talk) == {"b0": "the book on the left"}
    assert on_the_page(talk, "the book") == "ambiguous b0 b1"


def test_a_pile_is_counted_from_the_top():
    pile = Scene([thing(f"b{at}", "book", at % 2, 20 * at, 90, 18) for at in range(3)])
    assert cards(Conversation(pile))["b1"] == "the second book from the top"


def test_a_name_said_back_is_echoed():
    talk = Conversation(shelf("bBBBb"))
    hold_to_cards(talk)
    assert talk.hear("the second book from the left").reply == "Here is the second book from the left."


def test_a_bare_name_lapses_once_a_second_thing_of_its_kind_is_marked():
    talk = Conversation(shelf("bBb"))
    assert cards(talk) == {"b1": "the book"}
    on_the_page(talk, "all the books")
    assert on_the_page(talk, "the book") == "ambiguous b1 b0 b2"


def test_a_name_that_says_more_than_the_card_is_left_to_the_listener():
    assert on_the_page(Conversation(shelf("bBb")), "the book that I bought") == "missing"


def test_with_a_caution_a_card_still_has_to_be_confirmed():
    talk = Conversation(shelf("bBBBb"), agent=Agent(caution=0.9))
    assert on_the_page(talk, "the second book from the left") == "ambiguous b2"


@pytest.mark.models
def test_what_is_described_leads_back_and_counts_only_boxes():
    talk = Conversation(shelf("bBbBBbBb"))
    names = {book.id: talk.describe(book).phrase for book in talk.scene.entities}
    assert re.fullmatch(r"the (second .*left|third .*right)", names["b3"])
    assert [talk.hear(name).referents[0].id for name in names.values()] == [*names]


def test_an_option_still_leads_to_its_thing_after_the_question():
    talk = Conversation(shelf("BbbB"))
    talk.hear("the book")
    options = state_of(talk).memory.question.options
    talk.hear("never mind")
    for option in options:
        assert [one.id for one in talk.hear(Meaning(things=(option.description,))).referents] == [*option.ids]


def test_a_new_view_ends_the_names_of_the_last():
    talk = Conversation(shelf("BB"))
    hold_to_cards(talk)
    talk.look(Scene([thing("b1", "book", 0), thing("b0", "book", 90)]))
    assert [one.id for one in talk.hear("the book on the left").referents] == ["b1"]


@pytest.mark.parametrize("line", ["how many books are there?", "the five books", "are there any books?"])
def test_whatever_a_reply_counts_gets_a_box(line):
    talk = Conversation(shelf("bBb"))
    assert "three" in talk.hear(line).reply
    assert len(talk.scene.entities) == 3
