import json
import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from scenery import DESK, ROOM

import whichone
from whichone.batch.auditing import stages

ROWS = ["desk,the blue cup,c2,a", "desk,the red cup,c2,b", "desk,the cup,c2,c", "desk,the fork,c2,d"]
SHEET = "\n".join(["scan_id,utterance,target_id,worker", *ROWS, "desk,the cup next to the radiator,c2,e"])


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def review(browser, write, tmp_path):
    """Opens the report on some cases. Any error in the page, and any request for another file, fails the test."""
    shutil.copy(DESK, tmp_path / "desk.json")
    shutil.copy(ROOM, tmp_path / "room.json")
    report, faults = tmp_path / "report.html", []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda one: one.url.startswith((report.as_uri(), "blob:")) or faults.append(one.url))

        def review(cases, name="cases.csv", **options):
            whichone.evaluate(write(name, cases), report=report, **options)
            page.goto(report.as_uri())
            return page

        yield review
    assert faults == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def downloaded(page, folder):
    with page.expect_download() as download:
        press(page, "d")
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file, [json.loads(line) for line in file.read_text().splitlines()]


def test_a_review_by_keyboard_gives_cases_that_run_in_their_own_layout(review, tmp_path):
    page = review(SHEET)
    expect(page.locator("#phrase")).to_have_text("the red cup")
    press(page, "1", "s", "m", "r", "a")
    file, rows = downloaded(page, tmp_path)
    assert [(row["id"], row["worker"], row.get("target_id"), row.get("outcome"), row["review"]) for row in rows] == [
        (1, "a", "c2", None, "accepted"),
        (2, "b", "c1", None, "retargeted"),
        (3, "c", None, "ambiguous", "retargeted"),
        (4, "d", None, "missing", "retargeted"),
    ]
    assert whichone.evaluate(file).measures["accuracy"].value == 1


def test_decisions_filter_and_place_survive_a_reload_and_a_new_report_but_not_other_cases(review):
    page = review(SHEET)
    press(page, "f", "r")
    for reopen in (page.reload, lambda: review(SHEET)):
        reopen()
        expect(page.locator("#progress")).to_contain_text("1 rejected")
        expect(page.locator("#position")).to_contain_text("2 of 3")
    review(SHEET.replace("fork", "spoon"))
    expect(page.locator("#progress")).to_contain_text("0 rejected")


def test_cases_are_filtered_by_reason_decision_and_words(review):
    page = review(SHEET)
    page.get_by_label("Reason").select_option("a landmark is not annotated")
    expect(page.locator("#list span")).to_have_text(["the cup next to the radiator"])
    expect(page.locator("#reply")).to_contain_text("Not annotated: radiator.")
    page.get_by_label("Reason").select_option("")
    page.keyboard.type("/radiator\nr")  # letters in the search box decide nothing
    expect(page.locator("#progress")).to_contain_text("0 accepted · 1 rejected")
    page.get_by_label("Decision").select_option("undecided")
    expect(page.get_by_text("No case passes this filter.")).to_be_visible()
    press(page, "a", "1", "u")
    expect(page.locator("#progress")).to_contain_text("5 undecided")


def test_any_thing_in_a_room_can_be_chosen_by_arrows(review, tmp_path):
    things = whichone.look(ROOM).entities
    page = review("image,phrase,referent\nroom.json,the giraffe,t1")
    expect(page.locator("#stage .thing")).to_have_count(len(things))
    before = page.locator("#stage path.target").get_attribute("d")
    press(page, "t", "v", "z", "ArrowLeft", "Enter")
    assert page.locator("#stage path.target").get_attribute("d") != before
    assert downloaded(page, tmp_path)[1][0]["referent"] == things[-1].id


def test_a_click_in_a_photo_rewrites_the_box_and_the_annotation_id(review, write, tmp_path):
    Image.new("RGB", (200, 100), "grey").save(tmp_path / "a.png")
    boxes = {2**60 + 1: [10, 10, 40, 40], 2**60 + 2: [120, 20, 50, 60]}
    annotations = [{"id": id, "image_id": 7, "category_id": 1, "bbox": box} for id, box in boxes.items()]
    coco = {"images": [{"id": 7, "file_name": "a.png"}], "categories": [{"id": 1, "name": "cup"}]}
    case = {"image_id": 7, "sent": "the rightmost cup", "target": 2**60 + 1, "bbox": boxes[2**60 + 1], "n": 2**60 + 3}
    options = {"boxes": write("coco.json", coco | {"annotations": annotations})}
    page = review(case, "cases.jsonl", columns={"xywh": "bbox", "referent": "target"}, **options)
    expect(page.locator("#why")).to_contain_text("fits another thing better")
    assert page.locator("#stage image").get_attribute("href").startswith("data:image/jpeg")
    page.locator("#stage path.option").click()
    changes = {"target": 2**60 + 2, "bbox": boxes[2**60 + 2], "id": 1, "review": "retargeted"}
    assert downloaded(page, tmp_path)[1] == [case | changes]


def test_users_text_stays_text(review, write, tmp_path):
    text = "</script><img src=x onerror=alert(1)><!-- cup"
    write("odd.json", {"entities": [{"id": text, "label": text, "xyxy": [0, 0, 9, 9], "attributes": {"colour": text}}]})
    page = review({"id": text, "image": "odd.json", "phrase": text, "referent": text, text: text}, "<b>.jsonl")
    expect(page.locator("#phrase")).to_have_text(text)
    expect(page.locator("h1")).to_have_text("An audit of <b>.jsonl")
    assert "<img src=x" not in (tmp_path / "report.html").read_text()


def test_a_browser_that_keeps_nothing_says_so(review):
    page = review(SHEET)
    expect(page.get_by_role("alert")).to_be_hidden()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    press(page, "a")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("#progress")).to_contain_text("1 accepted")


def test_many_cases_are_listed_a_few_at_a_time_and_all_downloaded(review, tmp_path):
    page = review("\n".join(["scan_id,utterance,target_id,worker", *ROWS * 30]))
    expect(page.locator("#list li")).to_have_count(50)
    press(page, "r")
    assert len(downloaded(page, tmp_path)[1]) == 119


def test_photos_shrink_as_the_page_fills(tmp_path, monkeypatch):
    Image.effect_noise((900, 600), 50).save(tmp_path / "a.png")
    monkeypatch.setattr(stages, "SIDES", ((0.01, 800),))
    first, second = (len(picture) for _, picture in stages.pictures([stages.Stage({}, tmp_path / "a.png")] * 2))
    assert second < first / 20
