import json

import pytest
from PIL import Image
from playwright.sync_api import expect
from scenery import DESK

import whichone
from whichone.batch.auditing import stages

ROWS = ["desk,the blue cup,c2,a", "desk,the red cup,c2,b", "desk,the cup,c2,c", "desk,the fork,c2,d"]
SHEET = "\n".join(["scan_id,utterance,target_id,worker", *ROWS, "desk,the cup next to the radiator,c2,e"])


def solid(id, label, centre, size=(0.5, 0.5, 0.8)):
    return {"id": id, "label": label, "centre": centre, "size": size}


SCAN = {
    "version": 2,
    "closed": False,
    "entities": [
        solid("0", "floor", [3, 2.5, -0.05], [8, 7, 0.1]),
        solid("1", "wall", [3, 6, 1], [8, 0.4, 2]),
        solid("2", "chair", [0, 0, 0.4]),
        solid("3", "chair", [5, 0, 0.4]),
        solid("4", "door", [-0.8, 0.5, 1], [0.1, 0.9, 2]),
        solid("5", "wardrobe", [0.6, -0.7, 1], [2, 0.6, 2]),  # it stands before the first chair
        solid("6", "toilet", [6, 4, 0.4]),
    ],
}
BY_THE_DOOR = "image,phrase,referent\nscan,the chair closest to the door,3"


@pytest.fixture
def scan(review, write):
    write("scan.json", SCAN)
    return review.open(BY_THE_DOOR)


def summary(rows):
    return [(row["id"], row["worker"], row.get("target_id"), row.get("outcome"), row["review"]) for row in rows]


REVIEWED = [
    (1, "a", "c2", None, "accepted"),
    (2, "b", "c1", None, "retargeted"),
    (3, "c", None, "ambiguous", "retargeted"),
    (4, "d", None, "missing", "retargeted"),
]


def test_a_review_by_keyboard_gives_cases_that_run_and_whose_report_shows_the_decisions(review):
    page = review.open(SHEET)
    expect(page.locator("#phrase")).to_have_text("the red cup")
    review.press("1", "a", "s", "a", "m", "r", "k", "a", "r", "a")  # neither Accept nor Reject loses a new target
    file, rows = review.download()
    assert summary(rows) == REVIEWED

    assert whichone.evaluate(file, report=review.report).measures["accuracy"].value == 1
    page.reload()
    expect(page.locator("#progress")).to_have_text("1 accepted · 0 rejected · 3 retargeted · 0 undecided")
    page.get_by_label("Decision").select_option("retargeted")
    expect(page.locator("#decision")).to_have_text("retargeted in an earlier review")
    review.press("c")
    expect(page.get_by_role("status")).to_contain_text("part of the file")
    review.press("a")
    assert summary(review.download()[1]) == REVIEWED


@pytest.mark.parametrize("version", [1, 2])
def test_what_a_release_kept_in_the_browser_is_found(review, version):
    page = review.open(SHEET)
    kept = json.loads(DESK.with_name(f"review-v{version}.json").read_text())
    page.evaluate("(kept) => { localStorage.clear(); Object.assign(localStorage, kept) }", kept)
    page.reload()
    expect(page.locator("#position")).to_contain_text("2 of 3")
    assert summary(review.download()[1]) == REVIEWED
    review.press("c")
    page.reload()
    expect(page.locator("#progress")).to_contain_text("2 retargeted · 1 undecided")


def test_what_was_saved_is_said_and_can_be_undone_after_a_reload_or_in_a_new_report(review):
    page = review.open(SHEET)
    message = page.get_by_role("status")
    retargeted = "case 2 is retargeted. Its phrase means cup #c1. The file said that it means cup #c2."
    review.press("f", "1")
    expect(message).to_have_text(f"Saved: {retargeted}")
    expect(page.locator("#verdict")).to_contain_text("Before your change: ")
    review.press("r")
    page.reload()
    expect(message).to_contain_text("Last saved: case 2 is rejected")
    expect(page.locator("#position")).to_contain_text("2 of 3")
    review.press("u")
    expect(message).to_have_text(f"You took back rejecting case 2. Now {retargeted}")
    review.open(SHEET, "renamed.csv")
    review.press("u")
    expect(page.locator("#progress")).to_contain_text("5 undecided")


