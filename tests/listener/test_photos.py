"""What phrases mean on real photos. docs/figures.md has the accuracy; these show that each ability is there."""

import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from scenery import overlap

import whichone
from whichone.agent.demo import sample_photo
from whichone.core.masks import covers
from whichone.formats.masks import mask_from
from whichone.formats.photos import photo_of
from whichone.listener.likeness import Likeness
from whichone.vision.cache import CONVERTED, cache_root

pytestmark = pytest.mark.models

CUP = (170, 18, 410, 305)


@pytest.fixture(scope="module")
def photo(data):
    return lambda number: data / "scenes" / "coco-val" / "images" / f"{number:012}.jpg"


@pytest.mark.parametrize("phrase", ["the cup", "the mug", "the red cup", "the cup next to the spoon"])
def test_the_cup_is_found(coffee, phrase):
    answer = whichone.point(coffee, phrase)
    assert answer.outcome == "found" and overlap(answer.referents[0].xyxy, CUP) > 0.7


@pytest.mark.parametrize("phrase", ["the dog", "the guitar", "the blue cup", "the second cup"])
def test_an_absent_thing_gets_no_box(coffee, phrase):
    answer = whichone.point(coffee, phrase)
    assert (answer.outcome, answer.referents) == ("missing", ())


@pytest.mark.parametrize("size", [(1, 1), (640, 480)])
@pytest.mark.parametrize("phrase", ["the cup", "the wall", "the white thing"])
def test_a_blank_photo_holds_nothing(size, phrase):
    assert whichone.point(Image.new("RGB", size, "white"), phrase).outcome == "missing"


@pytest.mark.parametrize("canvas", [(1300, 400), (600, 1100), (6000, 400)])
def test_boxes_stay_in_place_on_photos_of_any_shape(canvas):
    padded, cup = Image.new("RGB", canvas, "grey"), Image.open(sample_photo())
    offset = canvas[0] - cup.width, canvas[1] - cup.height
    padded.paste(cup, offset)
    (referent,) = whichone.point(padded, "the cup").referents
    assert overlap(referent.xyxy, np.add(CUP, offset * 2)) > 0.7


def test_the_left_cat_is_one_cat(photo):
    both = whichone.point(photo(555705), "the cat")
    (left,) = whichone.point(photo(555705), "the left cat").referents
    assert both.outcome == "ambiguous"
    assert left.xyxy == min(referent.xyxy for referent in both.referents)


def test_the_landmark_is_not_returned_with_the_referent(photo):
    answer = whichone.point(photo(219578), "the animal next to the dog")
    assert [referent.label for referent in answer.referents] == ["cat"]


def test_a_noun_that_the_detector_lacks_is_searched_for(photo):
    scene = whichone.look(photo(386912))
    before = scene.entities
    (lamp,) = whichone.point(scene, "the lamp").referents
    assert overlap(lamp.xyxy, (0, 91, 75, 215)) > 0.3
    assert scene.entities == before and lamp.id not in {entity.id for entity in before}


def test_a_narrower_noun_is_checked_against_the_pixels(photo):
    assert [whichone.point(photo(386912), f"the {noun}").outcome for noun in ("woman", "boy")] == ["found", "missing"]


def test_pixels_supply_what_a_scene_file_leaves_out(write):
    def outcome(phrase, **entity):
        file = write("scene.json", {"image": str(sample_photo()), "entities": [{"id": "c", "xyxy": CUP, **entity}]})
        return whichone.point(file, phrase).outcome

    assert outcome("the red cup", label="cup") == "found"
    assert outcome("the red cup", label="cup", attributes={"color": "green"}) == "missing"
    assert (outcome("the cup"), outcome("the giraffe")) == ("found", "missing")
    assert outcome("the spoon", label="cup") == "missing"  # the scene is closed


