"""Before whichone says that a thing is not in a photo, it looks closer, and under the thing's other names."""

import numpy as np
import pytest
from PIL import Image
from scenery import overlap

import whichone
from whichone.formats.photos import photo_of
from whichone.language import ENGLISH
from whichone.listener.second_look import round_a_speck
from whichone.vision.models import Models

CUP = (170, 18, 410, 305)


def test_a_zoom_on_a_speck_holds_it_and_stays_within_the_photo():
    random = np.random.default_rng(0)
    for _ in range(100):
        size = random.integers(100, 900, 2)
        photo = photo_of(np.zeros((size[1], size[0], 3), np.uint8))
        corner = random.uniform(0, size - 12)
        zoom = round_a_speck((*corner, *(corner + 12)), photo)
        assert (np.array(zoom[:2]) >= 0).all() and (zoom[2:] <= size).all()
        assert (zoom[:2] <= corner + 1).all() and (zoom[2:] >= corner + 11).all()


def test_a_large_thing_is_not_zoomed_in_on():
    assert round_a_speck((0, 0, 200, 200), photo_of(np.zeros((480, 640, 3), np.uint8))) is None


@pytest.mark.parametrize(("noun", "guise"), [("utensil", "spoon"), ("candy", "bag of candy"), ("faucet", "tap")])
def test_a_noun_is_searched_for_as_what_it_can_be(noun, guise):
    assert guise in ENGLISH.nouns.guises(noun)


@pytest.mark.parametrize("noun", ["thing", "blicket", "cup"])
def test_a_noun_that_needs_no_other_name_gets_none(noun):
    assert ENGLISH.nouns.guises(noun) == ()


@pytest.mark.models
def test_a_broad_noun_finds_one_of_its_kinds(coffee):
    assert overlap(whichone.point(coffee, "the dish").candidates[0].xyxy, (75, 70, 480, 390)) > 0.7


@pytest.mark.models
def test_a_landmark_that_cannot_be_made_out_gets_a_question(coffee):
    answer = whichone.point(coffee, "the cup next to the dog")
    assert answer.outcome == "ambiguous" and answer.probabilities["found"] < 0.5
    assert overlap(answer.candidates[0].xyxy, CUP) > 0.7 and "can't make out a dog" in answer.reply


@pytest.mark.models
def test_a_thing_too_small_for_the_whole_photo_is_offered_once_its_side_is_named(data):
    desk = Image.open(data / "scenes" / "coco-val" / "images" / "000000553664.jpg")
    wall = Image.new("RGB", (4 * desk.width, 4 * desk.height), (150, 140, 125))
    wall.paste(desk)
    scene = whichone.look(wall)
    assert whichone.point(scene, "the sunglasses").outcome == "missing"
    answer = whichone.point(scene, "the sunglasses at the top left")
    assert answer.outcome == "ambiguous" and overlap(answer.candidates[0].xyxy, (53, 225, 127, 260)) > 0.5


@pytest.mark.models
def test_a_guess_that_was_asked_about_does_not_become_a_fact(data):
    scene = whichone.look(data / "scenes" / "coco-val" / "images" / "000000000139.jpg")
    talk, asked = whichone.Conversation(scene), 0
    for phrase in ["the lamp", "the basket", "the cushion", "the candle", "the speaker", "the stool"]:
        if talk.hear(phrase).outcome == "ambiguous":
            asked += 1
            talk.hear("never mind")
            assert talk.hear(phrase).outcome == "ambiguous"
    assert asked


@pytest.mark.models
def test_a_plain_colour_needs_no_crop(monkeypatch):
    def refuse(*_):
        raise AssertionError("a crop was encoded")

    monkeypatch.setattr(Models, "pictures", refuse)
    pixels = np.full((200, 400, 3), 128, np.uint8)
    pixels[50:150, 20:120], pixels[50:150, 250:350] = (200, 20, 20), (20, 40, 200)
    boxes = [{"label": "box", "xyxy": [20, 50, 120, 150]}, {"label": "box", "xyxy": [250, 50, 350, 150]}]
    answer = whichone.Agent(detector=lambda rgb: boxes).point(pixels, "the blue box")
    assert answer.outcome == "found" and answer.referents[0].xyxy[0] == 250


@pytest.mark.models
@pytest.mark.parametrize("answer", [["never mind"], ["no"]])
def test_a_guess_is_not_acted_on_as_it_unless_it_was_agreed_to(coffee, answer):
    talk = whichone.Conversation(coffee)
    for line in ["the cup next to the dog", *answer]:
        talk.hear(line)
    assert not talk.hear("pick it up").ready


@pytest.mark.models
def test_a_guess_that_was_agreed_to_is_acted_on(coffee):
    talk = whichone.Conversation(coffee)
    for line in ["the cup next to the dog", "yes"]:
        talk.hear(line)
    assert talk.hear("pick it up").ready


@pytest.mark.models
def test_a_thing_and_a_piece_of_it_are_not_two_things(data):
    assert whichone.point(data / "depth" / "0.jpg", "the drill").outcome == "found"