def test_a_decision_stays_with_its_own_case_when_the_file_or_the_scene_is_edited(review, write):
    def decided(*rows):
        review.open("\n".join(["image,phrase,referent", *rows]))
        return [row.get("review") for row in review.download()[1]]

    write("scan.json", SCAN)
    rows = ["desk,the red cup,c1", "desk,the blu cup,c2", "desk,the cup,c1", "desk,the cup,c1", "scan,the door,4"]
    page = review.open("\n".join(["image,phrase,referent", *rows]))
    review.press(*"aaaaa")
    write("scan.json", SCAN | {"entities": SCAN["entities"][:-1]})
    assert decided(*rows) == ["accepted"] * 5
    expect(page.get_by_role("note")).to_be_hidden()

    write("scan.json", SCAN)  # with other rows too, this may be another data set's scene
    assert decided("desk,the blue cup,c2", rows[0], *rows[3:]) == [None, "accepted", None, None]
    expect(page.get_by_role("note")).to_contain_text("and 1 more")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("note")).to_be_hidden()


def test_no_case_is_decided_unseen(review):
    page = review.open(SHEET)
    accept = review.point_in("[data-key=a]", 0.5, 0.5)
    page.mouse.click(*accept)
    page.mouse.click(*accept)  # too soon, though the browser counts no double click
    for _ in range(2):  # each would be in time, but the reviewer has not paused
        page.evaluate("now += 600")
        page.keyboard.press("r")
    expect(page.get_by_role("status")).to_contain_text("Too fast")
    review.look()
    page.mouse.down(click_count=2)  # a slow double click
    page.mouse.up(click_count=2)
    review.press("Space", "Enter")
    expect(page.locator("#progress")).to_contain_text("1 accepted · 0 rejected")

    page.evaluate("scrollTo(0, 0)")
    for _ in range(3):
        review.look()
        page.keyboard.down("r")
    page.keyboard.up("r")
    page.get_by_role("link", name="Figures").click()
    review.press("r")
    expect(page.get_by_role("status")).to_contain_text("out of sight")
    expect(page.locator("#progress")).to_contain_text("1 accepted · 1 rejected")


def test_in_a_room_only_a_number_saves_at_once_and_it_saves_its_own_thing(review, scan):
    before = scan.locator("#marks .target .edge").get_attribute("d")
    review.drag("#tags .pick", (0.5, 0.5), (3, 1.5))
    assert scan.locator("#marks .target .edge").get_attribute("d") != before
    review.press("v")
    for nothing in (("#ground .floor", 0.5, 0.4), ("#shapes .wall", 0.5, 0.5), ("#stage", 0.03, 0.5)):
        review.click_in(*nothing)
        expect(scan.get_by_role("status")).to_have_text("")
    review.press("v", "z")
    review.click_in("#tags .landmark")
    expect(scan.get_by_role("status")).to_have_text("Selected door #4. It is not saved yet.")
    review.press("a")
    expect(scan.get_by_role("status")).to_contain_text("Case 1 was not accepted")
    review.press("Escape", "Enter")
    expect(scan.locator("#progress")).to_contain_text("1 undecided")

    scan.locator("#tags .pick").dblclick()
    assert review.download()[1][0]["referent"] == "2"
    review.press("ArrowLeft", "Enter")
    assert review.download()[1][0]["referent"] == "6"


def test_a_plural_gains_or_loses_one_target_at_a_time(review, write):
    write("scan.json", SCAN)
    page = review.open({"image": "scan", "phrase": "the two chairs", "referent": ["2", "3"]}, "cases.jsonl")
    page.locator("#about-target button").first.click()
    expect(page.locator("#progress")).to_contain_text("1 undecided")
    review.press("Enter", "ArrowLeft", "Enter")
    assert list(map(str, review.download()[1][0]["referent"])) == ["3", "6"]


