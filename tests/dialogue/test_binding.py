import pytest
from conversing import state_after
from scenery import row, scene, thing

from whichone.core.description import EVERY, THE, Colour, Description, Relation, Said
from whichone.dialogue.binding import bind

TABLE = row("red:cup", "blue:cup", "jar")


def cup(**slots):
    return Description(type="cup", **slots)


def possessed_by(name):
    return cup(relations=(Relation("of", (Description(type=name),), "'s"),))


@pytest.mark.parametrize(
    ("line", "description", "ids"),
    [
        ("the red cup", Description(type="it"), "a"),
        ("the red cup", Description(demonstrative=True, proform="one"), "a"),
        ("the red cup", cup(attributes=("same",)), "a"),
        ("hello", Description(type="it"), ""),
        ("I bought the blue cup", cup(said=(Said("buy", "i"),)), "b"),
        ("I bought the blue cup", cup(said=(Said("buy", "anna"),)), ""),
        ("I bought the jar", cup(said=(Said("buy", "i"),)), ""),
        ("the blue cup is mine", cup(owner="i"), "b"),
        ("the blue cup is hot", cup(attributes=("hot",)), "b"),
        ("the blue cup is Anna's", possessed_by("anna"), "b"),
        ("the blue cup is Anna's", possessed_by("bob"), ""),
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


def test_typed_words_decide_nothing():
    state = state_after(TABLE, "the blue cup is mine", "call the jar Hal")
    assert bind(cup(opener="my", words="hal"), state) == cup()


def test_an_owner_that_the_scene_lists_is_left_to_the_listener():
    listed = scene(thing("a", "cup", owner="Davies"))
    assert bind(possessed_by("davy"), state_after(listed)) == possessed_by("davy")
