"""A click leads to the thing that it is on, once."""

from random import Random

import pytest
from playwright.sync_api import expect
from scenery import DESK
from visiting import PHONE, box_of, click, holds, last_reply, marked, middle, press, say, settle, start


def crowd(seed):
    """People who overlap, each with a bag over their middle."""
    random, entities = Random(seed), []
    for number in range(4):
        x, y = 45 * number + random.randrange(20), random.randrange(40)
        width, height = random.randrange(90, 200), random.randrange(150, 300)
        across, down = x + width / 2, y + height / 2
        entities.append({"id": f"p{number}", "label": "person", "xyxy": [x, y, x + width, y + height]})
        entities.append({"id": f"b{number}", "label": "bag", "xyxy": [across - 20, down - 20, across + 20, down + 20]})
    return {"entities": entities}


@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, PHONE])
def test_in_a_crowd_each_number_and_each_middle_leads_to_its_own_thing(page, write, size):
    page.set_viewport_size(size)
    start(page, write("crowd.json", crowd(size["width"])))
    sent = []

    def note(route):  # and refuse it, so that the question stays open
        sent.append(route.request.post_data_json["entity"])
        route.fulfill(status=400, json={"error": "noted"})

    page.route("**/choose", note)
    say(page, "the person")
    people = marked(page, "option")
    for person in people:
        for target in (f'.tag[data-id="{person}"]', f'.thing[data-id="{person}"]'):
            click(page, middle(page.locator(target).bounding_box()))
            press(page, "Dismiss")
    assert len(people) == 4 and sent == [person for person in people for _ in range(2)]


@pytest.mark.models
def test_in_a_photo_of_a_crowd_the_last_number_leads_to_its_person(blank, serving, data):
    with serving() as address:
        blank.goto(address)
        start(blank, data / "scenes/coco-val/images/000000329323.jpg")
        say(blank, "the person")
        wanted = (tag := blank.locator(".tag.option").last).get_attribute("data-id")
        click(blank, middle(tag.bounding_box()))
        assert marked(blank, "found") == [wanted]


def test_a_number_answers_and_neither_cards_nor_reasons_show_ids(page):
    start(page, DESK)
    say(page, "I like the cup")
    expect(page.locator(".tag.option")).to_have_text(["1", "2"])
    press(page, "2, the blue cup")
    expect(page.locator(".tag.found")).to_have_text("✓ cup")
    expect(page.locator(".card", has_text="the blue cup")).to_contain_text("I like the cup")
    page.get_by_text("Why?").last.click()
    expect(page.locator("#log details[open]")).to_contain_text("Your pointing ruled out the red cup.")
    assert not {"c1", "c2", "l1"} & set(page.locator("#talk").inner_text().replace(".", " ").split())


def test_a_thing_that_is_no_option_does_not_answer_the_question(page):
    start(page, DESK)
    say(page, "the cup")
    click(page, middle(box_of(page, "l1")))
    assert marked(page, "option") == ["c1", "c2"] and page.locator(".said").count() == 1
    last_reply(page).to_contain_text("none of the options")
    with page.expect_request("**/hear") as request:
        say(page, "2")
    assert request.value.post_data_json == {"line": "2"}


def test_while_a_line_is_being_written_only_a_number_answers_the_open_question(page):
    start(page, DESK)
    say(page, "take the cup")
    expect(page.locator(".card .option")).to_have_text(["1", "2"])
    page.keyboard.type("don't touch this")
    click(page, middle(box_of(page, "c1")))
    assert marked(page, "option") == ["c1", "c2"] and page.locator("#pointer circle").count()
    press(page, "2, the blue cup")
    last_reply(page).to_have_text("I'll take the blue cup.")


def in_line(*things):
    """A room of cubes, each given as its id, label, distance from the viewer and side."""
    entities = [
        {"id": id, "label": label, "centre": [0, y, side / 2], "size": [side] * 3} for id, label, y, side in things
    ]
    return {"version": 2, "entities": entities}


