import json
from pathlib import Path

import pytest
from PIL import Image
from scenery import DESK, ROOM

import whichone
from whichone.batch.judging import Verdict
from whichone.batch.scoring import summarise
from whichone.formats.cases import Case

RED, BLUE = [60, 170, 120, 240], [450, 170, 510, 240]


def test_a_find_is_right_only_with_the_right_boxes(write):
    cases = [
        {"phrase": "the red cup", "outcome": "found", "xyxy": RED, "kind": "colour"},
        {"phrase": "the blue cup", "outcome": "found", "xyxy": RED, "kind": "colour"},
        {"phrase": "the cups", "outcome": "found", "xyxy": [RED, BLUE]},
        {"phrase": "the cup", "outcome": "found", "xyxy": RED},
        {"phrase": "the dog", "outcome": "missing"},
    ]
    evaluation = whichone.evaluate(
        write("cases.jsonl", "\n".join(json.dumps({"image": str(DESK), **c}) for c in cases))
    )
    assert {name: figure.value for name, figure in evaluation.measures.items()} == pytest.approx(
        {
            "accuracy": 0.6,
            "mean_over_outcomes": 0.75,
            "found_and_right": 0.5,
            "missing_right": 1,
            "best_guess_right": 0.75,
            "wrongly_missing": 0,
            "sure_and_wrong": 0.3333,
            "calibration_error": 0.4,
            "found_calibration_error": 0.5,
        },
        abs=0.01,
    )
    assert evaluation.kinds["colour"].value == 0.5
    assert evaluation.confusion["found"] == {"found": 3, "missing": 0, "ambiguous": 1}


def test_a_case_may_name_its_referents_by_id(write):
    rows = ["the table,found,t1", "the key,found,t1", 'the cups,found,"[""c2"", ""c1""]"', "the cups,found,c1"]
    rows += ["the giraffe,found,t1", "the giraffe,missing,"]
    cases = write("cases.csv", "\n".join(["image,phrase,outcome,referent", *(f"{ROOM},{row}" for row in rows)]))
    measures = whichone.evaluate(cases).measures
    assert [measures[name].value for name in ("accuracy", "found_and_right", "wrongly_missing")] == [0.5, 0.4, 0.2]


@pytest.mark.parametrize(
    ("truth", "cause"),
    [
        ({"referent": "t9"}, 'no entity "t9"'),
        ({"referent": []}, '"referent" is empty'),
        ({}, 'no "xyxy" or "referent"'),
        ({"xyxy": RED}, 'give the id as "referent"'),
    ],
)
def test_a_case_that_no_answer_could_satisfy_is_refused(truth, cause, write):
    case = {"image": str(ROOM), "phrase": "the table", "outcome": "found", **truth}
    with pytest.raises(whichone.InputError, match=rf"cases\.jsonl, line 1: .*{cause}"):
        whichone.evaluate(write("cases.jsonl", case))


def test_the_chance_of_found_is_held_against_the_best_guess_only_where_there_is_a_referent():
    found, missing = Case(Path("a"), "", "found"), Case(Path("b"), "", "missing")
    verdicts = [Verdict(found, "ambiguous", 0.75, number < 3, False, found_chance=0.25) for number in range(4)]
    figure = summarise([*verdicts, Verdict(missing, "found", 1, False, False, 1)]).measures["found_calibration_error"]
    assert (figure.value, figure.cases) == (0.5, 4)


def test_a_bad_case_is_named(write):
    with pytest.raises(whichone.InputError, match=r'cases\.csv, row 3: "outcome" must be one of'):
        whichone.evaluate(write("cases.csv", "image,phrase,outcome,xyxy\na,b,Found,1 2 3 4\na,b,maybe,"))


@pytest.mark.models
def test_the_everyday_requests_are_mostly_answered(data):
    assert whichone.evaluate(data / "scenes" / "everyday.jsonl").measures["accuracy"].value >= 0.75


def test_a_kind_is_one_however_it_is_written(write):
    cases = [{"image": str(DESK), "phrase": "the red cup", "xyxy": RED, "kind": kind} for kind in ("Colour", "colour")]
    assert list(whichone.evaluate(write("cases.json", cases)).kinds) == ["Colour"]


def test_cases_of_version_1_open():
    assert whichone.evaluate(DESK.with_name("cases-v1.jsonl")).kinds["colour+type"].value == 1


def test_the_findings_are_what_their_name_says(write, tmp_path):
    cases = write("cases.json", [{"image": str(DESK), "phrase": "the red cup", "xyxy": RED}])
    whichone.evaluate(cases, out=tmp_path / "out.json")
    assert [line["right"] for line in json.loads((tmp_path / "out.json").read_text())] == [True]
    for name in ("out.xlsx", "out.jsonl.gz"):
        with pytest.raises(whichone.InputError, match="call it"):
            whichone.evaluate(cases, out=tmp_path / name)


def test_a_box_in_shares_of_the_photo_is_refused(write, tmp_path):
    Image.new("RGB", (200, 100)).save(tmp_path / "a.png")
    cases = write("cases.csv", "image,phrase,xyxy\na.png,the cup,0.4 0.4 0.6 0.6")
    with pytest.raises(whichone.InputError, match="row 2: the box runs from 0 to 1"):
        whichone.evaluate(cases, boxes=write("a.txt", "41 0.5 0.5 0.2 0.2"), agent=whichone.Agent(labels="coco"))


def test_the_reliability_plot_counts_a_find_of_the_wrong_thing_as_wrong(write, tmp_path, monkeypatch):
    plotted = []
    monkeypatch.setattr("whichone.render.plots.reliability", plotted.extend)
    cases = [{"image": str(DESK), "phrase": "the red cup", "xyxy": box} for box in (RED, BLUE)]
    whichone.evaluate(write("cases.json", cases), report=tmp_path / "review.html")
    assert plotted == [(1, 0.5, 2)]
