import numpy as np
import pytest
import supervision as sv
from PIL import Image

import whichone
from whichone import InputError
from whichone.core.masks import covers


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (200, 100)).save(tmp_path / "0042.png")
    return tmp_path / "0042.png"


def coco(size=(200, 100), bbox=(10, 20, 30, 40)):
    return {
        "images": [{"id": 1, "file_name": "val/0042.png", "width": size[0], "height": size[1]}],
        "categories": [{"id": 5, "name": "gripper"}],
        "annotations": [
            {"id": 901, "image_id": 1, "category_id": 5, "bbox": bbox},
            {"id": 902, "image_id": 1, "category_id": 5, "bbox": bbox, "iscrowd": 1},
            {"id": 903, "image_id": 2, "category_id": 5, "bbox": bbox},
        ],
    }


def listed(photo, boxes, labels=None):
    scene = whichone.Agent(labels=labels).look(photo, boxes=boxes)
    return [(each.id, each.label, each.xyxy, each.score) for each in scene.entities]


def test_coco_keeps_its_annotation_ids(photo, write):
    assert listed(photo, write("coco.json", coco())) == [("901", "gripper", (10, 20, 40, 60), 1)]


def test_coco_ids_may_be_written_as_floats(photo, write):
    document = coco()
    document["annotations"][0] |= {"id": 901.0, "image_id": 1.0, "category_id": 5.0}
    assert listed(photo, write("floats.json", document)) == listed(photo, write("coco.json", coco()))


def test_coco_boxes_follow_a_photo_that_was_scaled_but_not_one_that_was_turned(photo, write):
    assert listed(photo, write("twice.json", coco((400, 200))))[0][2] == (5, 10, 20, 30)
    with pytest.raises(InputError, match="annotated at 100 x 200"):
        listed(photo, write("turned.json", coco((100, 200))))


def test_coco_results_without_names_are_refused_until_they_are_said_to_be_cocos(photo, write):
    results = [{"image_id": 42, "category_id": 47, "bbox": [10, 20, 30, 40], "score": 0.5}]
    with pytest.raises(InputError, match="--labels coco"):
        listed(photo, write("results.json", results))
    assert listed(photo, write("results.json", results), "coco") == [("1", "cup", (10, 20, 40, 60), 0.5)]


def test_coco_faults_name_the_annotation_or_the_photo(photo, write):
    with pytest.raises(InputError, match=r"coco\.json: annotation 901: .*wholly outside"):
        listed(photo, write("coco.json", coco(bbox=(300, 0, 5, 5))))
    with pytest.raises(InputError, match=r'no image has the file_name "other\.png"'):
        listed(photo.rename(photo.with_name("other.png")), write("coco.json", coco()))


@pytest.mark.parametrize(
    "line",
    ["1 0.25 0.5 0.1 0.2", "1\t0,25\t0,5\t0,1\t0,2\r\n\r\n", "1,0.25,0.5,0.1,0.2", "1.0 .2 .4 .3 .4 .3 .6 .2 .6"],
)
@pytest.mark.parametrize(
    "names", [("labels/classes.txt", "arm\ngripper\n"), ("data.yaml", "names: {0: arm, 1: gripper}")]
)
def test_yolo_lines_and_names(line, names, photo, write):
    write(*names)
    file = write("labels/0042.txt", line)
    assert listed(photo, file) == listed(photo, file.parent) == [("e1", "gripper", (40, 40, 60, 60), 1)]


def test_yolo_without_names_is_refused_until_they_are_said_to_be_cocos(photo, write):
    file = write("a/b/c/0042.txt", "41 0.25 0.5 0.1 0.2 0.9")
    with pytest.raises(InputError, match="--labels coco"):
        listed(photo, file)
    assert listed(photo, file, "coco") == [("e1", "cup", (40, 40, 60, 60), 0.9)]


