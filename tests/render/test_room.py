import numpy as np
import pytest
from PIL import ImageColor

import whichone
from whichone import Entity, Scene
from whichone.core.pose import Pose
from whichone.render import room
from whichone.render.picture import STYLES, draw_scene

ROBOT = Pose((-4, 0, 1), (1, 0, 0))


def cube(colour, y=0, z=0.5):
    return Entity(colour, "cube", attributes={"colour": colour}, centre=(0, y, z), size=(1, 1, 1))


def place_of(picture, channel):
    """The mean row and column of what is red (0) or green (1)."""
    pixels = np.asarray(picture).astype(int)
    return np.argwhere(pixels[..., channel] - np.delete(pixels, channel, -1).max(-1) > 60).mean(0)


def test_the_upper_block_of_a_stack_is_drawn_higher():
    picture = draw_scene(Scene([cube("red", z=1.5), cube("green")]))
    assert place_of(picture, 0)[0] < place_of(picture, 1)[0] - 100


def test_the_left_of_the_viewpoint_is_the_left_of_the_picture():
    picture = draw_scene(Scene([cube("red", y=2), cube("green", y=-2)], viewpoint=ROBOT))
    assert place_of(picture, 0)[1] < place_of(picture, 1)[1] - 100


@pytest.mark.parametrize("on_the_floor", [[], [Entity("bin", "bin", centre=(0, 2, 0.1), size=(0.2, 0.2, 0.2))]])
def test_a_robot_before_a_full_table_is_not_painted_on_its_side(on_the_floor):
    table = Entity("t", "table", attributes={"colour": "red"}, centre=(0, 0, 0.5), size=(1, 2, 1))
    cups = [Entity(f"c{n}", "cup", centre=(0, n / 10 - 0.8, 1.04), size=(0.06, 0.06, 0.08)) for n in range(16)]
    pixels = np.asarray(draw_scene(Scene([table, *cups, *on_the_floor], viewpoint=Pose((-1, 0, 1.4))))).astype(int)
    row, column = np.argwhere((pixels == room.ROBOT).all(-1)).max(0)
    red, green, _ = pixels[row + 8, column - 20]
    assert red - green < 10


def test_walls_and_ceiling_hide_nothing():
    wall = Entity("w", "wall", centre=(-1, 0, 2), size=(0.1, 4, 4))
    ceiling = Entity("c", "ceiling", centre=(0, 0, 1.5), size=(6, 6, 0.1))
    pixels = np.asarray(draw_scene(Scene([cube("red"), wall, ceiling], viewpoint=ROBOT))).astype(int)
    assert (pixels[..., 0] - pixels[..., 1] > 100).sum() > 10_000


@pytest.mark.parametrize(("label", "size"), [("cup", None), ("cup", (0.1, 0.1, 0.1)), ("wall", (3, 0.1, 2))])
def test_a_lone_referent_is_lit(label, size):
    picture = whichone.point(Scene([Entity("a", label, centre=(1, 2, 3), size=size)]), f"the {label}").draw()
    stage = np.asarray(picture)[:-200]
    assert (stage == ImageColor.getrgb(STYLES["found"][0])).all(-1).sum() > 500


def test_a_small_referent_keeps_its_colour():
    cup = Entity("a", "cup", attributes={"colour": "blue"}, centre=(0, 0, 0.05), size=(0.08, 0.08, 0.1))
    picture = whichone.point(Scene([cup, cube("red", y=4), cube("white", y=-4)]), "the cup").draw()
    pixels = np.asarray(picture).astype(int)
    assert (pixels[..., 2] - pixels[..., 1] > 120).sum() > 60