def test_a_click_on_an_option_does_not_go_to_one_that_is_hidden_behind_it(page, write):
    start(page, write("crates.json", in_line(("front", "crate", 0, 1), ("back", "crate", 0.7, 0.2))))
    say(page, "the crate")
    click(page, middle(box_of(page, "back")))
    assert marked(page, "found") == ["front"]


def test_a_gesture_in_a_room_means_what_was_clicked_and_not_what_is_in_line_with_it(page, write):
    start(page, write("crate.json", in_line(("front", "crate", 0, 1), ("back", "ball", 0.7, 0.2))))
    for meant, target in [("front", '.thing[data-id="back"]'), ("back", '.card[data-id="back"]')]:
        press(page, "Point")
        page.locator(target).scroll_into_view_if_needed()
        click(page, middle(page.locator(target).bounding_box()))
        say(page, "that one")
        assert marked(page, "found") == [meant]


def test_a_card_does_not_point_at_what_covers_its_things_middle(page, write):
    start(page, write("person.json", {"entities": crowd(0)["entities"][:2]}))
    page.keyboard.type("that one")
    page.locator('.card[data-id="p0"]').click()
    say(page, "that one")
    assert "p0" in marked(page, "found") + marked(page, "option")


def test_numbers_stay_put_as_long_as_their_question_lasts(page, write):
    def numbers():
        return page.locator(".tag.option").evaluate_all("tags => tags.map((tag) => tag.textContent + tag.dataset.id)")

    cans = [
        {"id": id, "label": "can", "xyxy": [x, 0, x + 50, 90]} for id, x in zip("cadb", (200, 0, 300, 100), strict=True)
    ]
    start(page, write("cans.json", {"entities": cans}))
    for line in ("the can", "hello", "5", "that one"):
        say(page, line)
        assert numbers() == ["1a", "2b", "3c", "4d"] and page.locator(".chip .number").count() == 4
    expect(page.locator(".reply").nth(3)).to_contain_text("There is no 5")
    say(page, "never mind")
    assert numbers() == []


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_double_click_is_one_act(page, is_slow):
    start(page, DESK)
    for acts, target in enumerate(['.thing[data-id="l1"]', ".chip", ".card"], 1):
        page.mouse.move(*middle(page.locator(target).first.bounding_box()))
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            if is_slow or count == 2:  # the reply may be there before the second click
                settle(page)
        assert page.locator(".said").count() == acts


def test_a_click_describes_a_thing(page):
    start(page, DESK)
    click(page, middle(box_of(page, "l1")))
    last_reply(page).to_have_text("That is the laptop.")


def test_a_click_while_typing_is_a_gesture_for_that_line_alone(page):
    start(page, DESK)
    page.keyboard.type("hand me that cup")
    click(page, point := middle(box_of(page, "c2")))
    assert holds(page.locator("#pointer").bounding_box(), point)
    page.keyboard.press("Enter")
    settle(page)
    assert marked(page, "found") == ["c2"] and page.locator(".said").count() == 1
    with page.expect_request("**/hear") as request:
        say(page, "the laptop")
    assert request.value.post_data_json == {"line": "the laptop"}


def test_a_click_in_a_room_is_a_ray_from_any_viewpoint(page):
    page.get_by_text("A room").click()
    for view, cup in [("Robot's view", "cup1"), ("Your view", "cup2"), ("From above", "cup1")]:
        press(page, view)
        press(page, "Point")
        click(page, middle(box_of(page, cup)))
        say(page, "hand me that")
        assert marked(page, "found") == [cup]


def test_a_question_is_answered_and_a_thing_pointed_at_by_keyboard_alone(page):
    def tab_to(target):
        for _ in range(30):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
        return pytest.fail("it cannot be reached")

    start(page, DESK)
    say(page, "the cup")
    tab_to(page.get_by_role("button", name="1, the red cup"))
    last_reply(page).to_have_text("Here is the red cup.")
    expect(page.get_by_label("Your request")).to_be_focused()
    page.keyboard.type("take that")
    tab_to(page.locator('.card[data-id="l1"]'))
    page.keyboard.press("Enter")
    settle(page)
    assert marked(page, "found") == ["l1"]