def test_a_box_whose_class_has_a_blank_name_is_an_object(photo, write):
    document = coco() | {"categories": [{"id": 5, "name": " "}]}
    yolo, names = write("0042.txt", "1 0.25 0.5 0.1 0.2"), write("names.yaml", "names: [cup, '']")
    assert [listed(photo, write("coco.json", document))[0][1], listed(photo, yolo, names)[0][1]] == ["object"] * 2
    found = [{"label": label, "xyxy": [0, 0, 9, 9]} for label in ("", "cup")]
    assert [one.label for one in whichone.Agent(detector=lambda _: found).look(photo).entities] == ["object", "cup"]


def test_an_empty_yolo_file_is_a_photo_with_nothing_in_it(photo, write):
    assert listed(photo, write("0042.txt", "")) == []


def test_yolo_in_pixels_is_refused(photo, write):
    with pytest.raises(InputError, match=r"0042\.txt, line 2: .*shares of the photo"):
        listed(photo, write("0042.txt", "0 0.5 0.5 0.1 0.1\n0 50 50 20 20"), "coco")


BOX, CORNERS = "0.7 0.7 0.2 0.2", "0.6 0.7 0.7 0.6 0.8 0.7 0.7 0.8"
SHAPES = [
    (BOX, ""),
    (f"{BOX} 0.65 0.65 2 0.75 0.75 2", ""),
    (f"{BOX} 0.65 0.65 0.91 0.75 0.75 0.4", "kpt_shape: [2, 3]"),
    (f"{BOX} 0.65 0.65 0.75 0.72", "kpt_shape: [2, 2]"),
    (f"{BOX} 0.65 0.65", "kpt_shape: [1, 2]"),
    (CORNERS, ""),
    (CORNERS, "task: obb"),
    ("0.6 0.6 0.8 0.6 0.7 0.8", "task: segment"),
    ("0.6 0.65 0.7 0.6 0.8 0.65 0.8 0.75 0.7 0.8 0.6 0.75", ""),
]


@pytest.mark.parametrize(("shape", "declared"), SHAPES)
@pytest.mark.parametrize(
    ("ending", "name", "score"), [("", "e1", 1), ("0.9", "e1", 0.9), ("7", "7", 1), ("0.9 7", "7", 0.9)]
)
def test_every_kind_of_yolo_row_gives_its_box_score_and_track(shape, declared, ending, name, score, photo, write):
    write("data.yaml", f"names: [arm]\n{declared}")
    assert listed(photo, write("0042.txt", f"0 {shape} {ending}")) == [(name, "arm", (120, 60, 160, 80), score)]


@pytest.mark.parametrize(
    ("row", "fix"),
    [
        (f"{BOX} 0.65 0.65 0.75 0.72", "kpt_shape"),
        (f"{BOX} 0.65 0.65 0.91 0.75 0.75 0.4", "kpt_shape"),
        (f"{BOX} 0.65 0.65 1 0 0 0", "kpt_shape"),
        (f"{BOX} 0.65 0.65", "kpt_shape"),
        (f"{BOX} 0.9 1", "tracked: true"),
    ],
)
def test_a_yolo_row_that_could_be_two_things_is_refused_with_the_fix(row, fix, photo, write):
    with pytest.raises(InputError, match=f"line 1: this row .*{fix}"):
        listed(photo, write("0042.txt", f"0 {row}"))


def test_other_rows_or_a_declaration_show_that_a_last_1_is_a_track_id(photo, write):
    write("frames/0043.txt", f"0 {BOX} 0.8 2")
    expected = [("1", "person", (120, 60, 160, 80), 0.9)]
    assert listed(photo, write("frames/0042.txt", f"0 {BOX} 0.9 1").parent, "coco") == expected
    write("data.yaml", "tracked: true")
    assert listed(photo, write("0042.txt", f"0 {BOX} 0.9 1"), "coco") == expected


def test_rows_of_unlike_length_are_outlines(photo, write):
    rows = "0 .4 .4 .5 .4 .55 .5 .4 .45\n0 .1 .1 .3 .1 .3 .2 .2 .3 .1 .2"
    assert [box for _, _, box, _ in listed(photo, write("0042.txt", rows), "coco")] == [
        (80, 40, 110, 50),
        (20, 10, 60, 30),
    ]


