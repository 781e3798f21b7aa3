"""The fit with notebooks, supervision and users' own detectors."""

import io

import numpy as np
import pytest
import supervision as sv
from PIL import Image
from scenery import DESK, heard

import whichone

BOXES = np.array([[10, 10, 40, 40], [60, 10, 90, 40]], dtype=np.float32)
PHOTO = np.zeros((50, 100, 3), dtype=np.uint8)


def test_a_notebook_shows_what_draw_saves():
    answer = whichone.point(DESK, "the cup")
    shown, drawn = (
        np.asarray(one.resize((64, 64)), dtype=int)
        for one in (Image.open(io.BytesIO(answer._repr_png_())), answer.draw())
    )
    assert shown == pytest.approx(drawn, abs=3)
    assert Image.open(io.BytesIO(answer.scene._repr_png_())).format == "PNG"


def test_a_scene_survives_being_detections():
    scene = whichone.look(DESK)
    again = whichone.from_detections(whichone.to_detections(scene))
    assert [(e.id, e.label, e.xyxy, e.score) for e in again.entities] == [
        (e.id, e.label, e.xyxy, e.score) for e in scene.entities
    ]


def test_tracker_ids_become_ids_and_class_ids_need_names():
    detections = sv.Detections(BOXES, class_id=np.array([1, 1]), tracker_id=np.array([7, 9]))
    assert heard(whichone.from_detections(detections, labels=["nut", "bolt"]), "the right bolt") == "found 9"
    with pytest.raises(whichone.InputError, match="no names"):
        whichone.from_detections(detections)


@pytest.mark.parametrize(("phrase", "count"), [("the cup", 2), ("the dog", 0)])
def test_supervision_can_annotate_an_answer(phrase, count):
    detections = whichone.to_detections(whichone.point(DESK, phrase))
    assert len(detections) == count
    assert sv.BoxAnnotator().annotate(np.zeros((420, 640, 3), dtype=np.uint8), detections).any() == bool(count)


@pytest.mark.parametrize(
    "found",
    [
        [{"label": "bolt", "xyxy": box, "score": np.float32(1)} for box in BOXES],
        [whichone.Entity(f"e{n}", "bolt", tuple(box)) for n, box in enumerate(BOXES, 1)],
        sv.Detections(BOXES, data={"class_name": np.array(["bolt", "bolt"])}),
    ],
)
def test_a_detector_may_return_dictionaries_entities_or_detections(found):
    (referent,) = whichone.Agent(detector=lambda rgb: found).point(PHOTO, "the left bolt").referents
    assert (referent.id, referent.xyxy) == ("e1", (10, 10, 40, 40))


def test_a_detectors_boxes_are_scaled_to_a_large_photo():
    agent = whichone.Agent(detector=lambda rgb: [{"label": "wall", "xyxy": [0, 0, rgb.shape[1], rgb.shape[0]]}])
    assert agent.look(Image.new("RGB", (4000, 3000))).entities[0].xyxy == (0, 0, 4000, 3000)


def test_a_detector_that_returns_something_else_is_named():
    with pytest.raises(whichone.InputError, match="the detector's result: it must list entities"):
        whichone.Agent(detector=lambda rgb: None).look(PHOTO)