def test_the_grounds_are_those_of_the_listener(review, write):
    write("scan.json", SCAN)
    others = ["scan,the zorbish chair near the radiator,3", "desk,the fork,c2", "desk,the cup,c2"]
    others.append("desk,a mug not next to the laptop,c2")
    others += ["desk,the red cup,c2", "scan,the chair that is farthest away,2"]
    page = review.open("\n".join([BY_THE_DOOR, *others]))

    def grounds(words):
        page.get_by_label("Search").fill(words)
        return page.locator("#grounds")

    expect(grounds("door").locator("#about-target")).to_have_text("2chair #3 fails “closest to the door”.")
    expect(page.locator("#phrase .failed")).to_have_text("closest to the door")
    expect(page.locator("#about-landmark")).to_have_text("“the door” was taken to be door #4.")
    expect(page.locator("#tags :is(.option, .landmark)")).to_have_text(["1 pick", "2 target", "the door"])
    expect(grounds("radiator").locator("#about-unheard")).to_contain_text("zorbish")
    expect(page.locator("#about-landmark")).to_contain_text("radiator” matches nothing")
    expect(grounds("fork")).to_contain_text("cup #c2 is a poor match for “fork”")
    expect(grounds("the cup")).to_contain_text("The words also fit 1cup #c1")
    expect(grounds("mug")).to_contain_text("cup #c2 fails “not next to the laptop”")
    expect(grounds("red")).to_contain_text("cup #c2 (blue) fails “red”")
    expect(grounds("farthest").locator("#about-checked")).to_contain_text("farthest")


def test_a_command_shows_what_it_expects_and_cannot_be_retargeted(review):
    case = {"image": "desk", "command": "pick up the red cup", "steps": [{"theme": "c2"}]}
    page = review.open(case, "cases.jsonl")
    expect(page.locator("#about-expected")).to_have_text('steps: [{"theme": "c2"}]')
    review.click_in("#tags .pick")
    review.press("m", "a")
    assert review.download()[1] == [case | {"id": 1, "review": "accepted"}]


def test_cases_are_filtered_and_the_arrows_still_move_between_them(review):
    page = review.open(SHEET)
    page.get_by_label("Reason").select_option("blamed on the data")
    page.get_by_label("Reason").focus()
    review.press("ArrowDown")
    expect(page.locator("#position")).to_contain_text("2 of 3")
    page.get_by_label("Reason").select_option("")
    page.keyboard.type("/radiator\nr")  # letters in the search box decide nothing
    expect(page.locator("#progress")).to_contain_text("0 accepted · 1 rejected")
    page.get_by_label("Decision").select_option("undecided")
    expect(page.get_by_text("No case passes this filter.")).to_be_visible()
    review.press("a", "1", "b", "ArrowRight", "u")
    expect(page.locator("#progress")).to_contain_text("5 undecided")


def test_a_kind_that_tells_the_outcome_follows_it_and_a_users_own_stays(review):
    header = "image,phrase,outcome,referent,kind\n"
    review.open(header + "desk,the cup,found,c2,type\ndesk,the red cup,missing,,missing")
    for phrase, key in {"the cup": "s", "red": "1"}.items():
        review.page.keyboard.type(f"/{phrase}\n{key}")
    assert [(row["outcome"], row["kind"]) for row in review.download()[1]] == [("ambiguous",) * 2, ("found",) * 2]
    review.open(header + "desk,the cup,found,c2,kitchen")
    review.press("s")
    assert review.download()[1][0]["kind"] == "kitchen"


def test_a_drawn_box_is_the_target_of_a_file_that_gives_ids(review):
    page = review.open(SHEET)
    review.drag("#marks .pick", (0.3, 0.3), (0.6, 0.6))
    expect(page.get_by_role("status")).to_have_text("Selected cup #c1. It is not saved yet.")
    review.press("b")
    review.drag("#marks .pick", (0, 0), (1, 1))
    expect(page.locator("#about-target")).to_contain_text("matches 1cup #c1")
    file, rows = review.download()
    assert rows[1]["xyxy"] == pytest.approx([60, 170, 120, 240], abs=6) and "target_id" not in rows[1]
    assert whichone.evaluate(file).measures["accuracy"].value == 2 / 5


