import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scenery import ROOM

import whichone
from whichone import Entity, InputError, Pose, Scene
from whichone.formats.scenes import scene_from_dict

BOXED = {"id": "b", "label": "cup", "xyxy": [10, 20, 60, 90]}
PLACED = {"id": "c", "label": "cup", "centre": [1, 2, 3]}
FAULTS = [
    ({"centre": [1, float("nan"), 3]}, {}, 'entity 1: "centre" must be finite'),
    ({"centre": [1, 2]}, {}, 'entity 1: "centre" must be three numbers'),
    ({"centre": None}, {}, 'entity 1: no "xyxy" or "centre"'),
    ({"size": [1, -1, 1]}, {}, 'entity 1: "size" must not be negative'),
    ({"size": [1, float("inf"), 1]}, {}, 'entity 1: "size" must be finite'),
    ({"centre": None, "xyxy": [0, 0, 9, 9], "size": "large"}, {}, 'entity 1: "size" needs a "centre"'),
    ({"yaw": 90}, {}, 'entity 1: "yaw" is in radians'),
    ({"aliases": [""]}, {}, 'entity 1: "aliases" is empty'),
    ({"attributes": {"colour": "#c21f1"}}, {}, 'entity 1: "colour" must be'),
    ({"attributes": {"colour": [300, 0, 0]}}, {}, 'entity 1: "colour" must be'),
    ({}, {"viewpoint": {"position": [0, 0, 1], "facing": [0, 0, 0]}}, '"viewpoint": "facing" has no length'),
    ({}, {"speaker": {"position": [0, float("inf"), 1]}}, '"speaker": "position" must be finite'),
    ({}, {"speaker": {"position": [0, 0, 1], "yaw": 1}}, '"speaker".*yaw'),
    ({}, {"speaker": "Anna"}, '"speaker".*Anna'),
]


def test_version_2_loads_whole_and_is_written_back_the_same():
    scene = whichone.look(ROOM)
    assert scene.to_dict() == json.loads(ROOM.read_text()) | {"version": 3}
    assert (scene.speaker, scene.by_id["c1"].aliases) == (Pose((4, 0, 1.6)), ("beaker",))


@pytest.mark.parametrize(("entity", "poses", "cause"), FAULTS)
def test_a_fault_is_named_in_a_file_and_in_a_program(entity, poses, cause, write):
    with pytest.raises(InputError, match=rf"room\.json: {cause}"):
        whichone.look(write("room.json", {"version": 2, "entities": [PLACED | entity], **poses}))
    with pytest.raises(InputError, match=cause):
        whichone.look(Scene([Entity(**PLACED | entity)], **poses))


def test_center_is_centre_unless_they_differ():
    assert scene_from_dict({"entities": [{"label": "cup", "center": [1, 2, 3]}]}, None).entities[0].centre == (1, 2, 3)
    with pytest.raises(InputError, match="differ"):
        scene_from_dict({"entities": [PLACED | {"center": [0, 0, 0]}]}, None)


def test_each_thing_in_a_photo_needs_a_box(write, tmp_path):
    Image.new("RGB", (50, 50)).save(tmp_path / "photo.png")
    with pytest.raises(InputError, match=r'entity 1: no "xyxy" .* in a photo'):
        whichone.look(write("room.json", {"version": 2, "image": "photo.png", "entities": [PLACED]}))


@pytest.mark.parametrize(
    ("heading", "entity", "is_partial"),
    [
        ({"version": 2, "closed": False}, PLACED, True),
        ({"version": 2, "closed": False}, BOXED, True),
        ({"version": 2}, PLACED, False),
        ({"version": 2}, BOXED, False),
        ({"version": 1, "closed": False}, BOXED, False),
        ({"closed": False}, PLACED, False),
        ({"closed": False}, BOXED | {"aliases": ["mug"]}, False),
    ],
)
def test_version_1_has_no_incomplete_list_and_writing_keeps_that(heading, entity, is_partial):
    scene = scene_from_dict({**heading, "entities": [entity]}, None)
    again = scene_from_dict(json.loads(json.dumps(scene.to_dict())), None)
    assert (scene.source.is_partial, scene.to_dict()["version"]) == (is_partial, 3)
    assert (again.source, again.entities) == (scene.source, scene.entities)


def test_a_scene_that_is_closed_afterwards_is_complete():
    assert not replace(whichone.look(ROOM), closed=True).source.is_partial


def test_version_1_keeps_its_own_keys_and_has_odd_colours_as_text():
    entity = BOXED | {"attributes": {"colour": 17}}
    scene = scene_from_dict({"speaker": "Anna", "viewpoint": {"name": "left"}, "entities": [entity]}, None)
    assert (scene.speaker, scene.viewpoint, scene.entities[0].attributes) == (None, None, {"colour": "17"})
    assert scene_from_dict(scene.to_dict(), None).entities == scene.entities


def test_a_program_may_give_numpy_values():
    attributes = {"colour": np.array([200, 20, 20], np.uint8), "held": np.True_}
    cup = Entity("c", "cup", None, attributes, centre=np.ones(3), size=[np.float32(0.5)] * 3, yaw=np.float32(1))
    scene = Scene([cup], viewpoint=Pose(np.zeros(3), np.array([1, 0, 0])), speaker={"position": np.ones(3)})
    assert json.loads(json.dumps(whichone.look(scene).to_dict())) == {
        "version": 3,
        "closed": True,
        "viewpoint": {"position": [0, 0, 0], "facing": [1, 0, 0]},
        "speaker": {"position": [1, 1, 1]},
        "entities": [
            {"id": "c", "label": "cup", "centre": [1, 1, 1], "size": [0.5] * 3, "yaw": 1}
            | {"attributes": {"colour": [200, 20, 20], "held": True}}
        ],
    }


def test_a_room_cannot_become_detections():
    with pytest.raises(InputError, match='"t1" has no "xyxy"'):
        whichone.to_detections(whichone.look(ROOM))


def test_look_lists_centres_and_sizes(run):
    _, out, _ = run("look", ROOM)
    assert out.splitlines()[0].endswith("100%  at [2, 0, 0.35]  size [0.8, 1.6, 0.7]")


def test_a_program_cannot_build_a_picture_that_would_be_refused_as_a_file():
    with pytest.raises(InputError, match='"colour" must be'):
        whichone.look(Scene([Entity(**BOXED, attributes={"colour": "#c21f1"})]))
