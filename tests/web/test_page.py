import base64
import json

import pytest
from playwright.sync_api import expect, sync_playwright
from scenery import DESK, ROOM

import whichone


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, serving):
    """Any error in the page, and any request to another place, fails the test."""
    with serving() as address, browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("request", lambda request: address in request.url or faults.append(request.url))
        page.goto(address)
        yield page
    assert faults == []


def choose(page, button, file):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(file)


def say(page, line):
    page.get_by_label("Your request").fill(line)
    page.keyboard.press("Enter")


def last_reply(page):
    return expect(page.locator(".reply").last)


@pytest.mark.models
def test_the_sample_works_by_keyboard_alone(page):
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Your request")).to_be_focused(timeout=600_000)
    page.keyboard.type("hand me the cup\n")
    expect(page.locator(".marked")).to_have_text("✓ cup", timeout=60_000)
    assert page.locator("#photo").evaluate("photo => photo.naturalWidth") == 600


def test_a_room_is_shown_from_above_with_y_up_the_page(page):
    choose(page, "Choose a photo", ROOM)
    say(page, "the table")
    expect(page.locator(".marked")).to_have_text(["✓ table"])
    first, second, chair = (page.locator(f'.box[data-id="{one}"]').bounding_box() for one in ("c1", "c2", "s1"))
    assert first["y"] < second["y"] and first["x"] == second["x"] < chair["x"]


def test_contenders_are_numbered_and_a_click_answers(page):
    choose(page, "Choose a photo", DESK)
    say(page, "I like the cup")
    expect(page.locator(".marked")).to_have_text(["1", "2"])
    page.locator('.box[data-id="c2"]').click()
    expect(page.locator(".marked")).to_have_text(["✓ cup"])
    expect(page.locator("#things li", has_text="c2")).to_contain_text("I like the cup")
    page.get_by_text("Why?").last.click()
    expect(page.locator("#log details[open]")).to_contain_text("c2 (cup) fits")


def test_a_click_describes_a_new_view_is_followed_and_the_download_resumes(page, write):
    choose(page, "Choose a photo", DESK)
    page.locator('.box[data-id="l1"]').click()
    last_reply(page).to_have_text("That is the laptop.")
    choose(page, "New view", write("later.json", {"entities": json.loads(DESK.read_text())["entities"][:3]}))
    last_reply(page).to_have_text("Gone: a laptop.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert whichone.Conversation.resume(download.value.path()).hear("the laptop").reply == "The laptop has gone."


@pytest.mark.parametrize("event", ["DragEvent('drop', {dataTransfer})", "ClipboardEvent('paste', {clipboardData})"])
def test_a_file_can_be_dropped_or_pasted(page, event):
    page.evaluate(f"""() => {{
        const dataTransfer = new DataTransfer(), clipboardData = dataTransfer;
        dataTransfer.items.add(new File([atob("{base64.b64encode(DESK.read_bytes()).decode()}")], "desk.json"));
        document.dispatchEvent(new {event});
    }}""")
    expect(page.locator(".box")).to_have_count(4)


def test_markup_stays_text_and_fits_a_narrow_screen(page, write):
    markup = "<img src=x onerror=alert(1)><b id=made>" + "x" * 80
    page.set_viewport_size({"width": 360, "height": 700})
    choose(
        page, "Choose a photo", write("a.json", {"entities": [{"id": markup, "label": markup, "xyxy": [0, 0, 9, 9]}]})
    )
    say(page, f"the {markup}")
    expect(page.locator(".reply")).to_have_count(2)
    expect(page.locator("#things")).to_contain_text(markup)
    assert page.locator("#made").count() == 0 and page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_bad_file_is_explained(page, write):
    choose(page, "Choose a photo", write("photo.jpg", "no pixels"))
    expect(page.get_by_role("alert")).to_contain_text("this is not a photo")