def test_a_row_that_contradicts_the_declared_keypoints_is_refused(photo, write):
    write("data.yaml", "names: [arm]\nkpt_shape: [17, 3]")
    with pytest.raises(InputError, match=r"8 values .*data\.yaml declares"):
        listed(photo, write("0042.txt", f"0 {CORNERS}"))


def test_a_photo_without_a_label_file_is_empty_unless_there_are_none(photo, write):
    write("labels/README.txt", "Exported today")
    folder = write("labels/classes.txt", "arm").parent
    with pytest.raises(InputError, match="no YOLO label files"):
        listed(photo, folder)
    write("labels/other.txt", f"0 {BOX}")
    assert listed(photo, folder) == []


def test_a_box_of_no_area_is_skipped_with_a_warning(photo, write, caplog):
    assert [each[0] for each in listed(photo, write("0042.txt", f"0 0.5 0.5 0 0.1\n0 {BOX}"), "coco")] == ["e2"]
    assert listed(photo, write("coco.json", coco(bbox=(10, 20, 0, 40)))) == []
    assert "line 1: the box has no area" in caplog.text and "annotation 901: the box has no area" in caplog.text


@pytest.mark.parametrize(
    ("key", "twin"), [("images", {"id": 1, "file_name": "b.png"}), ("categories", {"id": 5, "name": "arm"})]
)
def test_an_id_of_two_images_or_categories_is_refused(key, twin, photo, write):
    document = coco()
    document[key].append(twin)
    with pytest.raises(InputError, match=f"the {key} .* both have the id {twin['id']}"):
        listed(photo, write("coco.json", document))


def test_lvis_names_its_photos_by_url(photo, write, tmp_path):
    document = coco() | {"images": [{"id": 1, "coco_url": "http://images.cocodataset.org/val2017/0042.png"}]}
    del document["annotations"][1:]
    assert listed(photo, write("lvis.json", document)) == [("901", "gripper", (10, 20, 40, 60), 1)]
    assert whichone.describe_coco(tmp_path / "lvis.json", tmp_path, tmp_path / "cases.jsonl").cases == 1


def results(*categories, image=1):
    return [{"image_id": image, "category_id": category, "bbox": [10, 20, 30, 40]} for category in categories]


def labels_of(photo, boxes, labels):
    return [entity.label for entity in whichone.Agent(labels=labels).look(photo, boxes=boxes).entities]


def test_results_take_their_ids_from_the_instances_file(photo, write):
    instances = write("instances.json", coco())
    assert labels_of(photo, write("results.json", results(5)), instances) == ["gripper"]
    with pytest.raises(InputError, match="no image with the id 9"):
        labels_of(photo, write("other.json", results(5, image=9)), instances)


def test_numbered_results_are_refused_for_a_photo_that_has_no_number(photo, write):
    with pytest.raises(InputError, match=r"which is a\.png; .*--labels"):
        listed(photo.rename(photo.with_name("a.png")), write("results.json", results(47)), "coco")


def test_results_are_never_taken_as_cocos_or_as_empty_without_a_word(photo, write, caplog):
    assert listed(photo, write("results.json", results(1)), "coco") == []
    assert "no result has the image_id of 0042.png" in caplog.text
    with pytest.raises(InputError, match="category id 0 is not one of COCO's"):
        listed(photo, write("custom.json", results(1, image=42) + results(0)), "coco")


def test_a_list_of_names_counts_from_where_the_ids_show(photo, write):
    names = write("names.txt", "arm\ngripper\nbolt")
    assert labels_of(photo, write("zero.json", results(0, 1, image=42)), names) == ["arm", "gripper"]
    assert labels_of(photo, write("one.json", results(1, 3, image=42)), names) == ["arm", "bolt"]
    assert labels_of(photo, write("0042.txt", f"1 {BOX}"), names) == ["gripper"]
    with pytest.raises(InputError, match="from 0 or from 1"):
        labels_of(photo, write("either.json", results(1, image=42)), names)


