"""A thing that has been moved, while the photo still shows it where it was."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scenery import numbered

import whichone
from whichone import Entity, Scene
from whichone.core import boxes, masks
from whichone.core.depth import Depth
from whichone.core.scene import Photo
from whichone.dialogue.commands.goals.pixels import foot_of, moved_in_depth, moved_in_picture
from whichone.formats.scenes import scene_from_dict
from whichone.listener.proposals.unlisted import faint_of, found_at
from whichone.render.moved import with_moves

RED, BLUE = (200, 20, 20), (20, 40, 200)
LEFT, MIDDLE, RIGHT = (40, 100, 120, 180), (240, 100, 320, 180), (460, 100, 540, 180)


def painted(*blocks):
    pixels = np.full((300, 600, 3), 235, np.uint8)
    for (left, top, right, bottom), colour in blocks:
        pixels[top:bottom, left:right] = colour
    return Photo(pixels, (600, 300))


def after_moving(scene, one, at):
    moved = moved_in_picture(scene.by_id[one], at, scene)
    return replace(scene, entities=[moved if entity.id == one else entity for entity in scene.entities])


@pytest.fixture
def blocks():
    mask = masks.mask_of(np.tri(80, dtype=bool), LEFT[:2], (600, 300))
    things = [Entity("red", "block", LEFT, mask=mask), Entity("blue", "block", MIDDLE)]
    return Scene(things, painted((LEFT, RED), (MIDDLE, BLUE)))


def test_its_mask_goes_with_it_and_putting_it_back_restores_it(blocks):
    red = blocks.by_id["red"]
    moved = after_moving(after_moving(blocks, "red", (400, 250)), "red", (500, 180)).by_id["red"]
    assert (moved.xyxy, moved.seen_xyxy, masks.extent_of(moved.mask)) == (RIGHT, LEFT, RIGHT)
    assert moved_in_picture(moved, foot_of(red), blocks) == red


@pytest.mark.parametrize("at", [(5, 180), (595, 20), (300, 299)])
def test_at_the_photos_edge_it_keeps_its_foot_and_survives_a_scene_file(blocks, at):
    scene = after_moving(blocks, "red", at)
    read = scene_from_dict(json.loads(json.dumps(scene.to_dict())), None, blocks.photo)
    assert read.entities == scene.entities and foot_of(read.by_id["red"]) == at


def test_neither_a_search_nor_a_faint_detection_leaves_a_ghost(blocks):
    faint = Entity("second", "block", (45, 100, 130, 170), score=0.3), Entity("other", "block", RIGHT, score=0.3)
    scene = after_moving(replace(blocks, faint=faint), "red", (400, 250))
    assert found_at((42, 98, 121, 183), "brick", scene) == scene.by_id["red"]
    assert [entity.id for entity in faint_of(scene)] == ["other"]


def test_what_a_search_finds_inside_it_has_gone_with_it(blocks):
    label = found_at((60, 120, 80, 130), "label", after_moving(blocks, "red", (500, 180)))
    assert (label.xyxy, label.seen_xyxy) == ((480, 120, 500, 130), (60, 120, 80, 130))


def test_it_is_drawn_where_it_went(blocks):
    scene = after_moving(blocks, "blue", (500, 180))
    picture = with_moves(scene.photo, scene.entities, (600, 300))
    assert picture.getpixel((500, 140)) == picture.getpixel((470, 110)) == BLUE != picture.getpixel((280, 140))


def test_with_depth_its_box_follows_by_projection(blocks):
    depth = Depth(np.ones((300, 600)), (400, 400, 280, 140))
    thing = Entity("blue", "block", MIDDLE, centre=(1, 0, 0), size=(0.2, 0.2, 0.2))
    scene = Scene([thing], replace(blocks.photo, depth=depth))
    moved = moved_in_depth(thing, (2, -0.5, 0), scene)
    assert (moved.xyxy, moved.seen_xyxy, moved.centre) == ((360, 120, 400, 160), MIDDLE, (2, -0.5, 0))
    assert moved_in_depth(moved, thing.centre, scene) == thing


@pytest.mark.models
def test_it_keeps_its_looks_also_in_a_resumed_conversation(blocks, tmp_path):
    Image.fromarray(blocks.photo.pixels).save(tmp_path / "blocks.png")
    photo = replace(blocks.photo, path=tmp_path / "blocks.png")
    scene = after_moving(replace(blocks, photo=photo), "red", (500, 180))
    whichone.Conversation(scene).save(tmp_path / "talk.jsonl")
    talk = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    for phrase in ("the red block", "the block on the right"):
        assert [(one.id, one.xyxy) for one in talk.hear(phrase).referents] == [("red", RIGHT)]


@pytest.mark.models
@pytest.mark.parametrize("red_is_at", [RIGHT, LEFT], ids=["it arrived", "the move failed"])
def test_a_new_view_finds_it_by_its_real_pixels(red_is_at):
    def view(*shown):
        things = [Entity(f"e{number}", "block", box) for number, (box, _) in enumerate(shown, 1)]
        return numbered(things, painted(*shown))

    talk = whichone.Conversation(after_moving(view((LEFT, RED), (MIDDLE, BLUE)), "e1", (500, 180)))
    talk.look(view((MIDDLE, BLUE), (red_is_at, RED)))
    assert {one.id: (one.xyxy, one.seen_xyxy) for one in talk.scene.entities} == {
        "e1": (red_is_at, None),
        "e2": (MIDDLE, None),
    }


@pytest.mark.models
def test_the_sample_photos_spoon_is_only_where_it_was_put(coffee):
    spoon = whichone.point(coffee, "the spoon").referents[0]
    answer = whichone.point(after_moving(coffee, spoon.id, (520, 360)), "all the spoons")
    assert [one.id for one in answer.referents] == [spoon.id]
    assert boxes.centres(np.array(answer.referents[0].xyxy))[0] == pytest.approx(520, abs=1)