def test_what_look_writes_gives_the_same_answers_in_any_order(photo, write):
    scene = whichone.look(photo(553664))
    saved = whichone.look(write("elsewhere/scene.json", json.dumps(scene.to_dict())))
    phrases = ["the book", "the red laptop", "the sunglasses", "the tv", "the mouse behind the laptop"]
    backwards = {phrase: whichone.point(saved, phrase).to_dict() for phrase in reversed(phrases)}
    assert {phrase: whichone.point(scene, phrase).to_dict() for phrase in phrases} == backwards


def test_a_searched_thing_gets_a_tight_box(coffee):
    (saucer,) = whichone.point(coffee, "the saucer").referents
    assert overlap(saucer.xyxy, (75, 70, 480, 390)) > 0.85


def test_several_searched_things_are_several():
    twice = Image.new("RGB", (1200, 400))
    for left in (0, 600):
        twice.paste(Image.open(sample_photo()), (left, 0))
    assert whichone.point(twice, "the saucer").outcome == "ambiguous"
    assert whichone.point(twice, "the saucer on the right").referents[0].xyxy[0] > 600


@pytest.mark.parametrize(
    ("phrase", "labels"),
    [
        ("something to drink from", ["cup"]),
        ("bring me something to stir with", ["spoon"]),
        ("something to write with", []),
    ],
)
def test_a_purpose_stands_in_for_a_noun(coffee, phrase, labels):
    assert [referent.label for referent in whichone.point(coffee, phrase).referents] == labels


def test_another_brand_is_not_the_thing(data):
    scene = whichone.look(data / "flat" / "photos" / "2007_001397.jpg")
    phrases = ["a Coke", "a can of Coke", "a Pepsi", "a can of Pepsi"]
    assert [whichone.point(scene, phrase).outcome for phrase in phrases] == ["found", "found", "missing", "missing"]


def test_a_colour_is_not_taken_from_what_stands_in_the_thing(data):
    assert whichone.point(data / "flat" / "photos" / "2007_000241.jpg", "bring me the orange bowl").outcome == "found"


def test_a_half_hidden_bowl_is_far_from_fitting_the_colour_of_the_one_in_front(data):
    answer = whichone.point(data / "flat" / "photos" / "2007_000241.jpg", "the orange bowl")
    assert overlap(answer.candidates[0].xyxy, (214, 114, 320, 152)) > 0.8
    assert all(other.probability < 0.2 for other in answer.candidates[1:])


def test_masks_outline_listed_and_searched_things_and_leave_out_what_stands_on_them():
    agent = whichone.Agent(masks=True)
    cup, saucer = (agent.point(sample_photo(), phrase).referents[0] for phrase in ("the cup", "the saucer"))
    on_the_cup, on_the_saucer = np.array([[285], [60]]), np.array([[140], [270]])
    assert covers(cup.mask, *on_the_cup) and not covers(cup.mask, *on_the_saucer)
    assert covers(saucer.mask, *on_the_saucer) and not covers(saucer.mask, *on_the_cup)
    assert not covers(cup.mask, *np.array(saucer.grip)[:, None])


def test_a_colour_is_read_inside_the_users_mask():
    pixels = np.full((200, 200, 3), (20, 40, 200), np.uint8)
    rim = np.abs(np.indices((200, 200)) - 100).max(0) > 80
    pixels[rim] = 210, 20, 20
    frame = whichone.Entity("f", "frame", (0, 0, 200, 200), mask=mask_from(rim, None))
    shares = Likeness(None, photo_of(pixels)).colour_shares(frame)
    assert shares["red"] > 0.9 > 0.1 > shares["blue"]


@pytest.mark.parametrize("asked", [["the saucer"], ["the cup", "--masks"]])
def test_offline_without_the_searcher_or_segmenter_it_says_to_fetch_them(asked, coffee, tmp_path):
    shutil.copytree(cache_root() / CONVERTED, tmp_path / CONVERTED, copy_function=os.symlink)
    offline = os.environ | {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "WHICHONE_CACHE": str(tmp_path),
    }
    command = [sys.executable, "-m", "whichone", "point", *asked, sample_photo()]
    done = subprocess.run(command, env=offline, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "") and "run `whichone fetch`" in done.stderr