def test_class_numbers_and_track_ids_go_on_to_detections(photo, write):
    write("classes.txt", "gripper\narm")
    tracked = whichone.to_detections(whichone.look(photo, boxes=write("0042.txt", f"1 {BOX} 0.9 7")))
    assert (tracked.class_id.tolist(), tracked.tracker_id.tolist()) == ([1], [7])
    assert whichone.to_detections(whichone.look(photo, boxes=write("coco.json", coco()))).class_id.tolist() == [5]


# Where COCO's 17 keypoints lie in a standing person's box: the nose, and then the left and right of each pair.
PAIRS = [(0.06, 0.07), (0.13, 0.09), (0.28, 0.23), (0.38, 0.38), (0.4, 0.52), (0.18, 0.53), (0.2, 0.73), (0.2, 0.93)]
BODY = [(0.5, 0.1), *((0.5 + side * across, down) for across, down in PAIRS for side in (1, -1))]


@pytest.mark.parametrize("confidence", ["", " 0.93"])
@pytest.mark.parametrize(("ending", "name", "score"), [("", "e1", 1), ("0.8", "e1", 0.8), ("0.8 7", "7", 0.8)])
def test_a_pose_models_predictions_need_no_declaration(confidence, ending, name, score, photo, write):
    keypoints = " ".join(f"{0.2 + 0.2 * x:g} {0.4 + 0.4 * y:g}{confidence}" for x, y in BODY)
    file = write("0042.txt", f"0 0.3 0.6 0.2 0.4 {keypoints} {ending}")
    assert listed(photo, file, "coco") == [(name, "person", (40, 40, 80, 80), score)]


def test_keypoints_outside_their_box_do_not_make_an_outline(photo, write):
    keypoints = " ".join(f"{0.2 + 0.2 * x:g} {0.4 + 0.4 * y:g} 0.93" for x, y in BODY)
    with pytest.raises(InputError, match="kpt_shape"):
        listed(photo, write("0042.txt", f"0 0.3 0.42 0.2 0.04 {keypoints}"))


@pytest.mark.parametrize("row", [f"0 {CORNERS} 0.6 0.7", "0.000e+00 7.000e-01 7.000e-01 2.000e-01 2.000e-01"])
def test_rows_as_roboflow_and_numpy_write_them(row, photo, write):
    assert listed(photo, write("0042.txt", row), "coco") == [("e1", "person", (120, 60, 160, 80), 1)]


def test_a_mask_without_corners_is_skipped(photo, write, caplog):
    assert [each[0] for each in listed(photo, write("0042.txt", f"0 0.6\n0 {CORNERS} 0.9"), "coco")] == ["e2"]
    assert "line 1: the box has no area" in caplog.text


def test_labels_may_be_in_subfolders_as_their_photos_are(photo, write):
    names = write("_darknet.labels", "arm\ngripper")
    photos = {split: write(f"images/{split}/0042.png", photo.read_bytes()) for split in ("train", "val", "test")}
    write("labels/train/0042.txt", f"0 {BOX}")
    write("labels/val/0042.txt", f"1 {BOX}")
    folder = names.with_name("labels")
    assert [listed(photos[split], folder)[0][1] for split in ("train", "val")] == ["arm", "gripper"]
    with pytest.raises(InputError, match="no YOLO label files"):
        listed(photos["test"], folder)


SQUARE = {"size": [100, 200], "counts": [1020, *[40, 60] * 29, 40, 16040]}  # from (10, 20) to (40, 60)


def annotated(**annotation):
    return coco() | {"annotations": [{"id": 1, "image_id": 1, "category_id": 5, **annotation}]}


