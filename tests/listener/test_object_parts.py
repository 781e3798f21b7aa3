"""Phrases about parts of things. docs/figures.md has the accuracy; these show what is answered."""

import numpy as np
import pytest
from scenery import heard, overlap, row, scene, thing

import whichone
from whichone.agent.demo import sample_photo
from whichone.core.masks import covers

HANDLE = (192, 228, 264, 312)
ONLY_THE_MUG = "I see the mug, but I can't make out its handle. Do you mean the whole mug?"


@pytest.mark.parametrize(
    ("line", "part", "whole"),
    [
        ("the top of the bottle", "top", "bottle"),
        ("the tip of the drill", "tip", "drill"),
        ("the base of the lamp", "base", "lamp"),
        ("the lens of the camera", "lens", "camera"),
        ("pick up the mug by its handle", "handle", "mug"),
        ("grab the knife by the handle", "handle", "knife"),
    ],
)
def test_a_part_is_read_as_being_of_its_whole(line, part, whole):
    said = next(whichone.read(line).descriptions())
    assert (said.type, [(one.name, one.landmarks[0].type) for one in said.relations]) == (part, [("of", whole)])


@pytest.mark.parametrize(
    ("line", "noun"),
    [
        ("the door handle", "door handle"),
        ("the top of the two boxes", "box"),
        ("take the cup by the sink", "cup"),
        ("don't grab the knife by its blade", "knife"),
    ],
)
def test_a_like_wording_keeps_its_noun(line, noun):
    assert next(whichone.read(line).descriptions()).type == noun


@pytest.mark.parametrize(
    "phrase", ["the handle of the mug", "the mug's handle", "the mug handle", "pick up the mug by its handle"]
)
def test_a_scene_that_lists_only_the_whole_offers_it(phrase):
    answer = whichone.point(row("mug", "plate"), phrase)
    assert (answer.outcome, [one.id for one in answer.referents], answer.reply) == ("ambiguous", ["a"], ONLY_THE_MUG)


def test_the_whole_is_taken_only_on_a_yes_even_if_it_has_been_spoken_of():
    conversation = whichone.Conversation(row("mug", "plate"))
    conversation.hear("the mug")
    assert conversation.hear("the handle of the mug").outcome == "ambiguous"
    assert conversation.hear("yes").reply == "Here is the mug."


def test_a_listed_part_is_found_only_on_its_own_whole():
    mugs = scene(thing("a", "mug"), thing("b", "mug", x=100), thing("h", "handle", x=130, width=10, height=20))
    assert heard(mugs, "the handle of the right mug") == "found h"
    assert heard(mugs, "the handle of the left mug") == "ambiguous a"


def test_the_part_of_an_absent_whole_is_missing():
    assert heard(row("mug"), "the handle of the pan") == "missing"


@pytest.mark.parametrize(
    ("phrase", "meant"),
    [("a cup of coffee", "a"), ("a slice of pizza", "b"), ("the picture of a dog", "c"), ("one of the cups", "a")],
)
def test_contents_portions_and_likenesses_are_no_parts(phrase, meant):
    answer = whichone.point(row("cup", "pizza", "picture"), phrase)
    assert answer.referents[0].id == meant and "make out" not in answer.reply


@pytest.mark.models
@pytest.mark.parametrize("phrase", ["the handle of the cup", "the cup's handle", "the cup handle", "the handle"])
def test_in_a_photo_the_part_is_the_referent(coffee, phrase):
    answer = whichone.point(coffee, phrase)
    cup = whichone.point(coffee, "the cup").referents[0]
    assert answer.outcome == "found" and overlap(answer.referents[0].xyxy, HANDLE) > 0.6
    assert answer.referents[0].data == {"part_of": cup.id}


@pytest.mark.models
def test_a_part_has_its_own_mask_and_grip():
    (handle,) = whichone.Agent(masks=True).point(sample_photo(), "pick up the cup by its handle").referents
    x, y = handle.grip
    assert (
        HANDLE[0] < x < HANDLE[2]
        and HANDLE[1] < y < HANDLE[3]
        and not covers(handle.mask, np.array([290]), np.array([100]))
    )


@pytest.mark.models
def test_a_part_that_is_not_as_described_gets_a_question_about_the_whole(coffee):
    answer = whichone.point(coffee, "the blue handle of the cup")
    assert (answer.outcome, answer.referents[0].label) == ("ambiguous", "cup")


@pytest.mark.models
def test_a_ban_on_a_thing_holds_for_its_parts(coffee):
    assert whichone.command(coffee, "pick up the handle of the cup").ready
    assert not whichone.command(coffee, "don't touch the cup. pick up the handle of the cup").ready
