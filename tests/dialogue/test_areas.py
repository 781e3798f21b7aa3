import random
from dataclasses import replace

import pytest
from conversing import done, last_of
from housing import FLATS, ROOMS
from scenery import heard

import whichone
from whichone import Entity, Scene
from whichone.listener.areas import areas_in, relocated

PLACED = [name for name in FLATS if name != "unplaced"]


@pytest.fixture(params=FLATS)
def flat(request):
    return FLATS[request.param]


def room_at(position):
    return next(name for name, x in ROOMS.items() if abs(position[0] - x) <= 2 and abs(position[1]) <= 2)


def names(areas):
    return [area.id for area in areas]


@pytest.mark.parametrize(
    ("phrase", "answer"),
    [
        ("the bedroom mug", "found mug2"),
        ("the mug in the bedroom", "found mug2"),
        ("the books in the study", "found book2 book3"),
        ("the office mug", "missing"),
        ("the mug in the bathroom", "missing"),
        ("the bed", "found bed"),
        ("the kitchen", "found kitchen"),
    ],
)
def test_a_room_singles_things_out(flat, phrase, answer):
    assert heard(flat, phrase) == answer


@pytest.mark.parametrize(
    ("command", "steps"),
    [
        ("get the mug from the bedroom", "mug2"),
        ("go to the bedroom and get the mug", "bedroom, mug2"),
        ("go to the kitchen and get the laptop", "kitchen, laptop"),
        ("take the blue mug to the kitchen", "mug2 kitchen"),
    ],
)
def test_an_order_may_name_a_room(flat, command, steps):
    assert done(whichone.command(flat, command)) == steps


def test_the_room_of_the_line_before_settles_which_thing(flat):
    assert done(last_of(flat, "go to the bedroom", "get the mug")) == "mug2"


def test_a_room_that_attributes_name_does_not_become_an_entity():
    talk = whichone.Conversation(FLATS["attributes"])
    talk.hear("go to the bedroom")
    assert "bedroom" not in talk.scene.by_id


@pytest.mark.parametrize("name", PLACED)
@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("verb", ["go", "take the green book", "move the nightstand"])
def test_a_goal_that_is_a_room_has_a_position_in_it(name, room, verb):
    (step,) = whichone.command(FLATS[name], f"{verb} to the {room}").steps
    assert room_at(step.goal.position) == room


@pytest.mark.parametrize("name", PLACED)
def test_a_small_thing_goes_on_a_table_in_the_room(name):
    (step,) = whichone.command(FLATS[name], "take the blue mug to the kitchen").steps
    assert step.goal.position[2] == pytest.approx(0.8, abs=0.005)


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        ("where is the laptop?", "The laptop is on the desk, in the office."),
        ("which room is the laptop in?", "The laptop is on the desk, in the office."),
        ("how many books are in the office?", "There are two books in the office."),
        ("how many books are in the kitchen?", "There are none."),
        ("what is in the kitchen?", "I see a table, the red mug and an apple in the kitchen."),
        ("is the laptop in the kitchen?", "No, it is on the desk, in the office."),
        ("how many things are there?", "There are eleven things."),
        ("what is under the desk?", "I see nothing under the desk."),
    ],
)
def test_a_question_about_a_room_is_answered(flat, asked, reply):
    assert last_of(flat, asked).reply == reply


def test_areas_nest_and_the_innermost_comes_first():
    zone = Entity("z", "drop zone", centre=(8.5, 1, 0.7505), size=(0.4, 0.4, 0.001))
    flat = replace(FLATS["boxes"], entities=(*FLATS["boxes"].entities, zone))
    assert names(areas_in(flat).of(flat.by_id["book2"])) == ["z", "office"]
    assert names(areas_in(flat).of(flat.by_id["desk"])) == ["office"]
    assert heard(flat, "the book in the drop zone") == "found book2"
    x, y, z = whichone.command(flat, "put the apple in the drop zone").steps[0].goal.position
    assert abs(x - 8.5) <= 0.2 and abs(y - 1) <= 0.2 and z == pytest.approx(0.79, abs=0.005)


def test_a_thing_is_in_the_room_of_what_it_stands_on():
    things = [replace(one, attributes={}) if one.id == "laptop" else one for one in FLATS["attributes"].entities]
    assert heard(Scene(things), "the laptop in the kitchen") == "missing"


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ({"zone": "B"}, {"zone": "C"}, "zone C"),
        ({"aisle": 3}, {"aisle": 4}, "aisle 4"),
        ({"room": "kitchen"}, {"room": "living_room"}, "the living room"),
        ({"location": {"room": "hall"}}, {"location": {"room": "lab"}}, "the lab"),
    ],
)
def test_an_area_goes_by_its_key_where_its_value_says_little(first, second, name):
    scene = Scene([Entity("a", "box", (0, 0, 9, 9), first), Entity("b", "box", (90, 0, 99, 9), second)])
    assert done(whichone.command(scene, f"get the box from {name}")) == "b"
    assert whichone.command(scene, f"go to {name}").ready