@pytest.mark.parametrize(
    "shape",
    [
        {"segmentation": SQUARE},
        {"segmentation": [[10, 20, 40, 20, 40, 60]], "bbox": []},
        {"keypoints": [10, 20, 1, 0, 0, 0, 40, 60, 1]},
        {"rbox": [25, 40, 30, 40, 0], "poly": [10, 20, 40, 20, 40, 60, 10, 60]},
        {"bbox": [5, 25, 40, 30], "segmentation": [], "attributes": {"occluded": False, "rotation": 90.0}},
        {"bbox": [10, 20, 30, 40], "segmentation": SQUARE, "iscrowd": 1, "attributes": {"occluded": False}},
    ],
)
def test_every_kind_of_coco_shape_gives_its_upright_box(shape, photo, write):
    assert listed(photo, write("coco.json", annotated(**shape))) == [("1", "gripper", (10, 20, 40, 60), 1)]


def test_cvat_turns_its_boxes_clockwise(photo, write):
    turned = annotated(bbox=[60, 45, 80, 10], attributes={"occluded": False, "rotation": 30})
    [thing] = whichone.look(photo, boxes=write("coco.json", turned)).entities
    assert covers(thing.mask, np.array([126, 126]), np.array([65, 35])).tolist() == [True, False]


def test_a_crowd_that_may_be_one_thing_is_not_left_out_without_a_word(photo, write, caplog):
    document = annotated(bbox=[10, 20, 30, 40], segmentation=SQUARE, iscrowd=1)
    assert (
        len(listed(photo, write("many.json", document | {"annotations": document["annotations"] + results(*[5] * 12)})))
        == 12
    )
    assert "iscrowd" not in caplog.text
    assert listed(photo, write("one.json", document)) == [] and "annotation 1 is left out" in caplog.text


def test_a_thing_with_a_hole_that_supervision_has_exported_is_kept(photo, tmp_path):
    ring = np.zeros((1, 100, 200), bool)
    ring[0, 20:60, 10:40], ring[0, 30:50, 20:30] = True, False
    found = sv.Detections(np.array([[10.0, 20, 40, 60]]), mask=ring, class_id=np.array([0]))
    exported = sv.DetectionDataset(["washer"], [str(photo)], {str(photo): found})
    exported.as_coco(annotations_path=str(boxes := tmp_path / "coco.json"))
    assert '"iscrowd": 1' in boxes.read_text() and [thing[1] for thing in listed(photo, boxes)] == ["washer"]


def test_coco_in_shares_of_the_photo_is_refused(photo, write):
    with pytest.raises(InputError, match="from 0 to 1"):
        listed(photo, write("coco.json", coco(bbox=(0.4, 0.4, 0.2, 0.2))))


def test_a_frame_does_not_get_the_boxes_of_its_namesake_in_another_video(photo, write):
    document = coco()
    document["images"].append({"id": 2, "file_name": "test/0043.png"})
    with pytest.raises(InputError, match=r'coco\.json: no image has the file_name "test/0042\.png"'):
        listed(write("test/0042.png", photo.read_bytes()), write("coco.json", document))


def test_a_file_name_may_compose_its_accents_either_way(photo, write):
    document = coco() | {"images": [{"id": 1, "file_name": "cafe\u0301.png"}]}
    assert len(listed(write("caf\u00e9.png", photo.read_bytes()), write("coco.json", document))) == 1


@pytest.mark.parametrize("own", [{"image_id": 42, "file_name": "0042.png"}, {"image_id": "0042"}])
def test_results_with_ids_of_their_own_go_by_name(own, photo, write):
    document = coco()
    document["images"].append({"id": 42, "file_name": "0043.png"})
    boxes, labels = write("results.json", [results(5)[0] | own]), write("instances.json", document)
    assert labels_of(photo, boxes, labels) == ["gripper"]
    assert labels_of(write("0043.png", photo.read_bytes()), boxes, labels) == []


def test_the_gloss_of_an_lvis_name_is_not_part_of_the_noun(photo, write):
    names = ["orange_(fruit)", "bow_(weapon)", "bow_(decorative_ribbons)"]
    categories = [{"id": number, "name": name} for number, name in enumerate(names)]
    scene = whichone.look(
        photo, boxes=write("lvis.json", coco() | {"categories": categories, "annotations": results(0, 1)})
    )
    assert [whichone.point(scene, noun).referents[0].label for noun in ("the orange", "the bow")] == [
        "orange",
        names[1],
    ]
