import json

import pytest
from scenery import DESK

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
    }
    for number, cause in {2: "absent.jpg: no such file", 3: "not valid JSON", 4: "empty", 5: 'no "phrase"'}.items():
        assert f"line {number}" in written[number]["error"] and cause in written[number]["error"]
        assert "outcome" not in written[number]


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
