import pytest
from PIL import Image

import whichone
from whichone import InputError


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


def listed(photo, boxes):
    return [(each.id, each.label, each.xyxy, each.score) for each in whichone.look(photo, boxes=boxes).entities]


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


def test_a_coco_results_list_has_cocos_classes(photo, write):
    results = [{"image_id": 42, "category_id": 47, "bbox": [10, 20, 30, 40], "score": 0.5}]
    assert listed(photo, write("results.json", results)) == [("1", "cup", (10, 20, 40, 60), 0.5)]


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


def test_yolo_without_names_says_that_it_takes_cocos(photo, write, caplog):
    assert listed(photo, write("a/b/c/0042.txt", "41 0.25 0.5 0.1 0.2 0.9")) == [("e1", "cup", (40, 40, 60, 60), 0.9)]
    assert "taking the classes as COCO's" in caplog.text


def test_an_empty_yolo_file_is_a_photo_with_nothing_in_it(photo, write):
    assert listed(photo, write("0042.txt", "")) == []


def test_yolo_in_pixels_is_refused(photo, write):
    with pytest.raises(InputError, match=r"0042\.txt, line 2: .*shares of the photo"):
        listed(photo, write("0042.txt", "0 0.5 0.5 0.1 0.1\n0 50 50 20 20"))
