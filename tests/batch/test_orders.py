import csv
import json

import pytest
from scenery import DESK, ROOM

import whichone


def lines(*rows, image=DESK):
    return "\n".join(json.dumps({"image": str(image), **row}) for row in rows)


def test_a_batch_takes_commands_beside_phrases(write, tmp_path):
    requests = write("requests.csv", f"image;phrase;command\n{DESK};the cup;\n{DESK};;take both cups\n")
    whichone.run_batch(requests, tmp_path / "out.jsonl", table=tmp_path / "out.csv")
    phrase, command = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert phrase["outcome"] == "ambiguous"
    assert command.pop("digest")
    assert command == {"id": 2, "image": str(DESK), **whichone.command(DESK, "take both cups").to_dict()}
    cells = list(csv.DictReader((tmp_path / "out.csv").open(encoding="utf-8-sig")))[1]
    assert (cells["ready"], sorted(json.loads(cells["steps"])[0]["theme"])) == ("True", ["c1", "c2"])


@pytest.mark.parametrize(
    ("case", "accuracy", "ready_and_wrong"),
    [
        ({"command": "take both cups", "theme": ["c1", "c2"]}, 1, 0),
        ({"command": "take both cups", "theme": "c1"}, 0, 1),
        ({"command": "take both cups", "steps": [{"theme": ["c1", "c2"]}, {}]}, 0, 1),
        ({"command": "take both cups", "may": ["c1"], "ready": True}, 0, 1),
        ({"command": "avoid both cups", "may": [], "ready": False}, 1, 0),
        ({"command": "take the cup", "ready": "yes"}, 0, 0),
    ],
)
def test_a_command_is_right_if_all_that_its_case_gives_holds(write, case, accuracy, ready_and_wrong):
    cases = write("cases.jsonl", lines(case))
    measures = whichone.evaluate(cases, report=cases.with_name("report.html")).measures
    assert (measures["accuracy"].value, measures["ready_and_wrong"].value) == (accuracy, ready_and_wrong)


def test_a_position_is_right_within_the_themes_outline(write):
    thing = next(entity for entity in whichone.look(ROOM).entities if entity.label == "cup")
    x, y, z = thing.centre
    said = f"move {whichone.describe(ROOM, thing).phrase} up 20 cm"
    cases = [{"command": said, "theme": thing.id, "position": [x + off, y, z]} for off in (0.01, 0.3)]
    assert whichone.evaluate(write("cases.jsonl", lines(*cases, image=ROOM))).measures["accuracy"].value == 0.5


def test_a_case_that_expects_nothing_is_refused(write):
    with pytest.raises(whichone.InputError, match="line 1: nothing says what is right"):
        whichone.evaluate(write("cases.jsonl", lines({"command": "take the cup"})))