def test_a_room_may_go_by_its_name_and_not_its_label():
    flat = FLATS["boxes"]
    things = [replace(one, label="room") if one.id in ROOMS else one for one in flat.entities]
    assert heard(Scene(things), "the mug in the bedroom") == "found mug2"


@pytest.mark.parametrize("name", ["attributes", "both", "boxes"])
def test_a_thing_is_in_the_room_of_what_it_has_been_put_on(name):
    flat, chance = FLATS[name], random.Random(0)
    things = [one for one in flat.entities if one.id not in ROOMS]
    for thing, landmark in (chance.sample(things, 2) for _ in range(30)):
        moved = relocated(replace(thing, centre=landmark.centre), landmark, flat)
        assert names(areas_in(flat).of(moved)) == names(areas_in(flat).of(landmark))
        assert moved.attributes.keys() == thing.attributes.keys()


@pytest.mark.parametrize("ban", ["don't go into the bedroom", "the bedroom is off limits"])
@pytest.mark.parametrize(
    "order", ["get the green book", "go to the bed", "put the apple on the nightstand", "take the apple to the bedroom"]
)
def test_a_ban_on_a_room_covers_all_that_is_in_it(flat, ban, order):
    talk = whichone.Conversation(flat)
    assert talk.hear(ban).reply == "All right. I won't go into the bedroom."
    assert talk.hear(order).reply.startswith("You told me not to go into the bedroom. Shall I")
    assert talk.hear("yes").ready
    assert not talk.hear(order).ready
    talk.hear("you can go into the bedroom now")
    assert talk.hear(order).ready


@pytest.mark.parametrize("ban", ["don't go into the kitchen", "don't touch anything in the kitchen"])
def test_a_thing_outside_a_banned_room_is_preferred(flat, ban):
    assert done(last_of(flat, ban, "bring me a mug")) == "mug2"


def test_a_ban_on_a_room_holds_for_what_turns_up_in_it(flat, tmp_path):
    talk = whichone.Conversation(replace(flat, entities=[one for one in flat.entities if one.id != "laptop"]))
    talk.hear("don't touch anything in the office")
    talk.save(tmp_path / "talk.jsonl")
    talk = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    talk.look(flat)
    assert talk.hear("get the laptop").reply.startswith("You told me not to touch anything in the office.")
    assert talk.hear("take the apple to the office").ready


def test_a_ban_on_a_room_holds_once_that_room_is_seen(flat):
    seen = [one for one in flat.entities if "office" not in (one.id, *names(areas_in(flat).of(one)))]
    talk = whichone.Conversation(replace(flat, entities=seen))
    talk.hear("the office is off limits")
    talk.look(flat)
    assert talk.hear("get the laptop").reply.startswith("You told me not to go into the office.")


def test_like_things_are_told_apart_by_their_rooms(flat):
    things = [replace(one, attributes={**one.attributes, "colour": "red"}) for one in flat.entities]
    talk = whichone.Conversation(replace(flat, entities=things))
    question = talk.hear("get the mug").reply
    assert "kitchen" in question and "bedroom" in question
    assert done(talk.hear("the one in the bedroom")) == "mug2"


def test_a_fuller_name_for_a_room_is_asked_about_and_not_denied(flat):
    assert whichone.command(flat, "go to the guest bedroom").reply.startswith("I can't check 'guest'.")


def test_a_room_that_is_only_a_point_on_a_map_can_be_gone_to():
    places = [Entity("k", "kitchen", centre=(2, 7, 0)), Entity("g", "glass", centre=(7, 8, 0))]
    order = whichone.command(Scene(places, closed=False), "go to the kitchen and take the glass")
    assert done(order) == "k, g" and order.steps[0].goal.position[:2] == (2, 7)


@pytest.mark.parametrize("order", ["pick up the kitchen", "put the kitchen on the desk"])
def test_a_room_is_no_thing_to_move(flat, order):
    turn = last_of(flat, order)
    assert not turn.ready and turn.reply == "The kitchen is a place, and not a thing that I can move."


def test_a_thing_is_in_its_new_room_once_it_has_been_taken_there(flat):
    talk = whichone.Conversation(flat)
    talk.hear("take the blue mug to the kitchen")
    talk.done()
    assert talk.hear("how many mugs are in the kitchen?").reply == "There are two mugs in the kitchen."
    talk.hear("don't go into the bedroom")
    undo = {"acts": [{"kind": "undo", "verb": "undo"}]}
    assert talk.hear(undo).reply.startswith("You told me not to go into the bedroom.")


@pytest.mark.parametrize("ban", ["stay in the kitchen", "don't leave the kitchen", "don't go anywhere"])
def test_a_ban_on_going_away_holds_until_it_is_lifted(flat, ban):
    talk = whichone.Conversation(flat)
    talk.hear(ban)
    for order in ("go to the bedroom", "bring me the bedroom mug"):
        assert talk.hear(order).reply.startswith("You told me not to go")
    talk.hear("you can go anywhere")
    assert talk.hear("go to the bedroom").ready
