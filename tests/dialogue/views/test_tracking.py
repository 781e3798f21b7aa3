"""Following the things of the sample photo, with the real searcher."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageOps

from whichone import Entity
from whichone.agent.demo import sample_photo
from whichone.dialogue.views.tracking import SURE, Tracker, tracking_weights
from whichone.dialogue.views.tracking_features import Comparison
from whichone.formats.photos import photo_of_image
from whichone.vision.models import shared_models

CUP, SPOON = Entity("cup", "cup", (172, 18, 410, 305)), Entity("spoon", "spoon", (325, 65, 425, 325))
BADGE = Entity("badge", "badge", (130, 345, 210, 425))


@pytest.fixture(scope="module")
def astronaut():
    return Image.open(sample_photo().with_name("astronaut.png")).convert("RGB")


def tracker(before, after, models=None):
    return Tracker(Comparison(photo_of_image(before), photo_of_image(after), models), tracking_weights())


def without_the_badge(image):
    painted = image.copy()
    painted.paste(image.getpixel((120, 340)), BADGE.box)
    return painted


def test_under_a_steady_camera_an_unmoved_thing_is_known_without_any_network(astronaut):
    dimmer = astronaut.crop((20, 10, 500, 490)).point(lambda value: value * 0.85)
    (match,) = tracker(astronaut, dimmer).follow([BADGE], [], ["badge"])
    assert SURE < match.chance < 1 and match.box == pytest.approx((110, 335, 190, 415), abs=4)


def test_a_thing_does_not_creep_out_of_its_box_unnoticed(astronaut):
    frames = [without_the_badge(astronaut) for _ in range(20)]
    for step, frame in enumerate(frames):
        frame.paste(astronaut.crop(BADGE.box), (130 + 2 * step, 345))
    anchors, unmoved = {}, 0
    for before, after in pairwise(frames):
        if matches := replace(tracker(before, after), anchors=anchors).follow([BADGE], [], []):
            anchors, unmoved = {"badge": matches[0].anchor}, unmoved + 1
    assert 1 <= unmoved <= 8


def test_only_a_steady_camera_shows_that_a_thing_has_left(astronaut):
    assert tracker(astronaut, without_the_badge(astronaut)).has_left(BADGE)
    assert not tracker(astronaut, ImageOps.mirror(without_the_badge(astronaut))).has_left(BADGE)


@pytest.mark.models
def test_a_thing_is_found_again_from_another_side_although_nothing_is_listed():
    coffee = Image.open(sample_photo()).convert("RGB")
    skewed = coffee.transform((600, 400), Image.Transform.QUAD, (60, 0, 0, 400, 600, 340, 560, 30))
    following = tracker(coffee, skewed, shared_models())
    chances = {match.old.id: match.chance for match in following.follow([CUP, SPOON], [], ["cup", "spoon"])}
    assert following.comparison.motion is None and min(chances["cup"], chances["spoon"]) >= SURE


@pytest.mark.models
def test_a_look_alike_in_another_place_is_never_sure(astronaut):
    moved = without_the_badge(astronaut)
    moved.paste(astronaut.crop(BADGE.box), (420, 120))
    (match,) = tracker(astronaut, moved, shared_models()).follow([BADGE], [], ["badge"])
    assert match.chance < SURE and np.allclose(match.box, (420, 120, 500, 200), atol=15)
