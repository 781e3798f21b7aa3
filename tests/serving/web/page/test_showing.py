"""What the stage, the log and the cards show."""

import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra.numpy import arrays
from playwright.sync_api import expect
from scenery import DESK, ROOM
from visiting import (
    PHONE,
    box_of,
    choose,
    click,
    desk_without,
    ends_of_arrow,
    holds,
    last_reply,
    marked,
    middle,
    photo,
    press,
    say,
    start,
)

import whichone
from whichone.core.masks import mask_of


def test_a_command_has_its_steps_an_arrow_and_a_mark_on_what_is_forbidden(page):
    page.get_by_text("A room").click()
    say(page, "put the cup on the counter, but don't touch the kettle")
    assert marked(page, "option") == ["cup1", "cup2"] and page.locator(".arrow").count() == 0
    say(page, "the red one")
    steps = page.get_by_role("list", name="Steps").last.get_by_role("listitem")
    expect(steps).to_have_text(["put the red cup → on the counter", "don't touch the kettle"])
    expect(page.locator("#log :is(.waiting, .ready)")).to_have_text(["not ready", "ready"])
    assert [marked(page, kind) for kind in ("found", "goal", "forbidden")] == [["cup1"], ["counter"], ["kettle"]]
    tail, tip = ends_of_arrow(page)
    assert holds(box_of(page, "cup1"), tail) and holds(page.locator(".ghost").bounding_box(), tip)
    say(page, "the sofa")
    assert [marked(page, kind) for kind in ("found", "named", "forbidden")] == [["cup1"], ["sofa"], ["kettle"]]
    say(page, "put the vase next to the kettle")
    expect(steps).to_have_text(["put the vase → next to the kettle"])
    assert marked(page, "goal") == ["kettle"]
    say(page, "put the blue cup and the book on the counter")
    expect(steps).to_contain_text(["(so far: the blue cup)"])
    assert marked(page, "named") == ["cup2"]
    for line in ("don't put anything on the sofa", "don't touch anything"):
        say(page, line)
        expect(steps).to_have_text([line])
    assert marked(page, "forbidden") == ["kettle", "sofa"]
    expect(page.locator("#bans li")).to_contain_text(["touch the kettle", "anything on the sofa", "touch anything"])


def test_the_badges_and_the_marks_agree_with_the_reply(page):
    start(page, DESK)
    for line, badges, ticked in [
        ("put the red cup on the fork", ["✕ missing", "not ready"], []),
        ("put the red cup", ["? question", "not ready"], []),
        ("what is new?", ["answer"], []),
        ("is the red cup on the laptop?", ["answer"], []),
        ("take the red cup, but leave the blue one alone", ["✓ found", "ready"], ["c1"]),
        ("stop", [], []),
        ("the blue cup", ["⊘ banned"], []),
        ("don't open the laptop", ["noted"], []),
        ("open the laptop", ["⊘ banned", "not ready"], []),
    ]:
        say(page, line)
        expect(page.locator(".answer").last.locator(".badge")).to_contain_text(badges)
        assert marked(page, "found") == ticked
    assert marked(page, "forbidden") == ["c2", "l1"]
    expect(page.locator("li.banned").first).to_contain_text("don't touch")


