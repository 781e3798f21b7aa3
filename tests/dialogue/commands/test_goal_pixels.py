"""Goals in scenes without metres."""

import random
from dataclasses import replace

import numpy as np
import pytest

from whichone import Entity, Scene
from whichone.core import boxes, masks
from whichone.core.description import Distance, Relation
from whichone.core.gesture import Pixel
from whichone.core.scene import Photo
from whichone.dialogue.commands.goals.pixels import foot_of, moved_in_picture, pixel_for

TABLE = Entity("table", "table", (50, 200, 750, 500))
CUP = Entity("cup", "cup", (370, 190, 430, 270))
APPLE = Entity("apple", "apple", (600, 230, 640, 270))
BOTTLE = Entity("bottle", "bottle", (170, 170, 210, 270))
SHELF = Scene(
    [
        Entity("cup", "cup", (100, 170, 160, 240)),
        Entity("laptop", "laptop", (300, 100, 480, 240)),
        Entity("book", "book", (600, 200, 680, 240)),
    ]
)


def photo_of(*entities, pixels=None):
    return Scene(entities, Photo(np.full((600, 800, 3), 150, np.uint8) if pixels is None else pixels, (800, 600)))


def put(scene, thing, name=None, *landmarks, **options):
    places = [(Relation(name), [scene.by_id[one] for one in landmarks])] if name else []
    return pixel_for(scene.by_id[thing], places, scene, **options)


def box_at(scene, thing, at):
    return np.array([moved_in_picture(scene.by_id[thing], at, scene).box])


def test_a_thing_goes_on_the_top_of_a_table_and_not_on_its_legs_or_on_what_stands_there():
    scene = photo_of(TABLE, CUP, APPLE)
    x, y = at = put(scene, "apple", "on", "table")
    assert 50 < x < 750 and 200 < y < 310
    assert boxes.shared_areas(box_at(scene, "apple", at), np.array([CUP.box])) == 0


def test_a_thing_goes_on_the_seat_of_a_sofa_and_not_on_its_back():
    _, y = put(photo_of(Entity("sofa", "sofa", TABLE.box), APPLE), "apple", "on", "sofa")
    assert 320 <= y <= 410


def test_it_keeps_well_clear_of_what_is_forbidden():
    scene = photo_of(TABLE, CUP, APPLE)
    at = put(scene, "apple", "on", "table", clear_of=["cup"])
    assert boxes.gaps(box_at(scene, "apple", at), np.array([CUP.box])) > 35


def test_a_place_where_it_would_touch_what_is_forbidden_is_no_place():
    scene = photo_of(Entity("tray", "tray", (345, 200, 455, 280)), CUP, Entity("pan", "pan", (600, 230, 680, 270)))
    assert put(scene, "pan", "on", "tray") is not None
    assert put(scene, "pan", "on", "tray", clear_of=["cup"]) is None


def test_an_outline_that_is_all_covered_gives_way_to_the_surfaces_box():
    def outlined(table):
        return replace(table, mask=masks.mask_of(np.ones((40, 40), bool), (380, 210), (800, 600)))

    scene = photo_of(TABLE, CUP, APPLE)
    assert put(scene, "apple", "on", "table", outlined=outlined) == put(scene, "apple", "on", "table")


def test_the_pixel_is_inside_the_surfaces_mask():
    mask = masks.mask_of(np.ones((100, 150), bool), (50, 200), (800, 600))
    x, y = put(photo_of(Entity("table", "table", TABLE.box, mask=mask), APPLE), "apple", "on", "table")
    assert masks.covers(mask, np.array(x), np.array(y))


def test_it_keeps_off_a_thing_that_is_in_the_photo_but_not_listed():
    pixels = np.full((600, 800, 3), 150, np.uint8)
    pixels[200:310, 320:480] = 200, 0, 0
    x, _ = put(photo_of(TABLE, APPLE, pixels=pixels), "apple", "on", "table")
    assert not 320 <= x <= 480


@pytest.mark.parametrize(
    ("name", "landmarks", "region"),
    [
        ("left", ["cup"], (290, 240, 350, 300)),
        ("right", ["cup"], (450, 240, 510, 300)),
        ("near", ["bottle"], (100, 240, 280, 310)),
        ("between", ["cup", "bottle"], (260, 240, 320, 300)),
        ("behind", ["cup"], (300, 200, 500, 250)),
        ("before", ["cup"], (340, 271, 460, 310)),
        ("left", [], (540, 250, 600, 290)),
        ("left", ["table"], (50, 200, 300, 310)),
    ],
)
def test_a_place_by_a_landmark_is_on_the_same_surface(name, landmarks, region):
    x, y = put(photo_of(TABLE, CUP, APPLE, BOTTLE), "apple", name, *landmarks)
    assert region[0] <= x <= region[2] and region[1] <= y <= region[3]


def test_a_bit_is_less_than_a_plain_move():
    scene = photo_of(TABLE, APPLE)
    a_bit = pixel_for(APPLE, [(Relation("left", distance=Distance(0.5)), [])], scene)
    assert put(scene, "apple", "left")[0] < a_bit[0] < foot_of(APPLE)[0]


def test_there_is_the_very_pixel_if_it_is_free_and_else_one_close_by():
    scene = photo_of(TABLE, CUP, APPLE)
    assert put(scene, "apple", "there", pointed=Pixel(251, 263)) == (251, 263)
    x, y = put(scene, "apple", "there", pointed=Pixel(425, 260))
    assert 430 < x < 480 and 230 < y < 300


def test_a_covered_surface_has_no_place_but_a_full_bowl_takes_more():
    bowl, fruit = Entity("bowl", "bowl", (300, 200, 400, 260)), Entity("pear", "pear", (295, 190, 405, 262))
    scene = photo_of(TABLE, bowl, fruit, APPLE)
    assert put(scene, "apple", "on", "bowl") is None
    x, y = put(scene, "apple", "in", "bowl")
    assert 300 < x < 400 and 200 < y < 260


def test_things_that_are_seen_from_the_side_stay_on_their_line_or_on_each_other():
    assert put(SHELF, "cup", "on", "book") == pytest.approx((640, 200), abs=1)
    x, y = put(SHELF, "book", "left", "laptop")
    assert 200 <= x <= 260 and y == 240
    assert put(SHELF, "book") == pytest.approx((640, 240), abs=1)


@pytest.mark.parametrize("seed", range(8))
def test_things_that_are_placed_in_turn_do_not_overlap_and_can_be_put_back(seed):
    chance = random.Random(seed)
    things = [
        Entity(f"a{n}", "apple", boxes.as_box((70 * n, 20, 70 * n + chance.uniform(20, 50), chance.uniform(40, 60))))
        for n in range(5)
    ]
    scene = photo_of(TABLE, CUP, *things)
    for thing in things:
        moved = moved_in_picture(thing, at := put(scene, thing.id, "on", "table"), scene)
        assert foot_of(moved) == at
        assert moved_in_picture(moved, foot_of(thing), scene) == thing
        scene = photo_of(*(moved if one.id == thing.id else one for one in scene.entities))
    placed = boxes.stack(one.box for one in scene.entities[1:])
    assert not np.triu(boxes.shared_areas(placed, placed), 1).any()
