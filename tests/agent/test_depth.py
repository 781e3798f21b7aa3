import io
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from rendering import BLANK, INTRINSICS, SURROUNDINGS, TABLE, axes, render, standing
from scenery import heard

import whichone
from whichone import Agent, InputError
from whichone.listener.proposals.unlisted import found_at

CUP = standing(0.8, 0.1)


def looked_at(things, spoil=lambda depth, boxes: depth, **camera):
    """`things` maps ids such as "cup1" to solids."""
    depth, boxes = render(list(things.values()), **camera)
    listed = [{"id": id, "label": id.rstrip("123"), "xyxy": box} for id, box in zip(things, boxes, strict=True)]
    return Agent(detector=lambda _: listed).look(BLANK, depth=spoil(depth, boxes), intrinsics=INTRINSICS)


def noisy_with_holes(depth, _):
    random = np.random.default_rng(1)
    return (depth + random.normal(0, 0.002, depth.shape)) * (random.random(depth.shape) > 0.3)


@pytest.mark.parametrize("camera", [{"pitch": 17}, {"pitch": 40, "roll": -5}, {"pitch": 25, "roll": 12}])
@pytest.mark.parametrize("spoil", [lambda depth, _: depth, noisy_with_holes])
def test_things_are_measured_in_level_axes_however_the_camera_is_held(camera, spoil):
    things = {"cup": CUP, "bottle": standing(0.7, -0.2, (0.06, 0.06, 0.15))}
    scene = looked_at(things, spoil, **camera)
    for id, (centre, size) in things.items():
        assert scene.by_id[id].centre == pytest.approx(centre, abs=0.015)
        assert scene.by_id[id].size == pytest.approx(size, abs=0.025)
    in_camera = scene.viewpoint.to_camera(scene.by_id["cup"].centre)
    assert in_camera == pytest.approx(axes(camera["pitch"], camera.get("roll", 0)) @ CUP[0], abs=0.015)
    assert scene.viewpoint.from_camera(in_camera) == pytest.approx(scene.by_id["cup"].centre)


def test_a_thing_that_is_partly_hidden_is_not_placed_at_what_hides_it():
    far = standing(1.2, 0, (0.1, 0.25, 0.2))
    scene = looked_at({"box": far, "bottle": standing(0.7, 0, (0.04, 0.04, 0.35))})
    assert scene.by_id["box"].centre == pytest.approx(far[0], abs=0.03)


def test_a_searched_thing_in_a_loose_box_is_measured():
    scene = looked_at({"cup": CUP})
    loose = tuple(np.add(scene.by_id["cup"].xyxy, (-10, -10, 10, 10)))
    assert found_at(loose, "stapler", scene).centre == pytest.approx(CUP[0], abs=0.015)


def test_a_table_whose_box_nearly_fills_the_photo_is_its_top_and_not_what_stands_on_it():
    things = [standing(0.6, 0, (0.1, 0.25, 0.2)), standing(0.9, 0.3, (0.1, 0.2, 0.25))]
    depth, boxes = render(things, pitch=35)
    listed = [{"id": "table", "label": "table", "xyxy": (0, 2, 320, 237)}, {"label": "box", "xyxy": boxes[0]}]
    scene = Agent(detector=lambda _: listed).look(BLANK, depth=depth, intrinsics=INTRINSICS)
    table = scene.by_id["table"]
    assert table.centre[2] + table.size[2] / 2 == pytest.approx(TABLE, abs=0.01)
    assert table.centre[0] + table.size[0] / 2 < 1.65


def test_without_a_supporting_surface_the_cameras_up_is_used():
    wall = np.full(BLANK.shape[:2], 3000, np.uint16)
    wall[100:140, 140:180] = 1000
    agent = Agent(detector=lambda _: [{"label": "cup", "xyxy": [130, 90, 190, 150]}])
    scene = agent.look(BLANK, depth=wall, intrinsics=INTRINSICS)
    assert scene.viewpoint.facing == (1, 0, 0)
    assert scene.entities[0].centre == pytest.approx((1, 0, 0), abs=0.01)


def test_a_thing_without_readings_has_no_centre_and_is_judged_in_the_picture():
    def glass(depth, boxes):
        left, top, right, bottom = boxes[0]
        depth[top:bottom, left:right] = np.nan
        return depth

    scene = looked_at({"cup1": CUP, "cup2": standing(1.3, -0.2)}, glass)
    assert scene.by_id["cup1"].centre is None
    assert heard(scene, "the nearest cup") == "found cup1"


@pytest.fixture(scope="module")
def misleading():
    """The near cup is small and high in the picture, and the far one looks as if it stood on the book."""
    return looked_at(
        {
            "box": standing(0.7, 0.2, (0.15, 0.15, 0.25)),
            "cup1": standing(0.7, 0.2, (0.05, 0.05, 0.06), on=TABLE + 0.25),
            "book": standing(0.8, -0.15, (0.04, 0.2, 0.12)),
            "cup2": standing(1.2, -0.22, (0.08, 0.08, 0.09)),
            "bowl": standing(1.35, -0.1, (0.12, 0.12, 0.05)),
            "table": SURROUNDINGS[0],
        }
    )


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("the nearest cup", "found cup1"),
        ("the cup closest to me", "found cup1"),
        ("the biggest cup", "found cup2"),
        ("the tall cup", "found cup2"),
        ("the cup on the box", "found cup1"),
        ("the cup on the table", "found cup2"),
        ("the cup on the book", "missing"),
        ("the cup behind the book", "found cup2"),
        ("the cup in front of the book", "missing"),
        ("the cup next to the bowl", "found cup2"),
        ("the cup closest to the bowl", "found cup2"),
        ("the left cup", "found cup1"),
    ],
)
def test_spatial_words_use_metres(misleading, phrase, expected):
    assert heard(misleading, phrase) == expected


