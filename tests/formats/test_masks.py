import json

import numpy as np
import pytest
import supervision as sv
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

import whichone
from whichone.core.masks import extent_of, grip_of, mask_of, runs_in, sampled
from whichone.formats.masks import filled, mask_from, rescaled


def pixels_of(mask):
    height, width = mask["size"]
    return sampled(mask, (0, 0, width, height), (width, height))


def block(left, top, right, bottom, size=(100, 80)):
    inside = np.zeros(size[::-1], bool)
    inside[top:bottom, left:right] = True
    return inside


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (100, 80), "grey").save(tmp_path / "a.png")
    return tmp_path / "a.png"


def coco(write, segmentation, size=(100, 80)):
    annotation = {"id": 7, "image_id": 1, "category_id": 1, "bbox": [10, 20, 30, 40], "segmentation": segmentation}
    image = {"id": 1, "file_name": "a.png", "width": size[0], "height": size[1]}
    return write(
        "coco.json", {"images": [image], "categories": [{"id": 1, "name": "cup"}], "annotations": [annotation]}
    )


@settings(derandomize=True, max_examples=150)
@given(arrays(bool, st.tuples(st.integers(1, 40), st.integers(1, 40))).filter(np.any))
def test_any_mask_is_written_as_supervision_reads_it_and_is_gripped_inside(inside):
    mask = mask_from(inside, None)
    assert (sv.rle_to_mask(mask["counts"], inside.shape[::-1]) == inside).all()
    assert (pixels_of(mask) == inside).all()
    x, y = grip_of(mask)
    assert inside[y, x]


def test_a_part_of_a_photo_gives_the_mask_of_the_whole():
    mask = mask_of(np.ones((40, 30), bool), (10, 20), (100, 80))
    assert runs_in(mask["counts"])[:3] == [820, 40, 40] and extent_of(mask) == (10, 20, 40, 60)


def test_a_ring_is_gripped_on_its_rim_and_not_in_its_hole():
    distance = np.hypot(*(np.indices((400, 400)) - 200))
    x, y = grip_of(mask_from((distance > 120) & (distance < 180), None))
    assert distance[y, x] == pytest.approx(150, abs=12)


def test_a_wire_is_gripped_on_it():
    inside = np.eye(1000, dtype=bool)[::-1]
    inside[1:-1] = np.roll(inside[1:-1], 1, 1)
    x, y = grip_of(mask_from(inside, None))
    assert inside[y, x]


def test_a_polygon_covers_the_pixels_whose_middles_are_inside():
    corners = np.array([[10, 20], [40, 20], [40, 60], [10, 60]])
    assert (pixels_of(filled([corners], (100, 80))) == block(10, 20, 40, 60)).all()


def test_a_mask_follows_its_photo_to_another_size():
    assert (
        pixels_of(rescaled(mask_from(block(10, 20, 40, 60), None), (50, 40))) == block(5, 10, 20, 30, (50, 40))
    ).all()


RUNS = [820, *[40, 40] * 29, 40, 4820]


@pytest.mark.parametrize(
    "segmentation",
    [[[10, 20, 40, 20, 40, 60, 10, 60]], {"size": [80, 100], "counts": RUNS}, mask_from(block(10, 20, 40, 60), None)],
)
def test_each_of_cocos_forms_reaches_the_answer(photo, write, segmentation):
    answer = whichone.point(photo, "the cup", boxes=coco(write, segmentation))
    (referent,) = json.loads(json.dumps(answer.to_dict()))["referents"]
    assert (pixels_of(referent["mask"]) == block(10, 20, 40, 60)).all()
    assert referent["grip"] == pytest.approx([25, 40], abs=1)


@pytest.mark.parametrize("segmentation", [[], [[]], None, {}, [[1, 2, 3, 4]], ""])
def test_an_empty_segmentation_is_no_mask(photo, write, segmentation):
    assert whichone.look(photo, boxes=coco(write, segmentation)).entities[0].mask is None


def test_a_yolo_outline_is_kept(photo, write):
    write("classes.txt", "cup\n")
    write("data.yaml", "task: segment\nnames: [cup]\n")
    (cup,) = whichone.look(photo, boxes=write("a.txt", "0 0.1 0.25 0.4 0.25 0.4 0.75 0.1 0.75\n")).entities
    assert (pixels_of(cup.mask) == block(10, 20, 40, 60)).all()


def test_supervisions_masks_go_there_and_back():
    masks = np.array([block(10, 20, 40, 60)])
    seen = sv.Detections(np.array([[10.0, 20, 40, 60]]), masks, data={"class_name": np.array(["cup"])})
    assert (whichone.to_detections(whichone.point(whichone.from_detections(seen), "the cup")).mask == masks).all()


def test_a_scene_file_keeps_its_masks(photo, write):
    scene = whichone.look(photo, boxes=coco(write, [[10, 20, 40, 20, 25, 60]]))
    assert scene.to_dict()["version"] == 3
    assert whichone.look(write("scene.json", scene.to_dict())).entities == scene.entities


def test_a_drawing_lights_the_mask_and_not_its_box(photo, write):
    picture = whichone.point(photo, "the cup", boxes=coco(write, [[10, 20, 40, 20, 10, 60]])).draw()
    inside, corner, outside = (
        picture.getpixel((int(12.8 * x), int(12.8 * y))) for x, y in [(13, 45), (36, 56), (80, 70)]
    )
    assert inside == (128, 128, 128) and corner == outside != inside


@pytest.mark.parametrize(
    ("mask", "cause"),
    [
        ({"size": [40, 50], "counts": [10, 1990]}, "the mask is 50 x 40 pixels, but the photo is 100 x 80"),
        ({"size": [80, 100], "counts": [10, 20]}, "do not add up to 100 x 80"),
        ({"size": [80, 100], "counts": "not so"}, "not in COCO's compressed form"),
        ({"size": [10**5, 10**5], "counts": [0]}, "height and width"),
        ("mask.png", "a mask must be"),
    ],
)
def test_a_bad_mask_is_refused_with_its_place(photo, write, mask, cause):
    file = write("scene.json", {"image": "a.png", "entities": [{"label": "cup", "xyxy": [1, 1, 9, 9], "mask": mask}]})
    with pytest.raises(whichone.InputError, match=f"scene.json.*entity 1.*{cause}"):
        whichone.look(file)
