"""The button that carries out a ready order, and the things that move."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from scenery import DESK
from visiting import (
    box_of,
    download,
    drop,
    ends_of_arrow,
    holds,
    marked,
    middle,
    press,
    say,
    settle,
    start,
)

import whichone

ORDER = "put the red cup right of the laptop"


def offer(page):
    return page.get_by_role("button", name="Carry it out")


def carry_out(page, line=None):
    if line:
        say(page, line)
    offer(page).press("Enter")
    settle(page)


def centres(page, folder):
    return {thing.id: thing.centre for thing in whichone.Conversation.resume(download(page, folder)).scene.entities}


def test_the_three_suggested_commands_build_a_tower_and_the_last_can_be_undone(page, tmp_path):
    page.get_by_text("A blocks world").click()
    for _ in range(3):
        page.locator(".chip").first.click()
        settle(page)
        before, ghost = centres(page, tmp_path), page.locator(".ghost").bounding_box()
        carry_out(page)
        (moved,) = marked(page, "found")
        assert middle(box_of(page, moved)) == pytest.approx(middle(ghost), abs=2)
    tower = [centres(page, tmp_path)[one] for one in ("b6", "b9", "b10", "b2")]
    assert tower == [pytest.approx((0.15, 0.15, z)) for z in (0.05, 0.15, 0.25, 0.35)]
    carry_out(page, "undo that")
    assert centres(page, tmp_path) == before
    expect(page.locator(".steps").last).to_contain_text("put back the")


def test_only_the_order_that_awaits_it_has_the_button(page):
    start(page, DESK)
    say(page, "put the cup right of the laptop")
    expect(offer(page)).to_have_count(0)
    for line, ticked, arrows in [
        ("the red one", "c1", 1),
        ("hello", "c1", 1),
        ("take the blue cup", "c2", 0),
        ("where is the laptop?", "c2", 0),
    ]:
        say(page, line)
        expect(offer(page)).to_have_count(1)
        assert (marked(page, "found"), page.locator(".arrow").count()) == ([ticked], arrows)
    expect(page.locator("#log > li", has=offer(page)).locator(".said")).to_have_text("take the blue cup")
    for withdrawal in ("wait", "don't touch the blue cup"):
        say(page, "take the blue cup")
        expect(offer(page)).to_have_count(1)
        say(page, withdrawal)
        expect(offer(page)).to_have_count(0)


def test_an_order_that_has_failed_moves_nothing_and_can_be_tried_again(page):
    start(page, DESK)
    say(page, ORDER)
    home = box_of(page, "c1")
    press(page, "It failed")
    press(page, "try again")
    expect(offer(page)).to_be_visible()
    assert box_of(page, "c1") == home


def test_an_order_and_its_move_outlast_a_reload_a_download_and_the_server(blank, serving, monkeypatch, tmp_path):
    with serving() as address:
        blank.goto(address)
        start(blank, DESK)
        home = box_of(blank, "c1")
        say(blank, ORDER)
        blank.reload()
        drop(blank, file := download(blank, tmp_path))
        expect(blank).to_have_title(f"{file.name} · whichone")
        monkeypatch.setattr("whichone.serving.keeping.store.monotonic", lambda: 1e9)
        carry_out(blank)
        press(blank, "Go on")
        settle(blank)
        assert middle(box_of(blank, "c1"))[0] > middle(box_of(blank, "l1"))[0] and offer(blank).count() == 0
        monkeypatch.setattr("whichone.serving.keeping.store.monotonic", lambda: 2e9)
        blank.reload()
        carry_out(blank, "put it back")
        assert box_of(blank, "c1") == pytest.approx(home, abs=1)


def test_a_press_whose_reply_was_lost_counts_once_also_in_a_file_that_the_library_has_saved(page, tmp_path):
    talk = whichone.Conversation(DESK)
    talk.hear(ORDER)
    talk.save(file := tmp_path / "talk.jsonl")
    drop(page, file)
    page.route("**/done", lambda route: route.fetch() and route.abort(), times=1)
    carry_out(page)
    expect(page.locator(".unheard")).to_have_count(1)
    assert marked(page, "found") == ["c1"] and page.locator(".arrow").count() == 1
    carry_out(page)
    assert marked(page, "found") == ["c1"] and page.locator(".unheard").count() == 0
    press(page, "undo that")
    carry_out(page)
    expect(page.get_by_role("button", name="undo that")).to_have_count(0)


@pytest.mark.models
def test_in_a_photo_a_things_pixels_go_with_it_also_after_a_download(page, tmp_path):
    def colour_at(point):
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel(tuple(map(round, point)))

    picture = Image.new("RGB", (520, 300), "white")
    picture.paste("black", (20, 40, 120, 160))
    picture.save(file := tmp_path / "cups.png")
    start(page, file)
    home = middle(box_of(page, "e1"))
    say(page, "put the left cup to the right of the right cup")
    _, tip = ends_of_arrow(page)
    carry_out(page)
    drop(page, saved := download(page, tmp_path))
    expect(page).to_have_title(f"{saved.name} · whichone")
    box = page.locator('.thing[data-id="e1"] .trace').bounding_box()
    assert holds(box, (tip[0], tip[1] - 5))
    page.wait_for_function("() => document.querySelector('.cutout image').decode().then(() => true)")
    assert max(colour_at(middle(box))) < 40 < min(colour_at(home))
