"""What the page has downloaded, or has kept in the browser, opens as it was shown."""

import json

from playwright.sync_api import expect
from scenery import DESK
from visiting import choose, desk_without, download, drop, last_reply, marked, press, say, settle, start

import whichone

SAMPLES = DESK.parent
MARKUP = "<img id=made src=x>"


def resume(page, file):
    drop(page, file)
    expect(page).to_have_title(f"{file.name} · whichone")


def test_a_download_resumes_with_the_same_log_and_marks_and_also_in_the_library(page, write, tmp_path):
    def shown():
        return [page.locator(part).inner_html() for part in ("#log", "#marks")]

    start(page, DESK)
    say(page, "I bought the cup")
    press(page, "2, the blue cup")
    choose(page, "New view", write("later.json", desk_without()))
    last_reply(page).to_have_text("Nothing has come or gone.")
    say(page, "put the red cup on the laptop, but don't touch the blue cup")
    page.route("**/hear", lambda route: route.abort(), times=1)
    say(page, "the cup I bought")
    before = shown()
    resume(page, file := download(page, tmp_path))
    assert shown() == before and page.locator(".arrow").count() == 1
    press(page, "Send again")
    last_reply(page).to_have_text("Here is the blue cup.")
    assert whichone.Conversation.resume(file).hear("the cup I bought").referents[0].id == "c2"


def test_each_version_of_a_download_opens(page):
    for version, badges in [(1, 0), (2, 6)]:
        resume(page, SAMPLES / f"download-v{version}.jsonl")
        assert page.locator("#log .badge").count() == badges
        expect(page.locator(".said").nth(1)).to_have_text("put the red cup on the laptop")


def test_the_first_version_of_the_browsers_record_opens(page):
    script = """async (record) => {
        const { revise } = await import("/static/archive.js");
        await revise(record.key, () => ({ ...record, file: new Blob([record.file]) }));
    }"""
    page.evaluate(script, json.loads((SAMPLES / "browser-record-v1.json").read_text()))
    page.reload()
    page.locator(".record").click()
    settle(page)
    assert marked(page, "found") == ["c1"] and page.locator(".findings li").count()
    press(page, "Send again")
    last_reply(page).to_have_text("Here is the blue cup.")


def test_a_saved_log_stays_text_and_a_damaged_one_gives_way_to_the_dialogue(page, write):
    saved = json.loads((SAMPLES / "download-v2.jsonl").read_text())
    shown = saved["conversation"]["page"]
    reply = shown["log"][-2]["reply"]
    reply["text"] = reply["steps"][0]["parts"][0]["text"] = reply["why"]["words"][0]["part"] = MARKUP
    shown["latest"]["hear"]["steps"][0]["moves"] += [{"id": "c1", "at": [1e15, 0]}, {"id": "nothing", "at": [0, 0]}]
    resume(page, write("markup.jsonl", saved))
    last_reply(page).to_have_text(MARKUP)
    assert page.locator("#made").count() == 0
    reply["verdict"], shown["latest"] = {"outcome": "constructor"}, {"hear": 7}
    resume(page, write("damaged.jsonl", saved))
    expect(page.get_by_role("alert")).to_contain_text("damaged.jsonl: its log cannot be read")
    say(page, "the cup I bought")
    assert marked(page, "forbidden") == ["c2"] and page.locator(".said").first.inner_text() == "I bought the blue cup"
