"""Nothing that a visitor does, and nothing that befalls the server, loses a conversation."""

import json

import pytest
from playwright.sync_api import expect
from scenery import DESK
from visiting import (
    choose,
    desk_without,
    download,
    drop,
    last_reply,
    marked,
    photo,
    press,
    say,
    settle,
    start,
    two_cups,
)

import whichone


def talk(page):
    start(page, DESK)
    say(page, "I bought the blue cup")


def assert_it_goes_on(page):
    expect(page.locator(".said").first).to_have_text("I bought the blue cup")
    say(page, "the cup I bought")
    assert marked(page, "found") == ["c2"]


def port_of(address):
    return int(address.rpartition(":")[2])


def test_a_reload_keeps_the_log_and_the_open_question(page):
    start(page, DESK)
    say(page, "I bought the cup")
    page.reload()
    expect(page.locator(".said")).to_have_text(["I bought the cup"])
    press(page, "2, the blue cup")
    say(page, "the cup I bought")
    assert marked(page, "found") == ["c2"]


def test_a_half_typed_line_outlasts_a_reload_and_stays_with_its_conversation(page):
    start(page, DESK)
    (field := page.get_by_label("Your request")).fill("the blue")
    page.reload()
    press(page, "New start")
    page.get_by_text("A room").click()
    expect(page).to_have_title("room.json · whichone")
    expect(field).to_have_value("")
    page.evaluate("history.go(-2)")
    expect(field).to_have_value("the blue")


def test_a_line_that_is_sent_while_a_file_opens_goes_to_that_file_or_nowhere(page, write):
    def open_and_say(file, line):
        held = []
        page.route("**/scenes", lambda route: held.append(route), times=1)
        drop(page, file)
        with page.expect_request("**/scenes"):
            press(page, "A new start")
        page.get_by_label("Your request").fill(line)
        page.keyboard.press("Enter")
        expect(page.locator(".said")).to_have_text([line])
        held[0].continue_()

    talk(page)
    open_and_say(write("broken.json", "{"), "the red cup")
    expect(page.get_by_role("alert")).to_contain_text("Not sent: “the red cup”")
    open_and_say(write("later.json", desk_without("l1")), "the laptop")
    last_reply(page).to_have_text("I don't see a laptop.")
    page.go_back()
    expect(page.locator(".said")).to_have_text(["I bought the blue cup"])


def test_the_page_works_where_the_tabs_storage_is_blocked(blank, address):
    blank.add_init_script("Object.defineProperty(window, 'sessionStorage', {get() { throw new Error('blocked') }})")
    blank.goto(address)
    start(blank, DESK)
    say(blank, "the laptop")
    assert blank.locator(".reply").last.inner_text() == "Here is the laptop."


def test_back_and_forward_keep_it(page, address):
    talk(page)
    page.goto(f"{address}/openapi.json")
    page.go_back()
    assert_it_goes_on(page)
    page.go_back()
    expect(page.locator(".record")).to_contain_text("the cup I bought")
    page.go_forward()
    assert_it_goes_on(page)


@pytest.mark.parametrize("has_locks", [True, False])
def test_two_tabs_lose_no_line_and_bring_back_no_deleted_conversation(page, address, has_locks):
    if not has_locks:  # as over plain HTTP from another machine
        page.context.add_init_script("delete Navigator.prototype.locks")
        page.reload()
    talk(page)
    (other := page.context.new_page()).goto(address)
    other.locator(".record").click()
    settle(other)
    held = []
    page.route("**/file", lambda route: held.append(route), times=1)
    for tab, line in [(page, "I sold the laptop"), (other, "the cup I bought")]:
        tab.get_by_label("Your request").fill(line)
        tab.keyboard.press("Enter")
        expect(other.locator(".said").last).to_have_text(line)
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    for tab in (page, other):
        expect(tab.locator(".reply")).to_have_count(4)
    say(other, "the thing I sold")
    last_reply(page).to_have_text("Here is the laptop.")
    press(other, "New start")
    other.once("dialog", lambda dialog: dialog.accept())
    press(other, f"Delete {DESK.name}")
    expect(page.get_by_role("alert")).to_contain_text("deleted in another tab")
    page.reload()
    expect(page.locator("#start")).to_be_visible()
    assert page.evaluate("import('/static/archive.js').then(({allStored}) => allStored())") == []


def test_it_is_deleted_only_on_request(page):
    talk(page)
    press(page, "New start")
    for answer, left in [(lambda dialog: dialog.dismiss(), 1), (lambda dialog: dialog.accept(), 0)]:
        page.once("dialog", answer)
        press(page, f"Delete {DESK.name}")
        expect(page.locator(".record")).to_have_count(left)


