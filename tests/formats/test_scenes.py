import json

import pytest
from PIL import Image
from scenery import DESK

import whichone
from whichone import InputError
from whichone.formats.scenes import scene_from_dict
from whichone.serving.keeping.admission import admit_scene

CUP = {"id": "c", "label": "cup", "xyxy": [10, 20, 60, 90]}


def test_version_1_loads_whole_and_is_written_in_the_newest_version():
    assert whichone.look(DESK).to_dict() == {**json.loads(DESK.read_text()), "version": 3, "closed": True}


@pytest.mark.parametrize(
    ("heading", "ids", "temporary"),
    [
        ({"version": 3}, ["e1", "e2"], set()),
        ({}, ["e1", "e2"], set()),
        ({}, [None, "cup"], {"e1"}),
        ({"version": 3, "source": {"temporary_ids": ["a"]}}, ["a", "b"], {"a"}),
        ({"source": {"temporary_ids": ["a"]}}, ["a", "b"], {"a"}),
        ({"version": 1}, ["e1", "e2"], {"e1", "e2"}),  # as `look` wrote them
        ({"version": 2, "source": {"detector": "mine"}}, ["e1", "e2"], {"e1", "e2"}),
        ({"version": 2}, ["e1", "cup"], set()),
    ],
)
def test_an_id_lasts_unless_the_scene_says_otherwise(heading, ids, temporary, write, tmp_path):
    Image.new("RGB", (100, 100)).save(tmp_path / "photo.png")
    entities = [CUP | {"id": one} for one in ids]
    scene = whichone.look(write("a.json", {**heading, "image": "photo.png", "closed": False, "entities": entities}))
    assert scene.source.temporary_ids == temporary
    assert whichone.look(write("b.json", scene.to_dict())).source == scene.source


def test_the_spelling_of_a_detectors_ids_makes_no_difference():
    def source(name):
        return whichone.Agent(detector=lambda rgb: [CUP | {"id": name}]).look(Image.new("RGB", (100, 100))).source

    assert source("e1") == source("mug") and not source("e1").temporary_ids


def test_version_3_loads_whole():
    scene = whichone.look(sample := DESK.with_name("scene-v3.json"))
    assert scene.to_dict() == json.loads(sample.read_text())
    assert (scene.source.temporary_ids, scene.source.tracks) == ({"e1"}, {"7": 7})


def test_a_misspelt_key_of_a_source_is_refused():
    with pytest.raises(InputError, match='"source": unknown key "temporary"'):
        scene_from_dict({"version": 3, "source": {"temporary": ["c"]}, "entities": [CUP]}, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_spellings(encoding, write):
    text = json.dumps(
        {"Entities": [{"ID": 7, "Label": "caf\u00e9", "xyxy": CUP["xyxy"], "attributes": {"Color": "red"}}]},
        ensure_ascii=False,
    )
    (entity,) = whichone.look(write("scene.txt", text.encode(encoding))).entities
    assert (entity.id, entity.label, entity.attributes) == ("7", "caf\u00e9", {"colour": "red"})


def test_a_box_that_overshoots_is_clipped_and_one_outside_is_refused(write, tmp_path):
    Image.new("RGB", (50, 50)).save(tmp_path / "photo.png")
    assert whichone.look(write("a.json", {"image": "photo.png", "entities": [CUP]})).entities[0].xyxy == (
        10,
        20,
        50,
        50,
    )
    with pytest.raises(InputError, match=r"b\.json: entity 1: .*wholly outside"):
        whichone.look(write("b.json", {"image": "photo.png", "entities": [{**CUP, "xyxy": [50, 0, 70, 9]}]}))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('{"entities": [\n{"id": }]}', "line 2, column 8"),
        ("[" * 100_000, "nested too deeply"),
        ({"things": []}, r'no "entities" \(found: things\)'),
        ({"version": 4, "entities": []}, "upgrade"),
        ({"image": "absent.jpg", "entities": []}, "absent.jpg: no such file"),
        ({"entities": [CUP, CUP]}, 'id "c" is used twice'),
        ({"entities": [CUP] * 5001}, "limit is 5,000"),
        ({"entities": [{**CUP, "xyxy": [60, 20, 10, 90]}]}, "entity 1: .*no area"),
        ({"entities": [{**CUP, "xyxy": [1, 2, 3]}]}, "four numbers"),
        ({"entities": [{**CUP, "xyxy": [1, 2, 3, float("nan")]}]}, "must be a number"),
        ({"entities": [{**CUP, "score": 85}]}, "between 0 and 1"),
        ({"entities": [{**CUP, "colour": "red"}]}, 'put it under "attributes"'),
        ({"entities": [{**CUP, "data": json.loads("[" * 40 + "]" * 40)}]}, "nested deeper"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named_with_its_file(content, cause, write):
    with pytest.raises(InputError, match=rf"scene\.json: .*{cause}"):
        whichone.look(write("scene.json", content))


def test_data_may_be_as_deep_as_the_limit_and_no_deeper(write):
    def nested(depth):
        return write("scene.json", {"entities": [{**CUP, "data": json.loads("[" * depth + "1" + "]" * depth)}]})

    assert whichone.point(nested(32), "the cup").outcome == "found"
    with pytest.raises(InputError, match="nested deeper"):
        whichone.look(nested(33))


def test_numbers_that_json_cannot_spell_are_written_as_null(write, tmp_path):
    odd = {**CUP, "attributes": {"mass": float("inf")}, "data": {"pose": [float("nan"), 1]}}
    scene = whichone.look(write("scene.json", {"entities": [odd]}))
    talk = whichone.Conversation(scene)
    turn = talk.hear("the cup")
    talk.save(tmp_path / "talk.jsonl")
    assert turn.to_dict()["referents"][0]["data"] == {"pose": [None, 1]}
    for text in (json.dumps(scene.to_dict()), (tmp_path / "talk.jsonl").read_text()):
        json.loads(text, parse_constant=pytest.fail)


@pytest.mark.parametrize("long", [{"id": "x" * 1001}, {"label": "x" * 1001}, {"attributes": {"a": ["x"] * 5000}}])
def test_an_upload_has_limits_for_its_texts(long):
    with pytest.raises(InputError, match=rf'entity 1: "{next(iter(long))}" has .* the limit is'):
        admit_scene(scene_from_dict({"entities": [CUP | long]}, None))