def test_a_scene_file_keeps_the_positions_and_the_camera(misleading, write, tmp_path):
    Image.fromarray(BLANK).save(tmp_path / "a.png")
    again = whichone.look(write("scene.json", {**misleading.to_dict(), "image": "a.png"}))
    assert again.viewpoint == misleading.viewpoint
    assert heard(again, "the cup behind the book") == "found cup2"


def test_a_ray_points_into_a_photo_with_depth(misleading):
    assert whichone.point(misleading, "that", ray=((1.2, -1, 0), (0, 0.78, -0.35))).referents[0].id == "cup2"


def test_the_command_reads_millimetres_and_metres_alike(run, write, tmp_path):
    depth, (box,) = render([CUP])
    Image.fromarray(BLANK).save(tmp_path / "a.png")
    Image.fromarray((depth * 1000).round().astype(np.uint16)).save(tmp_path / "d.png")
    np.save(tmp_path / "d.npy", depth)
    scene = write("scene.json", {"image": "a.png", "entities": [{"label": "cup", "xyxy": box}]})
    np.save(tmp_path / "cm.npy", depth * 100)
    for name, *scale in (["d.png"], ["d.npy"], ["cm.npy", "--depth-scale", "0.01"]):
        _, out, _ = run("look", scene, "--json", "--depth", tmp_path / name, "--intrinsics", "300,300,160,120", *scale)
        assert json.loads(out)["entities"][0]["centre"] == pytest.approx(CUP[0], abs=0.015)


def test_a_new_view_in_chat_keeps_the_scale_or_states_its_own(run, write, tmp_path, monkeypatch):
    depth, (box,) = render([CUP])
    Image.fromarray(BLANK).save(tmp_path / "a.png")
    np.save(mm := tmp_path / "mm.npy", depth * 1000)
    np.save(cm := tmp_path / "cm.npy", depth * 100)
    scene = write("scene.json", {"image": "a.png", "entities": [{"label": "cup", "xyxy": box}]})
    lines = f"/look {scene} --depth {mm}\nthe cup\n/look {scene} --depth {cm} --depth-scale 0.01\nthe cup\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    _, out, _ = run("chat", scene, "--json", "--depth", mm, "--intrinsics", "300,300,160,120", "--depth-scale", "0.001")
    turns = [json.loads(line) for line in out.splitlines()]
    assert not any("error" in turn for turn in turns)
    assert [turn["referents"][0]["centre"] for turn in turns[1::2]] == [pytest.approx(CUP[0], abs=0.015)] * 2


def cup_in(depth, box, **options):
    agent = Agent(detector=lambda _: [{"label": "cup", "xyxy": box}])
    return agent.look(BLANK, depth=depth, intrinsics=INTRINSICS, **options)


@pytest.mark.parametrize(
    ("scale", "number"), [(0.00025, np.uint16), (0.001, np.float32), (10, float), (0.01, np.uint8)]
)
def test_a_scale_gives_the_metres_for_each_unit(scale, number):
    depth, (box,) = render([CUP])
    values = (depth / scale).clip(max=255 if number is np.uint8 else None).astype(number)
    assert cup_in(values, box, depth_scale=scale).entities[0].centre == pytest.approx(CUP[0], abs=0.02)


@pytest.mark.parametrize(("far", "scale"), [(10, None), (100, None), (1e6, None), (4, 4)])
def test_a_simulators_far_plane_is_no_reading(far, scale):
    depth, (box,) = render([CUP], pitch=5)
    is_sky = depth > 1.7
    scene = cup_in(np.where(is_sky, far, depth) / (scale or 1), box, depth_scale=scale)
    assert is_sky.mean() > 0.5 and (np.isnan(scene.photo.depth.metres) == is_sky).all()


@pytest.mark.parametrize(
    ("scale", "message"),
    [(None, "shares of a range"), (1e4, "metres for each unit"), (0, "above zero"), ("1", "a number")],
)
def test_a_missing_or_wrong_scale_is_refused(scale, message):
    depth, (box,) = render([CUP])
    with pytest.raises(InputError, match=message):
        cup_in(np.where(depth > 2, 1, depth / 10), box, depth_scale=scale)


FLAT = np.ones(BLANK.shape[:2])


@pytest.mark.parametrize(
    ("depth", "intrinsics", "message"),
    [
        (FLAT, None, "needs the camera's intrinsics"),
        (None, INTRINSICS, "go with a depth frame"),
        (FLAT[:100], INTRINSICS, "320 x 100 and the photo is 320 x 240"),
        (FLAT * 800, INTRINSICS, "800 metres, so it must be in another unit"),
        (FLAT.astype(np.uint16), INTRINSICS, "1 millimetres, so it must be in another unit"),
        (BLANK, INTRINSICS, "lost its scale"),
        (-FLAT, INTRINSICS, "negative"),
        (__file__, INTRINSICS, "not a whole 16-bit PNG"),
        (FLAT, (300, 300, 160), "must be fx, fy, cx and cy"),
        (FLAT, (0.9, 0.9, 0.5, 0.5), "focal lengths in pixels"),
        (FLAT, (900, 900, 640, 360), "for this resolution"),
    ],
)
def test_bad_depth_gets_one_message(depth, intrinsics, message):
    with pytest.raises(InputError, match=message):
        Agent(detector=lambda _: []).look(BLANK, depth=depth, intrinsics=intrinsics)


def test_depth_needs_a_photo_and_never_overwrites_positions(misleading):
    for scene, message in [(misleading, "already has positions"), (replace(misleading, photo=None), "has none")]:
        with pytest.raises(InputError, match=message):
            whichone.look(scene, depth=FLAT, intrinsics=INTRINSICS)
