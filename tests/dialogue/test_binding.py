import pytest
from conversing import state_after
from scenery import row, scene, thing

from whichone.core.description import EVERY, THE, Colour, Description, Said
from whichone.dialogue.binding import bind

TABLE = row("red:cup", "blue:cup", "jar")


def cup(**slots):
    return Description(type="cup", **slots)


def possessed_by(name):
    return cup(owner=name)


@pytest.mark.parametrize(
    ("line", "description", "ids"),
    [
        ("the red cup", Description(type="it"), "a"),
        ("the red cup", Description(demonstrative=True, proform="one"), "a"),
        ("the red cup", cup(attributes=("same",)), "a"),
        ("I bought the blue cup", cup(said=(Said("buy", "i"),)), "b"),
        ("I bought the blue cup", cup(said=(Said("buy", "anna"),)), ""),
        ("I bought the jar", cup(said=(Said("buy", "i"),)), ""),
        ("the blue cup is mine", cup(owner="i"), "b"),
        ("the blue cup is hot", cup(attributes=("hot",)), "b"),
        ("the blue cup is Anna's", possessed_by("anna"), "b"),
        ("the blue cup is James's", possessed_by("james"), "b"),
        ("call the jar Hal", Description(type="hal"), "c"),
        ("call the jar the red one", Description(colours=(Colour(("red",)),), proform="one"), "c"),
    ],
)
def test_the_slots_alone_say_which_things_the_conversation_allows(line, description, ids):
    assert bind(description, state_after(TABLE, line)).among == frozenset(ids)


def test_them_takes_all_that_is_in_focus():
    assert bind(Description(THE, "them"), state_after(TABLE, "both cups")) == Description(EVERY, among=frozenset("ab"))


def test_another_excludes_the_last_of_its_kind():
    bound = bind(cup(another=True), state_after(TABLE, "the red cup", "the jar"))
    assert bound.excluded == (Description(EVERY, among=frozenset("a")),)


def test_a_pronoun_with_nothing_before_it_says_nothing():
    assert bind(Description(type="it"), state_after(TABLE, "hello")) == Description()


def test_what_is_said_to_be_one_persons_is_not_anothers():
    bound = bind(possessed_by("bob"), state_after(TABLE, "the blue cup is Anna's"))
    assert (bound.owner, bound.excluded) == ("bob", (Description(EVERY, among=frozenset("b")),))


def test_a_typed_determiner_decides_nothing():
    assert bind(cup(opener="my"), state_after(TABLE, "the blue cup is mine")) == cup()


def test_an_owner_that_the_scene_lists_is_left_to_the_listener():
    listed = scene(thing("a", "cup", owner="Davies"))
    assert bind(possessed_by("davy"), state_after(listed)) == possessed_by("davy")
