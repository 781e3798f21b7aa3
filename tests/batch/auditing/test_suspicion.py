import csv
import json
import random

import pytest
from scenery import DESK

import whichone
from whichone.batch.auditing.features import FEATURES
from whichone.batch.auditing.suspicion import BLAMED, SHIPPED

BLAMING = ("fits another thing better", "fits several", "fits nothing")


def placed(id, label, x, y):
    return {"id": id, "label": label, "centre": [x, y, 0.4], "size": [0.5, 0.5, 0.8]}


SCAN = {
    "version": 2,
    "closed": False,
    "entities": [
        *(placed(*one) for one in [("c1", "chair", 0, 0), ("c2", "chair", 5, 0), ("c3", "chair", 5, 4)]),
        *(placed(*one) for one in [("d", "door", 0, 0.7), ("t", "toilet", 2, 5)]),
    ],
}


@pytest.fixture
def audit(write, tmp_path):
    def audit(*cases, **options):
        whichone.evaluate(write("cases.jsonl", "\n".join(map(json.dumps, cases))), out=tmp_path / "o.jsonl", **options)
        return [json.loads(line) for line in (tmp_path / "o.jsonl").read_text().splitlines()]

    return audit


@pytest.mark.parametrize(
    ("phrase", "reason"),
    [
        ("the blue cup", "fits"),
        ("the red cup", "fits another thing better"),
        ("the cup", "fits several"),
        ("the green cup", "fits nothing"),
        ("the fork", "fits nothing"),
        ("the cup next to the radiator", "a landmark is not annotated"),
        ("the cup kitty-corner to the laptop", "not understood"),
        ("the zorble", "not understood"),
        ("the chipped cup", "not understood"),  # the scene says of nothing whether it is
    ],
)
def test_each_reason_in_a_whole_list(audit, phrase, reason):
    [row] = audit({"image": str(DESK), "phrase": phrase, "referent": "c2"})
    assert (row["reason"], row["right"]) == (reason, reason == "fits")
    assert (row["suspicion"] >= BLAMED) == (reason in BLAMING)


@pytest.mark.parametrize(
    ("phrase", "reason"),
    [
        ("the chair closest to the toilet", "fits"),
        ("the chair next to the door", "fits another thing better"),
        ("the toilet", "fits another thing better"),
        ("the chair", "fits several"),
        ("the giraffe", "fits nothing"),
        ("the chair next to the piano", "a landmark is not annotated"),
        ("the flurby chair next to the door", "not understood"),
        ("the chair next to the double door", "fits another thing better"),  # there is only one door
    ],
)
def test_each_reason_in_a_scanned_room(audit, write, phrase, reason):
    [row] = audit({"image": str(write("scan.json", SCAN)), "phrase": phrase, "referent": "c3"})
    assert row["reason"] == reason and (row["suspicion"] >= BLAMED) == (reason in BLAMING)


def test_a_row_names_the_better_thing_and_the_absent_landmark(audit, write):
    phrases = "the chair next to the door", "the chair next to the piano"
    moved, unlisted = audit(
        *({"image": str(write("s.json", SCAN)), "phrase": one, "referent": "c3"} for one in phrases)
    )
    assert (moved["better"], moved["landmark"], unlisted["better"], unlisted["landmark"]) == ("c1", None, None, "piano")


def test_protests_plurals_and_commands_are_audited_too(audit):
    cases = [
        {"phrase": "the fork", "outcome": "missing"},
        {"phrase": "the laptop", "outcome": "missing"},
        {"phrase": "the cups", "referent": ["c1", "c2"]},
        {"command": "take the red cup", "theme": "c1"},
        {"command": "take the red cup", "theme": "c2"},
        {"command": "asdf qwer", "theme": "c2"},
    ]
    reasons = [row["reason"] for row in audit(*({"image": str(DESK), **case} for case in cases))]
    assert reasons == ["fits", BLAMING[0], "fits", "fits", BLAMING[0], "not understood"]


def test_rows_keep_the_files_order_and_ids(audit, write):
    room, desk = {"image": str(write("s.json", SCAN)), "referent": "t"}, {"image": str(DESK), "referent": "l1"}
    rows = audit(room | {"phrase": "the toilet"}, desk | {"phrase": "the laptop", "id": "x"}, room | {"phrase": "door"})
    assert [(row["id"], row["referents"][0]["id"]) for row in rows] == [(1, "t"), ("x", "l1"), (3, "d")]


def test_a_table_keeps_users_text_as_text(write, run, tmp_path):
    cases = write("cases.csv", f"id,image,phrase,referent\n=1+1,{DESK},the red cup,c2")
    status, printed, _ = run("evaluate", cases, "--out", tmp_path / "out.csv", "--json")
    [row] = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (status, row["id"], row["right"], row["better"]) == (0, "'=1+1", "False", "c1")
    assert json.loads(printed)["reasons"][row["reason"]] == 1


@pytest.mark.parametrize(
    ("out", "report", "cause"),
    [("cases.csv", None, "would overwrite"), ("a", "a", "a file of its own"), (".", None, "is a folder")],
)
def test_outputs_are_checked_before_the_work(write, tmp_path, out, report, cause):
    cases = write("cases.csv", "image,phrase,referent\nabsent.json,the cup,c1")
    with pytest.raises(whichone.InputError, match=cause):
        whichone.evaluate(cases, out=tmp_path / out, report=report and tmp_path / report)


def test_the_shipped_weights_are_those_of_the_declared_features():
    for weights in json.loads(SHIPPED.read_text()).values():
        assert {fault: tuple(own) for fault, own in weights.items()} == {f: ("bias", *n) for f, n in FEATURES.items()}


def moved_is_more_suspect(audit, cases, others, **options):
    rows = audit(*cases, *(case | other for case, other in zip(cases, others, strict=True)), **options)
    sound, moved = ([row["suspicion"] for row in half] for half in (rows[: len(cases)], rows[len(cases) :]))
    assert all((row["suspicion"] >= BLAMED) == (row["reason"] in BLAMING) for row in rows)
    return sum(one < other for one in sound for other in moved) / len(cases) ** 2


def test_moved_targets_rank_above_sound_ones_in_real_rooms(audit, data):
    lines, chance = (data / "rooms" / "nr3d.jsonl").read_text().splitlines(), random.Random(0)
    cases, others = [json.loads(line) for line in lines[:80]], []
    for case in cases:
        scene = whichone.look(data / "rooms" / case["image"])
        target = scene.by_id[case["referent"]]
        alike = [one.id for one in scene.entities if one.label == target.label and one != target]
        others.append({"referent": chance.choice(alike)})
    assert moved_is_more_suspect(audit, cases, others, scenes=data / "rooms") > 0.85


@pytest.mark.models
def test_in_a_photo_swapped_targets_are_suspect_and_an_undetected_one_is_not(audit, data):
    photo = str(data / "scenes" / "coco-val" / "images" / "000000555705.jpg")
    left, right = sorted(one.xyxy for one in whichone.look(photo).entities if one.label == "cat")
    cases = [{"image": photo, "phrase": "left cat", "xyxy": box} for box in (left, right, [0, 0, 9, 9])]
    cases.append({"image": photo, "phrase": "the book", "outcome": "ambiguous"})
    assert [row["reason"] for row in audit(*cases)] == ["fits", BLAMING[0], "not understood", "not understood"]
