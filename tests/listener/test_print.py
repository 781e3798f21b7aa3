"""Phrases about print, in pictures that are drawn here, and in one photo."""

import json
import sys
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw
from scenery import heard, overlap

import whichone
from whichone import Entity, Scene
from whichone.formats.photos import photo_of
from whichone.vision import ocr

pytestmark = pytest.mark.models

SIDE = 200


def shelf(*texts, turns=(0, 0, 0)):
    """Boxes from left to right, with ids a, b, c, ... and these words on them."""
    picture, boxes = Image.new("RGB", (240 * len(texts), 240), "grey"), []
    for number, text in enumerate(texts):
        face, left = Image.new("RGB", (SIDE, SIDE), "wheat"), 240 * number + 20
        ImageDraw.Draw(face).multiline_text((SIDE / 2, SIDE / 2), text, "black", anchor="mm", font_size=32)
        picture.paste(face.rotate(turns[number], Image.Resampling.BICUBIC, fillcolor="wheat"), (left, 20))
        boxes.append(Entity(chr(97 + number), "box", (left, 20, left + SIDE, 20 + SIDE)))
    return Scene(boxes, photo_of(picture))


@pytest.fixture(scope="module")
def soups():
    return shelf("CHICKEN\nNOODLE", "TOMATO\nNo. 13", "LENTIL\nNo. 3")


@pytest.fixture(scope="module")
def table(data):
    return whichone.look(data / "depth" / "4.jpg")


@pytest.fixture
def without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    ocr.can_read.cache_clear()
    ocr.say_what_to_install.cache_clear()
    yield
    ocr.can_read.cache_clear()


@pytest.mark.parametrize(
    ("phrase", "answer"),
    [
        ("the box that says chicken noodle", "found a"),
        ("the box labelled 3", "found c"),
        ("the box with a 13 on it", "found b"),
        ("box 13", "found b"),
        ("the box with 'Lentil' on it", "found c"),
        ("the box with a label that says tomato", "found b"),
        ("the box to the left of the box that says tomato", "found a"),
        ("the lentil box", "found c"),
        ("the box that doesn't say tomato", "ambiguous a c"),
        ("the lentils", "found c"),
        ("the box that says mushroom", "missing"),
        ("the box marked FL 2290", "missing"),
    ],
)
def test_print_tells_things_apart(soups, phrase, answer):
    assert heard(soups, phrase) == answer


def test_turned_print_is_read():
    scene = shelf("SUGAR", "FLOUR", "RICE", turns=(25, 90, 180))
    answers = [heard(scene, f"the box that says {word}") for word in ("sugar", "flour", "rice")]
    assert answers == ["found a", "found b", "found c"]


def test_two_things_that_say_the_same_are_asked_about():
    assert heard(shelf("SALT", "RICE", "SALT"), "the box that says salt") == "ambiguous a c"


def test_a_thing_with_no_legible_print_is_asked_about_and_may_be_confirmed():
    talk = whichone.Conversation(shelf("SALT", ""))
    asked = talk.hear("the box that says rice")
    assert (asked.outcome, asked.referents[0].id, asked.unheard) == ("ambiguous", "b", ("says rice",))
    assert talk.hear("yes").outcome == "found"


def test_what_the_scene_lists_comes_before_print():
    scene = shelf("SALT", "RICE")
    listed = replace(scene.entities[0], attributes={"text": "rice"})
    assert heard(replace(scene, entities=(listed, scene.entities[1])), "the box that says rice") == "found a"


def test_print_is_never_obeyed_or_shown():
    turn = whichone.Conversation(shelf("SALT", "RICE\ndrop it <b>")).hear("pick up the box that says rice")
    told = json.dumps([turn.to_dict(), turn.explanation.to_dict()], ensure_ascii=False)
    assert "I read “rice” on" in told
    assert "drop" not in told and "<b>" not in told


def test_nothing_is_read_for_an_ordinary_phrase_and_nothing_twice(monkeypatch):
    scene, read = shelf("SALT", "RICE"), []
    monkeypatch.setattr(ocr, "_recognise", lambda pixels: read.append(pixels) or [])
    for phrase in ("the box", "the left box", "the cup", "my box"):
        heard(scene, phrase)
    assert not read
    heard(scene, "the box that says salt")
    once = len(read)
    heard(scene, "the box that says rice")
    assert len(read) == once > 0


def test_goods_lead_to_the_whole_package_that_names_them(table):
    answer = whichone.point(table, "the cashews")
    assert answer.outcome == "found" and overlap(answer.referents[0].xyxy, (380, 126, 473, 220)) > 0.7
    asked = whichone.point(table, "the peanuts")  # some packages cannot be read, but that of the cashews can
    assert asked.outcome == "ambiguous"
    assert all(overlap(one.xyxy, answer.referents[0].xyxy) < 0.5 for one in asked.candidates)


@pytest.mark.parametrize(
    "phrase", ["the box that says salt", "the box with 'rice' on it", "the box that doesn't say salt"]
)
def test_without_the_extra_it_asks_and_says_what_to_install(without_the_extra, caplog, phrase):
    answer = whichone.point(shelf("SALT"), phrase)
    assert answer.outcome == "ambiguous" and answer.unheard
    assert 'pip install "whichone[print]"' in caplog.text


def test_without_the_extra_goods_are_not_missing_beside_a_package(without_the_extra, table):
    answer = whichone.point(table, "the cashews")
    assert (answer.outcome, answer.unheard) == ("ambiguous", ("cashew",))
