from playwright.sync_api import expect
from scenery import DESK
from visiting import PHONE, box_of, holds, middle, say, settle, start


def test_why_marks_the_words_and_lights_up_what_a_part_ruled_out_on_a_phone_and_after_a_reload(page):
    page.set_viewport_size(PHONE)
    start(page, DESK)
    say(page, "take the red cup")
    page.reload()
    settle(page)
    page.get_by_text("Why?").press("Enter")
    expect(page.locator(".word")).to_have_text(["take act", "the ignored", "red colour", "cup thing"])
    assert page.locator("#log").evaluate("log => log.scrollWidth <= log.clientWidth")
    for _ in range(2):
        page.keyboard.press("Tab")
    expect(page.locator(".findings :focus")).to_contain_text("“red” ruled out the blue cup.")
    lit = page.locator("#hovered").bounding_box()
    assert holds(lit, middle(box_of(page, "c2"))) and not holds(lit, middle(box_of(page, "c1")))