@pytest.mark.parametrize(("width", "height"), [(844, 390), (390, 330), (320, 568)])
def test_in_a_small_window_the_reply_the_scene_and_the_field_are_in_view(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.get_by_text("A room").click()
    say(page, "put the cup on the counter, but don't touch the kettle")
    for part in (".reply >> nth=-1", "#stage", "#bans", ".chip >> nth=0", "#line", "#download"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    for cup in ("cup1", "cup2"):
        assert math.dist(middle(page.locator(f'.tag[data-id="{cup}"]').bounding_box()), middle(box_of(page, cup))) < 45
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_question_about_the_goal_is_numbered_and_then_has_its_arrow_in_a_picture(page):
    start(page, DESK)
    say(page, "put the laptop next to the cup")
    expect(page.locator("#log .badge").first).to_have_text("? ambiguous")
    page.locator('.tag.option[data-id="c2"]').click()
    expect(page.locator(".arrow")).to_have_count(1)
    tail, tip = ends_of_arrow(page)
    assert holds(box_of(page, "l1"), tail) and holds(page.locator(".ghost").bounding_box(), tip)
    assert not holds(box_of(page, "c2"), tip)


def test_a_room_is_seen_from_behind_each_who_looks_and_from_above(page):
    page.get_by_text("A room").click()
    for view, name in [("Robot's view", "robot"), ("Your view", "you")]:
        press(page, view)
        assert middle(page.locator(f".person.{name}").bounding_box())[1] > middle(box_of(page, "table"))[1]
    before = box_of(page, "sofa")
    page.mouse.move(*middle(before))
    page.mouse.down()
    page.mouse.move(before["x"] + 200, before["y"], steps=3)
    page.mouse.up()
    assert box_of(page, "sofa") != before and page.locator(".said").count() == 0


def test_from_above_y_runs_up_the_page(page):
    start(page, ROOM)
    press(page, "From above")
    first, second, chair = (middle(box_of(page, one)) for one in ("c1", "c2", "s1"))
    assert first[1] < second[1] and first[0] == pytest.approx(second[0], abs=1) and first[0] < chair[0]


def test_an_outline_encloses_the_pixels_of_its_mask(page):
    script = """async (mask) => {
        const [{ outlineOf }, { encloses }] = await Promise.all(
            ["outlines", "geometry"].map((name) => import(`/static/stage/${name}.js`)));
        const { loops, inside } = outlineOf(mask), [height, width] = mask.size;
        const row = (y) => Array.from({ length: width }, (_, x) => encloses(loops, [x + 0.5, y + 0.5]));
        return JSON.stringify([Array.from({ length: height }, (_, y) => row(y)), inside]);
    }"""

    @settings(max_examples=15)
    @given(arrays(bool, (5, 6)).filter(np.any))
    def check(cells):
        pixels = np.kron(cells, np.ones((9, 3), dtype=bool))
        enclosed, (x, y) = json.loads(page.evaluate(script, mask_of(pixels, (0, 0), pixels.shape[::-1])))
        assert np.array_equal(enclosed, pixels) and pixels[int(y), int(x)]

    check()


@pytest.mark.models
def test_a_thing_with_a_mask_is_drawn_and_clicked_by_its_outline(blank, serving, write):
    def detector(_):
        wedge = mask_of(np.tri(200, dtype=bool), (50, 50), (400, 300))
        return [{"label": "cake", "xyxy": [50, 50, 250, 250], "mask": wedge}]

    with serving(whichone.Agent(detector=detector)) as address:
        blank.goto(address)
        start(blank, write("cake.png", photo()))
        x, y, width, height = box_of(blank, "e1").values()
        click(blank, (x + 0.8 * width, y + 0.2 * height))
        assert marked(blank, "found") == []
        blank.keyboard.press("Escape")
        click(blank, (x + 0.2 * width, y + 0.8 * height))
        assert marked(blank, "found") == ["e1"]


def test_a_new_view_marks_what_is_kept_new_and_gone_and_the_gone_keep_their_notes(page, write):
    start(page, DESK)
    say(page, "I bought the laptop")
    later = desk_without("l1")
    kept = sorted(entity["id"] for entity in later["entities"])
    later["entities"].append({"id": "k", "label": "key", "xyxy": [0, 300, 40, 340]})
    choose(page, "New view", write("later.json", later))
    last_reply(page).to_contain_text("Gone: a laptop.")
    assert [marked(page, change) for change in ("kept", "new", "gone")] == [kept, ["k"], ["l1"]]
    say(page, "the key")
    expect(page.locator(".card", has=page.locator(".gone"))).to_contain_text("I bought the laptop")


@pytest.mark.parametrize("file", [DESK, ROOM])
def test_a_scene_files_colours_show(page, write, file):
    scene = json.loads(file.read_text())
    for entity, colour in zip(scene["entities"], ["blue", "#c21f1f", [0, 128, 64]], strict=False):
        entity["attributes"] = {"colour": colour}
    start(page, write("coloured.json", scene))
    for entity, shown in zip(scene["entities"], ["0, 0, 255", "194, 31, 31", "0, 128, 64"], strict=False):
        expect(page.locator(f'.thing[data-id="{entity["id"]}"] .face').first).to_have_css("fill", f"rgb({shown})")


def test_the_theme_follows_the_system(page):
    def lightness(part):
        colour = page.evaluate(f"getComputedStyle(document.body).{part}")
        return np.mean(json.loads(f"[{colour[4:-1]}]"))

    for scheme, sign in [("light", 1), ("dark", -1)]:
        page.emulate_media(color_scheme=scheme)
        assert sign * (lightness("backgroundColor") - lightness("color")) > 180


def test_on_a_phone_the_reply_and_the_tags_stay_in_view(page, write):
    label, screen = "insulated travel cup", {"x": 0, "y": 0, **PHONE}
    cups = [{"label": label, "xyxy": [x, x, x + 20, x + 20]} for x in (0, 300, 600)]
    others = [{"label": "pen", "xyxy": [20 * n, 590, 20 * n + 9, 620]} for n in range(24)]
    page.set_viewport_size(PHONE)
    start(page, write("cups.json", {"entities": cups + others}))
    for line, answer in [("the cup", ".tag.option >> nth=-1"), ("the pen", ".card >> nth=-1")]:
        say(page, line)
        page.locator(answer).click()
        expect(page.locator(".pending")).to_have_count(0)
        expect(page.locator(".reply").last).to_be_in_viewport(ratio=1)
        for box in (tag.bounding_box() for tag in page.locator(".tag:visible").all()):
            assert holds(screen, (box["x"], box["y"])) and box["x"] + box["width"] <= PHONE["width"]
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_on_a_phone_no_name_lies_on_another_thing_that_lacks_its_own(page):
    script = """(names) => names.map((name) => {
        const { x, y, width, height } = name.getBoundingClientRect();
        const under = document.elementsFromPoint(x + width / 2, y + height / 2).find((one) => one.matches(".face"));
        return [name.dataset.id, under?.closest(".thing").dataset.id];
    })"""
    page.set_viewport_size(PHONE)
    page.get_by_text("A room").click()
    for view in ("Robot's view", "Your view", "From above"):
        press(page, view)
        lies_on = dict(page.locator(".tag.name:visible").evaluate_all(script))
        carriers = set(lies_on.values()) - {None}
        assert len(lies_on) > 8 and all(lies_on.get(one, "unnamed") in (one, None) for one in carriers)


def test_a_marks_tag_keeps_off_what_stands_on_its_thing(page, write):
    saucer = {"id": "s", "label": "saucer", "xyxy": [0, 50, 400, 350]}
    cup = {"id": "c", "label": "cup", "xyxy": [100, 0, 300, 250]}
    start(page, write("coffee.json", {"entities": [saucer, cup]}))
    say(page, "the saucer")
    assert not holds(box_of(page, "c"), middle(page.locator(".tag.found").bounding_box()))


def test_markup_stays_text_and_fits_a_narrow_screen(page, write):
    markup = "<img src=x onerror=alert(1)><b id=made>" + "x" * 80
    page.set_viewport_size({"width": 360, "height": 700})
    things = [{"id": one, "label": markup, "xyxy": [0, 0, 9, 9]} for one in (markup, "constructor", "__proto__")]
    start(page, write("a.json", {"entities": things}))
    say(page, f"the {markup}")
    expect(page.locator(".reply")).to_have_count(2)
    expect(page.locator("#tags")).to_contain_text(markup)
    assert page.locator("#made").count() == 0 and page.evaluate("document.documentElement.scrollWidth") <= 360
