from hypothesis import given
from hypothesis import strategies as st
from scenery import heard, row

import whichone
from whichone.dialogue.replies.display_names import Namer


def names(scene):
    namer = Namer(scene.entities, scene)
    return [namer.phrase(entity) for entity in scene.entities]


def test_like_things_are_told_apart_by_colour_and_then_by_place():
    assert names(row("red:cup", "black:laptop", "blue:cup", "blue:cup")) == [
        "the red cup",
        "the laptop",
        "the blue cup on the left",
        "the blue cup on the right",
    ]


@given(st.lists(st.sampled_from(["cup", "red:cup", "blue:cup", "book"]), min_size=1, max_size=6))
def test_a_name_leads_back_to_its_thing(things):
    scene = row(*things)
    assert [heard(scene, name) for name in names(scene)] == [f"found {entity.id}" for entity in scene.entities]


def test_reasons_name_what_the_conversation_leaves():
    talk = whichone.Conversation(row("red:cup", "blue:cup"))
    talk.hear("the blue cup")
    assert "What has been said and done narrowed it to the blue cup." in talk.hear("it").reasons
