from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor
from scenery import row

import whichone
from whichone.render.arrows import COLOUR
from whichone.render.picture import STYLES, WIDTH


def test_only_the_referent_is_outlined():
    picture = np.asarray(whichone.point(row("cup", "book", "cup"), "the left cup").draw())
    columns = np.flatnonzero((picture[:300] == ImageColor.getrgb(STYLES["found"][0])).all(-1).any(0))
    assert 0 < columns.min() < columns.max() < WIDTH / 3


def test_a_long_phrase_and_an_empty_scene_still_make_a_picture(tmp_path):
    whichone.point(row(), "the " + "very " * 390 + "red cup").draw(tmp_path / "answer.jpg")
    with Image.open(tmp_path / "answer.jpg") as picture:
        assert (picture.format, picture.width) == ("JPEG", WIDTH) and picture.height < 1.2 * WIDTH


@pytest.mark.parametrize(("file", "goal"), [("table.json", "laptop"), ("room.json", "counter")])
def test_a_move_has_an_arrow_and_a_forbidden_one_has_none(file, goal):
    def has_arrow(command):
        picture = whichone.command(Path(__file__).parents[2] / "examples" / file, command).draw()
        return (np.asarray(picture) == ImageColor.getrgb(COLOUR)).all(-1).any()

    assert has_arrow(f"put the red cup on the {goal}")
    assert not has_arrow(f"don't put the red cup on the {goal}")


def shows(picture, colour):
    return (np.asarray(picture) == ImageColor.getrgb(colour)).all(-1).any()


def test_a_turn_is_drawn_as_its_order_is():
    scene, line = row("cup", "book", "laptop"), "put the cup on the book, but don't touch the laptop"
    assert whichone.Conversation(scene).hear(line).draw() == whichone.command(scene, line).draw()


def test_an_order_that_is_not_ready_has_nothing_green_although_its_things_are_found():
    talk = whichone.Conversation(row("cup", "book"))
    assert shows(talk.hear("take the book, but don't touch the cup").draw(), STYLES["found"][0])
    assert not shows(talk.hear("take the cup").draw(), STYLES["found"][0])


@pytest.mark.parametrize("line", ["thanks", "what is new?"])
def test_a_line_that_names_nothing_has_no_badge(line):
    picture = whichone.Conversation(row("cup", "book")).hear(line).draw()
    assert not any(shows(picture, colour) for colour, _ in STYLES.values())