def test_a_retarget_in_a_photo_rewrites_the_box_and_the_annotation_id(review, write, tmp_path):
    Image.new("RGB", (200, 100), "grey").save(tmp_path / "a.png")
    boxes = {2**60 + 1: [10, 10, 40, 40], 2**60 + 2: [120, 20, 50, 60]}
    annotations = [{"id": id, "image_id": 7, "category_id": 1, "bbox": box} for id, box in boxes.items()]
    coco = {"images": [{"id": 7, "file_name": "a.png"}], "categories": [{"id": 1, "name": "cup"}]}
    case = {"image_id": 7, "sent": "the rightmost cup", "target": 2**60 + 1, "bbox": boxes[2**60 + 1], "n": 2**60 + 3}
    options = {
        "boxes": write("coco.json", coco | {"annotations": annotations}),
        "columns": {"xywh": "bbox", "referent": "target"},
    }
    page = review.open(case, "cases.jsonl", **options)
    expect(page.locator("#photo")).to_have_js_property("naturalWidth", 200)
    review.click_in("#marks .pick", 0.2, 0.8)
    review.press("Enter")
    changes = {"target": 2**60 + 2, "bbox": boxes[2**60 + 2], "id": 1, "review": "retargeted"}
    assert review.download()[1] == [case | changes]

    review.press("z", "b")
    review.drag("#photo", (0.8, 0.75), (0.6, 0.25))
    file, [row] = review.download()
    assert row["bbox"] == pytest.approx([120, 25, 40, 50], abs=1) and "target" not in row
    assert whichone.evaluate(file, **options).measures["accuracy"].value == 1

    review.press("z", "b")
    review.drag("#stage", (1.01, 0.6), (0.5, 0.4))
    left, _, width, _ = review.download()[1][0]["bbox"]
    assert (left, width) == pytest.approx((100, 100), abs=1)


def test_an_id_is_written_as_pandas_wrote_the_others(review, write):
    write("scan.json", SCAN)
    review.open(BY_THE_DOOR + ".0\nscan,the toilet,6.0")
    review.press("1")
    assert whichone.evaluate(review.download()[0]).measures["accuracy"].value == 1


def test_users_text_stays_text_and_no_other_script_runs(review, write):
    text = "</script><img src=x onerror=alert(1)><!-- cup"
    write("odd.json", {"entities": [{"id": text, "label": text, "xyxy": [0, 0, 9, 9], "attributes": {"colour": text}}]})
    page = review.open({"id": text, "image": "odd.json", "phrase": text, "referent": text, text: text}, "<b>.jsonl")
    expect(page.locator("#phrase")).to_have_text(text)
    expect(page.locator("h1")).to_have_text("An audit of <b>.jsonl")
    assert "<img src=x" not in review.report.read_text()

    review.report.write_text(review.report.read_text() + '<script src="data:text/javascript,now=5"></script>')
    other = page.context.new_page()
    other.goto(review.report.as_uri())
    assert other.evaluate("now") == 0


def test_a_browser_that_keeps_nothing_says_so(review):
    page = review.open(SHEET)
    expect(page.get_by_role("alert")).to_be_hidden()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    review.press("a")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("#progress")).to_contain_text("1 accepted")


def test_many_cases_are_listed_a_few_at_a_time_and_all_downloaded(review):
    page = review.open("\n".join(["scan_id,utterance,target_id,worker", *ROWS * 15]))
    expect(page.locator("#list li")).to_have_count(50)
    review.press("r")
    assert len(review.download()[1]) == 59


def test_photos_shrink_as_the_page_fills(tmp_path, monkeypatch):
    Image.effect_noise((900, 600), 50).save(tmp_path / "a.png")
    monkeypatch.setattr(stages, "SIDES", ((0.01, 800),))
    first, second = (len(picture) for _, picture in stages.pictures([stages.Stage({}, tmp_path / "a.png")] * 2))
    assert second < first / 20
