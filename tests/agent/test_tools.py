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
    assert shown == pytest.approx(drawn, abs=6)  # one was resized twice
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


def test_an_answer_keeps_the_class_numbers_and_tracks_of_its_detections():
    detections = sv.Detections(BOXES, class_id=np.array([0, 1]), tracker_id=np.array([4, 9]))
    book = whichone.to_detections(
        whichone.point(whichone.from_detections(detections, labels=["cup", "book"]), "the book")
    )
    assert (book.class_id.tolist(), book.tracker_id.tolist()) == ([1], [9])
    assert whichone.from_detections(book, labels=["cup", "book"]).entities[0].label == "book"


def test_the_class_numbers_of_a_scene_file_are_the_same_in_every_answer():
    numbers = [whichone.to_detections(whichone.point(DESK, phrase)).class_id[0] for phrase in ("a cup", "the laptop")]
    assert numbers == [0, 2]


def test_detections_that_are_not_tracked_yet_stay_apart():
    boxes = np.vstack([BOXES, BOXES[:1] + 100])
    scene = whichone.from_detections(sv.Detections(boxes, tracker_id=np.array([4, -1, -1])))
    assert [entity.id for entity in scene.entities] == ["4", "e2", "e3"]
    assert whichone.to_detections(scene).tracker_id.tolist() == [4, -1, -1]


def test_a_detection_of_no_area_is_skipped_with_a_warning(caplog):
    scene = whichone.from_detections(sv.Detections(np.array([[5, 5, 5, 9], [0, 0, 9, 9]])))
    assert [entity.id for entity in scene.entities] == ["e2"] and "no area" in caplog.text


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
