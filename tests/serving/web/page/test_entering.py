"""Getting in: the token, the samples, the camera, and files that will not do."""

import pytest
from playwright.sync_api import expect
from scenery import DESK
from visiting import OPEN, PATIENCE, choose, ends_of_arrow, holds, last_reply, middle, press, say, settle, start

from whichone.serving.keeping.bounds import Bounds

TOKEN = "a+b/c=&é"


@pytest.fixture(scope="module")
def guarded(serving):
    with serving(token=TOKEN) as address:
        yield address


def assert_it_is_in(page):
    expect(page.get_by_label("Token", exact=True)).to_be_hidden()
    start(page, DESK)
    page.reload()
    say(page, "the laptop")
    last_reply(page).to_have_text("Here is the laptop.")
    assert "token" not in page.url


def test_a_field_asks_for_the_token_until_it_is_right(blank, guarded):
    blank.goto(guarded)
    for token in ("wrong", TOKEN):
        expect(blank.get_by_text("not the right token")).to_be_visible(visible=token == TOKEN)
        blank.get_by_label("Token", exact=True).fill(token)
        blank.keyboard.press("Enter")
    assert_it_is_in(blank)


@pytest.mark.parametrize(("is_open", "written"), [(True, TOKEN), (False, TOKEN), (False, "a%2Bb%2Fc%3D%26%C3%A9")])
def test_the_token_may_be_in_the_address(blank, guarded, is_open, written):
    if is_open:
        blank.goto(guarded)
        expect(blank.get_by_label("Token", exact=True)).to_be_visible()
    blank.goto(f"{guarded}/#token={written}")
    assert_it_is_in(blank)


@pytest.mark.models
def test_the_start_pages_examples_have_their_outcomes_on_the_sample(blank, serving):
    with serving() as address:
        blank.goto(address)
        lines, promised = (blank.locator(f".example {part}").all_text_contents() for part in ("q", ".badge"))
        assert len(set(promised)) == 3
        expect(blank.locator("#start")).to_be_visible()
        for key in ("Tab", "Tab", "Enter"):
            blank.keyboard.press(key)
        expect(blank.get_by_label("Your request")).to_be_focused(timeout=PATIENCE)
        for line in lines:
            say(blank, line)
        expect(blank.locator("#log .badges :first-child")).to_contain_text(promised)
        blank.go_back()
        blank.locator(".example").first.click()
        expect(blank.locator("#log .badges :first-child")).to_contain_text(promised[:1], timeout=PATIENCE)
        expect(blank.locator(".said")).to_have_text(lines[:1])


@pytest.mark.models
def test_on_the_sample_an_arrow_keeps_off_the_cup_and_a_switch_shows_outlines(blank, serving):
    def corners_of_the_spoon():
        return blank.locator(".mark.found .edge").get_attribute("d").count(",")

    with serving() as address:
        blank.goto(address)
        press(blank, "Try the sample")
        expect(blank.locator("#talk")).to_be_visible(timeout=PATIENCE)
        with blank.expect_response("**/hear", timeout=PATIENCE) as heard:
            say(blank, "put the cup on the table")
        x, _ = heard.value.json()["steps"][0]["moves"][0]["at"]
        assert not 70 < x < 490  # the saucer, which is not listed
        say(blank, "put the spoon on the table, but don't touch the cup")
        cup = blank.locator(".mark.forbidden").bounding_box()
        tag = middle(blank.locator(".tag.found").bounding_box())
        assert not any(holds(cup, point) for point in (*ends_of_arrow(blank), tag))
        with blank.expect_response("**/outlines", timeout=PATIENCE):
            blank.get_by_role("switch", name="Outlines").check()
        settle(blank)
        assert corners_of_the_spoon() > 50
        blank.get_by_role("switch", name="Outlines").uncheck()
        assert corners_of_the_spoon() == 4


def test_a_file_that_is_put_into_the_input_before_the_script_has_run_opens(blank, address):
    held = []
    blank.route("**/main.js", lambda route: held.append(route))
    with blank.expect_request("**/main.js"):
        blank.goto(address, wait_until="commit")
    blank.locator("#file").set_input_files(DESK)
    held[0].continue_()
    expect(blank.locator("#talk")).to_be_visible()


@pytest.mark.parametrize(
    ("sample", "outcomes"),
    [("A room", ["ambiguous", "found", "found"]), ("A blocks world", ["found", "found", "found"])],
)
def test_what_a_sample_suggests_is_understood(page, sample, outcomes):
    page.get_by_text(sample).click()
    expect(page.locator(".chip")).to_have_count(3)
    for line in page.locator(".chip").all_text_contents():
        say(page, line)
    expect(page.locator("#log .badges :first-child")).to_contain_text(outcomes)


@pytest.mark.models
def test_a_snapshot_is_a_photo_or_a_new_view_and_the_camera_then_stops(page):
    press(page, "Use the camera")
    press(page, "Start with this photo")
    expect(page.locator(".card")).to_have_count(2, timeout=PATIENCE)
    press(page, "Camera")
    expect(page.locator("#video")).to_be_visible()
    track = page.evaluate_handle("document.getElementById('video').srcObject.getTracks()[0]")
    press(page, "Take a new view")
    expect(page.locator(".said")).to_contain_text("new view")
    settle(page)
    assert page.locator("#log .badge.kept").count() == 1 and track.evaluate("track => track.readyState") == "ended"


def test_a_camera_that_is_not_allowed_is_explained(page):
    page.evaluate("() => { MediaDevices.prototype.getUserMedia = async () => { throw {name: 'NotAllowedError'} } }")
    press(page, "Use the camera")
    expect(page.get_by_role("alert")).to_contain_text("does not let this page use the camera")


def test_an_error_names_the_file_in_plain_units_and_costs_no_conversation(blank, serving, write):
    with serving(bounds=Bounds(upload_bytes=1 << 20)) as address:
        blank.goto(address)
        choose(blank, OPEN, write("notes.jpg", "no pixels"))
        expect(blank.get_by_role("alert")).to_contain_text("notes.jpg: this is not a photo")
        start(blank, DESK)
        for name, content, cause in [
            ("huge.jpg", bytes(2 << 20), "the request is larger than the limit of 1 MB"),
            ("cut.jsonl", '{"version": 1, "conversation": {"sce', "not valid JSON"),
        ]:
            choose(blank, "New view", write(name, content))
            expect(blank.get_by_role("alert")).to_contain_text(f"{name}: {cause}")
        say(blank, "the laptop")
        last_reply(blank).to_have_text("Here is the laptop.")
