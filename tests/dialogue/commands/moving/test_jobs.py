"""Lines that make sense only in the course of a job."""

from dataclasses import replace
from pathlib import Path

import pytest
from tabletop import TOP, centre, do, is_in, rests_on, table_with, talk_at, thing

import whichone
from whichone.agent.conversation import state_of
from whichone.dialogue.jobs import order_stands

ARM = ["take", "put", "bring"]


@pytest.fixture
def talk():
    things = (
        thing("apple", -0.4, -0.2),
        thing("red block", -0.2, -0.2),
        thing("blue block", 0, -0.2),
        thing("mug", 0.2, -0.2),
        thing("bowl", -0.3, 0.2),
        thing("tray", 0.2, 0.2),
    )
    return talk_at(*things, actions=ARM)


def test_what_is_held_goes_to_a_corner_of_the_table_and_not_of_the_floor(talk):
    do(talk, "pick up the mug", "put it in the front right corner")
    assert rests_on(talk, "mug", "table")


def test_where_a_thing_was_is_never_the_users_hand(talk):
    start = centre(talk, "mug")
    do(talk, "give me the mug")
    things = [one for one in talk.scene.entities if one.id != "table"]
    talk.look(table_with(*(replace(one, centre=(0, -0.8, TOP + 0.3)) if one.id == "mug" else one for one in things)))
    do(talk, "put the mug on the tray", "put the apple where the mug was")
    assert centre(talk, "apple")[:2] == pytest.approx(start[:2], abs=0.01)


@pytest.mark.parametrize(("holder", "is_there"), [("in the bowl", is_in), ("on the tray", rests_on)])
def test_with_a_thing_is_in_or_on_what_holds_it(talk, holder, is_there):
    do(talk, f"put the red block {holder}", "put the blue block with the red block")
    assert is_there(talk, "blue block", holder.split()[-1])


def test_there_is_what_was_last_asked_about(talk):
    talk.hear("is the mug on the tray?")
    do(talk, "put it there")
    assert rests_on(talk, "mug", "tray")


def test_what_is_taken_out_is_set_down(talk):
    do(talk, "put the apple in the bowl", "take the apple out of the bowl")
    assert rests_on(talk, "apple", "table") and not is_in(talk, "apple", "bowl")


def test_taking_a_thing_from_under_another_asks(talk):
    do(talk, "put the blue block on the red block")
    turn = talk.hear("give me the red block")
    assert not turn.ready and "blue block" in turn.reply


def test_lifting_a_ban_lets_the_order_that_it_held_up_go_ahead(talk):
    talk.hear("don't touch the mug")
    assert not talk.hear("put the mug on the tray").ready
    do(talk, "you can touch the mug now")
    assert rests_on(talk, "mug", "tray")


def test_a_thing_that_is_named_after_a_missing_one_takes_its_place(talk):
    assert talk.hear("put the banana in the bowl").outcome == "missing"
    do(talk, "the apple")
    assert is_in(talk, "apple", "bowl")


def test_a_question_keeps_the_use_that_it_asks_for(talk):
    reply = talk.hear("is there anything to drink from?").reply
    assert "mug" in reply and "block" not in reply


def test_a_ban_on_taking_from_a_container_covers_what_is_put_there_later(talk):
    talk.hear("don't take anything out of the bowl")
    do(talk, "put the apple in the bowl", "move the bowl 5 cm to the left")
    assert talk.hear("give me the apple").reply.startswith("You told me not to take anything")


def test_a_way_that_cannot_be_gone_in_full_is_asked_about(talk):
    turn = talk.hear("move the tray 31 cm to the right")
    assert not turn.ready and "part of that way" in turn.reply


def test_nothing_is_put_in_the_air_over_a_landmark_with_a_taller_neighbour():
    low, high = thing("red block", 0, 0, size=(0.04, 0.04, 0.04)), thing("blue block", 0.06, 0, size=(0.08,) * 3)
    assert not talk_at(low, high, thing("apple", 0.3, 0)).hear("put the apple on the red block").ready


def test_a_bare_no_takes_an_order_back_where_there_is_no_other_such_thing(talk):
    talk.hear("put the mug on the tray")
    assert talk.hear("no").reply == "All right."


def test_the_two_are_those_that_were_spoken_of_and_not_those_with_that_number():
    talk = talk_at(thing("apple1", -0.4, 0), thing("apple2", -0.2, 0), thing("mug2", 0, 0), thing("tray", 0.3, 0))
    talk.hear("how many apples are there?")
    assert {move.id for move in do(talk, "put the two on the tray").steps[0].moves} == {"apple1", "apple2"}


def test_the_same_with_two_things_may_name_a_new_landmark():
    plates = thing("white plate", -0.3, -0.1), thing("blue plate", 0.3, -0.1)
    talk = talk_at(*plates, thing("mug", 0, -0.3), thing("apple", 0, 0))
    turn = do(talk, "put the mug behind the white plate", "do the same with the apple and the blue plate")
    assert [move.id for move in turn.steps[0].moves] == ["apple"] and centre(talk, "apple")[0] > 0.2


def test_one_may_stand_for_a_corner(talk):
    do(talk, "put the mug in the front right corner")
    x, y, _ = talk.hear("put the apple in the front left one").steps[0].moves[0].position
    assert x < -0.5 and y < -0.3


@pytest.mark.parametrize("ban", ["don't move it any further", "I've just filled the mug, so please don't move it"])
def test_a_ban_on_it_orders_nothing_and_covers_one_thing(talk, ban):
    do(talk, "move the mug 5 cm to the right")
    assert talk.hear(ban).reply == "All right. I won't move the mug."


def test_a_count_on_the_table_takes_in_what_lies_on_something_there(talk):
    do(talk, "put the blue block on the red block")
    assert "two blocks" in talk.hear("how many blocks are on the table?").reply


@pytest.mark.parametrize("line", ["wait", "hold on", "hang on a second", "not yet", "no, don't", "whoa", "freeze"])
def test_a_call_to_halt_withdraws_the_order_and_never_repeats_it(talk, line):
    talk.hear("put the red block on the tray")
    assert talk.hear(line).reply == "All right."
    assert not talk.hear("a bit more").ready


@pytest.mark.parametrize(
    ("line", "stands"),
    [
        ("where is the kettle?", True),
        ("don't open the fridge", True),
        ("don't drop it", True),
        ("don't move the red cup", False),
        ("don't touch it", False),
        ("no", False),
        ("stop", False),
        ("no, stop", False),
        ("wrong one", False),
        ("the blue cup", False),
        ("the laptop", True),
        ("where is the kettle?|hold on", False),
    ],
)
def test_a_ready_order_stands_until_a_line_speaks_against_it(line, stands):
    talk = whichone.Conversation(Path(__file__).parents[4] / "examples" / "room.json")
    assert talk.hear("put the red cup on the counter").ready
    for one in line.split("|"):
        talk.hear(one)
    assert order_stands(state_of(talk).memory) == stands
