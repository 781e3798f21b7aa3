import json

import pytest

import whichone

pytestmark = pytest.mark.models

LIVING_ROOM, SCRAP = 139, "110334"  # a chair of 10 x 13 pixels


@pytest.fixture
def described(data, write, tmp_path):
    folder = data / "scenes" / "coco-val"
    coco = json.loads((folder / "instances.json").read_text())
    coco["images"] = [image for image in coco["images"] if image["id"] == LIVING_ROOM]
    kept = {one["id"] for one in coco["categories"] if one["name"] in ("chair", "tv", "dining table")}
    coco["annotations"] = [a for a in coco["annotations"] if a["image_id"] == LIVING_ROOM and a["category_id"] in kept]

    def described(image=None, **options):
        coco["images"][0] |= image or {}
        out = tmp_path / "out" / "cases.jsonl"
        summary = whichone.describe_coco(write("coco.json", coco), folder / "images", out, **options)
        return summary, [json.loads(line) for line in out.read_text().splitlines()]

    return described


def test_all_sorts_of_cases_lead_back_and_can_be_reviewed(described, tmp_path):
    summary, cases = described(phrasings=3, missing=2, ambiguous=1, report=tmp_path / "review.html")
    evaluation = whichone.evaluate(tmp_path / "out" / "cases.jsonl", boxes=tmp_path / "coco.json")
    assert summary.cases == evaluation.cases and evaluation.measures["accuracy"].value == 1
    assert [evaluation.confusion[outcome][outcome] for outcome in ("missing", "ambiguous")] == [2, 1]
    assert len({case["id"] for case in cases}) == len({case["phrase"] for case in cases}) == len(cases)
    referents = [case["referent"] for case in cases if "referent" in case]
    assert max(map(referents.count, referents)) == 3
    assert cases[0]["phrase"] in (tmp_path / "review.html").read_text()


def test_a_scrap_gets_no_case(described):
    summary, cases = described()
    assert summary.too_small >= 1 and SCRAP not in [case["id"] for case in cases]
    assert described(least_size=0)[0].too_small == 0


def test_without_places_things_are_told_apart_by_their_looks(described):
    _, cases = described(places=False, phrasings=2)
    assert "the big tv" in [case["phrase"] for case in cases]
    assert not any("relation" in case["kind"] for case in cases)


def test_only_what_lvis_looked_for_is_called_missing(described):
    _, cases = described({"neg_category_ids": [25]}, missing=5)
    assert [case["phrase"] for case in cases if case["outcome"] == "missing"] == ["the giraffe"]


@pytest.mark.parametrize("option", [{"phrasings": 0}, {"missing": -1}, {"least_size": float("nan")}])
def test_a_senseless_option_is_refused(described, option):
    with pytest.raises(whichone.InputError, match="must be"):
        described(**option)
