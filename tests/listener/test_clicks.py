"""A click in a photo takes the thing that is in front, whether or not the scene lists it."""

from dataclasses import replace

import numpy as np
import pytest
from scenery import overlap, thing

import whichone
from whichone import Conversation, Scene
from whichone.core.masks import mask_of

CUP, SPOON = (170, 18, 410, 305), (322, 65, 428, 328)
ON_THE_CUP, ON_ITS_RIM, ON_THE_SPOON = (290, 240), (290, 80), (358, 285)


@pytest.fixture(scope="module")
def only_a_table(coffee):
    table = thing("t", "dining table", 0, 0, *coffee.photo.size)
    return replace(coffee, entities=(table,), faint=())


def test_where_boxes_overlap_a_click_takes_the_thing_whose_outline_it_is_on():
    below, size = np.tri(100, dtype=bool), (100, 100)
    halves = {"below": mask_of(below, (0, 0), size), "above": mask_of(~below, (0, 0), size)}
    scene = Scene([replace(thing(id, "book", 0, 0, *size), mask=mask) for id, mask in halves.items()])
    answers = [whichone.point(scene, "that book", at=at) for at in ((30, 70), (70, 30))]
    assert [(one.outcome, one.referents[0].id) for one in answers] == [("found", "below"), ("found", "above")]


@pytest.mark.models
@pytest.mark.parametrize(("at", "box"), [(ON_THE_CUP, CUP), (ON_THE_SPOON, SPOON)])
def test_that_one_is_the_thing_under_the_click(coffee, at, box):
    assert overlap(whichone.point(coffee, "that one", at=at).referents[0].xyxy, box) > 0.5


@pytest.mark.models
@pytest.mark.parametrize(("phrase", "label"), [("that one", "object"), ("this cup", "cup")])
def test_a_click_on_an_unlisted_thing_does_not_take_the_table_behind_it(only_a_table, phrase, label):
    talk = Conversation(only_a_table)
    best = talk.hear(phrase, at=ON_ITS_RIM).referents[0]
    assert overlap(best.xyxy, CUP) > 0.5 and talk.scene.by_id[best.id].label == label


@pytest.mark.models
def test_a_click_does_not_make_a_thing_what_it_is_not(coffee):
    assert whichone.point(coffee, "this dog", at=ON_THE_CUP).outcome != "found"


@pytest.mark.models
def test_a_click_answers_a_question_with_a_thing_that_was_not_offered(only_a_table):
    others = thing("c1", "cup", 0, 0), thing("c2", "cup", 550, 0)
    talk = Conversation(replace(only_a_table, entities=others))
    assert talk.hear("hand me the cup").outcome == "ambiguous"
    turn = talk.hear("that one", at=ON_THE_CUP)
    assert turn.outcome == "found" and overlap(turn.referents[0].xyxy, CUP) > 0.5
    assert turn.reasons
