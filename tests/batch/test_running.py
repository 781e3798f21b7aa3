import csv
import json
from unittest.mock import ANY

import pytest
from scenery import DESK, ROOM

import whichone


@pytest.fixture(autouse=True)
def desk(write):
    write("scenes/desk.json", DESK.read_text())


def answers(path):
    return {line["id"]: line for line in map(json.loads, path.read_text().splitlines())}


def test_bad_rows_fail_alone(write, tmp_path):
    lines = [
        '{"image": "scenes/desk.json", "phrase": "the red cup", "id": "first"}',
        '{"image": "absent.jpg", "phrase": "the cup"}',
        '{"image": "scenes/desk.json", "phrase": ',
        '{"image": "scenes/desk.json", "phrase": ""}',
        '{"image": "scenes/desk.json"}',
        '{"image": "scenes\\\\desk.json", "phrase": "the cup"}',
    ]
    summary = whichone.run_batch(write("requests.jsonl", "\n".join(lines)), tmp_path / "out.jsonl")
    written = answers(tmp_path / "out.jsonl")
    assert summary.to_dict() == {"found": 1, "missing": 0, "ambiguous": 1, "failed": 4}
    assert written["first"] == {
        "id": "first",
        "image": "scenes/desk.json",
        **whichone.point(DESK, "the red cup").to_dict(),
        "digest": ANY,
    }
    for number, cause in {2: "absent.jpg: no such file", 3: "not valid JSON", 4: "empty", 5: 'no "phrase"'}.items():
        assert f"line {number}" in written[number]["error"] and cause in written[number]["error"]
        assert "outcome" not in written[number]


@pytest.mark.parametrize("step", ["look", "command"])
def test_any_error_in_a_row_fails_that_row_alone(step, write, tmp_path, monkeypatch):
    errors, works = [KeyError("fridge")], getattr(whichone.Agent, step)

    def fails_once(*arguments, **options):
        if errors:
            raise errors.pop()
        return works(*arguments, **options)

    monkeypatch.setattr(whichone.Agent, step, fails_once)
    write("other.json", DESK.read_text())
    requests = write("requests.csv", "image,command\nother.json,take it\nscenes/desk.json,take the red cup")
    summary = whichone.run_batch(requests, tmp_path / "out.jsonl")
    assert (summary.failed, summary.found) == (1, 1)
    assert "row 2: this could not be answered (KeyError: 'fridge')" in answers(tmp_path / "out.jsonl")[1]["error"]


def test_csv_rows_are_numbered_and_the_settings_go_beside(write, tmp_path):
    requests = write("requests.csv", "image;phrase\nscenes/desk.json;the laptop\n\nscenes/desk.json;the dog\n")
    whichone.run_batch(requests, tmp_path / "out.jsonl", agent=whichone.Agent(caution=0.5))
    assert {id: line["outcome"] for id, line in answers(tmp_path / "out.jsonl").items()} == {1: "found", 2: "missing"}
    assert json.loads((tmp_path / "out.jsonl.settings.json").read_text())["caution"] == 0.5


@pytest.mark.parametrize(
    ("content", "out", "cause"),
    [
        ("id,image,phrase\n7,a,b\n7,c,d", "out.jsonl", 'row 3: the id "7" is used twice'),
        ("image,phrase\n", "out.jsonl", "no requests"),
        ('{"image": "a", "text": "b"}', "out.jsonl", r'no "phrase" \(found: image, text\)'),
        ("image,phrase\na,b", "requests.txt", "overwrite the requests"),
    ],
)
def test_a_fault_of_the_whole_file_stops_the_batch_before_it_writes(content, out, cause, write, tmp_path):
    requests = write("requests.txt", content)
    with pytest.raises(whichone.InputError, match=cause):
        whichone.run_batch(requests, tmp_path / out)
    assert requests.read_text() == content and not (tmp_path / "out.jsonl").exists()


@pytest.mark.parametrize("name", ["out.CSV", "out.xlsx", "out.json", "out.jsonl.gz", "out.html"])
def test_answers_are_not_written_under_the_name_of_another_format(name, write, tmp_path):
    with pytest.raises(whichone.InputError, match=r"call it \.jsonl, and add --table"):
        whichone.run_batch(write("requests.csv", "image,phrase\nscenes/desk.json,the dog"), tmp_path / name)
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize(("option", "name"), [("out", "audit.yaml"), ("report", "review.pdf"), ("report", "r.csv")])
def test_an_audit_is_not_written_under_the_name_of_another_format(option, name, write, tmp_path):
    cases = write("cases.csv", "image,phrase,outcome\nscenes/desk.json,the dog,missing")
    with pytest.raises(whichone.InputError, match="call it"):
        whichone.evaluate(cases, **{option: tmp_path / name})


@pytest.mark.parametrize(("name", "separator"), [("out.csv", ","), ("out.tsv", "\t")])
def test_a_table_holds_every_answer_and_no_formula(name, separator, write, tmp_path):
    rows = [{"id": "=1+1", "image": "scenes/desk.json", "phrase": "the red cup"}, {"image": "\tx", "phrase": "@a"}]
    requests = write("requests.jsonl", "\n".join(map(json.dumps, rows)))
    whichone.run_batch(requests, tmp_path / "out.jsonl", table=tmp_path / name)
    with (tmp_path / name).open(newline="") as file:
        found, failed = sorted(csv.DictReader(file, delimiter=separator), key=lambda row: row["error"])
    referent = whichone.point(DESK, "the red cup").referents[0]
    assert (found["id"], found["outcome"], json.loads(found["xyxy"])) == ("'=1+1", "found", [list(referent.xyxy)])
    assert failed["phrase"] == "'@a" and not failed["image"].startswith("\t") and "no such file" in failed["error"]


@pytest.mark.parametrize(("table", "cause"), [("t.xlsx", "must end in .csv"), ("requests.csv", "overwrite")])
def test_a_table_that_cannot_be_written_stops_the_batch_at_the_start(table, cause, write, tmp_path):
    with pytest.raises(whichone.InputError, match=cause):
        whichone.run_batch(write("requests.csv", "image,phrase\na,b"), tmp_path / "out.jsonl", table=tmp_path / table)
    assert not (tmp_path / "out.jsonl").exists()


def test_the_table_of_a_room_has_centres_in_place_of_boxes(write, tmp_path):
    requests = write("requests.csv", f"image,phrase\n{ROOM},the table")
    whichone.run_batch(requests, tmp_path / "out.jsonl", table=tmp_path / "out.csv")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (row["xyxy"], json.loads(row["centre"]), json.loads(row["size"])) == ("", [[2, 0, 0.35]], [[0.8, 1.6, 0.7]])


def test_a_batch_does_not_go_on_with_other_labels(write, tmp_path):
    requests = write("requests.csv", "image,phrase\nscenes/desk.json,the dog")
    whichone.run_batch(requests, tmp_path / "out.jsonl", agent=whichone.Agent(labels=write("a.txt", "arm")))
    with pytest.raises(whichone.InputError, match="another setting of"):
        whichone.run_batch(requests, tmp_path / "out.jsonl", agent=whichone.Agent(labels=write("b.txt", "bolt")))