@pytest.mark.parametrize("event", ["DragEvent('drop', {dataTransfer})", "ClipboardEvent('paste', {clipboardData})"])
def test_another_file_is_a_new_view_or_a_new_start_as_the_visitor_chooses(page, write, event):
    drop(page, DESK, event)
    say(page, "I bought the blue cup")
    later = write("later.json", desk_without("l1"))
    for choice, said in [("Cancel", 1), ("A new view", 2), ("A new start", 0)]:
        drop(page, later, event)
        press(page, choice)
        expect(page.locator(".said")).to_have_count(said)
    expect(page).to_have_title("later.json · whichone")
    page.go_back()
    assert_it_goes_on(page)


def test_a_file_that_the_library_has_saved_resumes_with_its_dialogue(page, tmp_path):
    conversation = whichone.Conversation(DESK)
    conversation.hear("I bought the blue cup")
    conversation.save(file := tmp_path / "talk.jsonl")
    drop(page, file)
    assert_it_goes_on(page)


@pytest.mark.models
def test_a_download_holds_its_photo_and_a_file_without_one_asks_for_it(page, write, tmp_path):
    start(page, picture := write("cups.png", photo()))
    say(page, "I bought the left cup")
    whole = download(page, tmp_path)
    assert whichone.Conversation.resume(whole).scene.photo.size == (400, 300)
    del (document := json.loads(whole.read_text()))["conversation"]["photo"]
    for file in (whole, write("bare.jsonl", document)):
        drop(page, file)
        if file is not whole:
            choose(page, "Choose the photo", picture)
        expect(page).to_have_title(f"{file.name} · whichone")
        expect(page.locator("#photo")).to_have_js_property("naturalWidth", 400)
        say(page, "the cup I bought")
        assert marked(page, "found") == ["e1"]


@pytest.mark.models
def test_after_a_restart_one_click_goes_on_with_the_photo_and_the_line(blank, serving, write):
    agent = whichone.Agent(detector=two_cups)
    with serving(agent) as address:
        blank.goto(address)
        start(blank, write("cups.png", photo()))
        say(blank, "I bought the right cup")
    with serving(agent, port=port_of(address)):
        say(blank, "the cup I bought")
        expect(blank.get_by_role("alert")).to_contain_text("it was restarted")
        press(blank, "Go on")
        settle(blank)
        assert marked(blank, "found") == ["e2"] and blank.locator(".said").count() == 2


def test_an_idle_conversation_goes_on_after_a_click_or_a_reload(blank, serving, monkeypatch):
    with serving() as address:
        blank.goto(address)
        talk(blank)
        monkeypatch.setattr("whichone.serving.keeping.store.monotonic", lambda: 1e9)
        say(blank, "the laptop")
        press(blank, "Go on")
        last_reply(blank).to_have_text("Here is the laptop.")
        monkeypatch.setattr("whichone.serving.keeping.store.monotonic", lambda: 2e9)
        blank.reload()
        assert_it_goes_on(blank)


def test_lines_to_a_server_that_is_down_are_unheard_and_go_again_in_their_order(blank, serving, tmp_path):
    with serving() as address:
        blank.goto(address)
        talk(blank)
    for line in (lines := ["the cup I bought", "no, the other one"]):
        say(blank, line)
    expect(blank.locator(".unheard .said")).to_have_text(lines)
    assert "I bought the blue cup" in download(blank, tmp_path).read_text()
    with serving(port=port_of(address)):
        press(blank, "Send again")
        settle(blank)
        assert marked(blank, "found") == ["c1"] and blank.locator(".said").all_inner_texts()[1:] == lines


def say_unheard(page, line):
    page.route("**/api/**", lambda route: route.abort())
    say(page, line)
    page.unroute("**/api/**")


def test_nothing_overtakes_an_unheard_line_unless_that_is_discarded(page):
    start(page, DESK)
    for line in ("don't touch the laptop", "don't touch the red cup"):
        say_unheard(page, line)
    page.get_by_role("button", name="Discard").last.click()
    say(page, "take the laptop")
    last_reply(page).to_contain_text("You told me to leave the laptop alone")
    expect(page.locator(".said")).to_have_text(["don't touch the laptop", "take the laptop"])
    for line, unheard, button in [
        ("put the red cup right of the blue cup", "stop", "Carry it out"),
        ("the cup", "never mind", "1, the red cup"),
    ]:
        say(page, line)
        say_unheard(page, unheard)
        press(page, button)
        settle(page)
        expect(page.locator("#log > li").last).to_contain_text("Not sent")
        assert marked(page, "found") == [] and page.locator(".unheard").count() == 0


def test_a_line_whose_reply_was_lost_counts_once_when_it_is_sent_again(page):
    start(page, DESK)
    say(page, "the red cup")
    page.route("**/hear", lambda route: route.fetch() and route.abort(), times=1)
    say(page, "no, the other one")
    press(page, "Send again")
    settle(page)
    assert marked(page, "found") == ["c2"]


def test_a_browser_that_cannot_keep_it_says_so_and_still_talks(blank, address):
    blank.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('blocked') }")
    blank.goto(address)
    start(blank, DESK)
    expect(blank.get_by_role("alert")).to_contain_text("cannot keep a copy")
    say(blank, "I bought the blue cup")
    assert_it_goes_on(blank)
