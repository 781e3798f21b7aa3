import math
from pathlib import Path

import pytest
from conversing import done, last_of

import whichone
from whichone import Entity, Scene

EXAMPLES = Path(__file__).parents[3] / "examples"
TABLE, ROOM = (whichone.look(EXAMPLES / name) for name in ("table.json", "room.json"))
BOTTLES = Scene([Entity(f"b{at}", "bottle", (100 * at, 0, 100 * at + 40, 90)) for at in (1, 2, 3)])


@pytest.mark.parametrize(
    "said",
    [
        "get all the bottles except the left one and the right one",
        "get all the bottles except the left and right ones",
        "get all the bottles excluding the left one and the right one",
        "apart from the left one and the right one, get all the bottles",
    ],
)
def test_each_thing_that_is_excepted_is_left_out(said):
    assert done(whichone.command(BOTTLES, said)) == "b2"


@pytest.mark.parametrize(
    "said",
    [
        "take everything off the coffee table but the book",
        "get everything on the coffee table save for the book",
        "take everything from the coffee table, aside from the book",
    ],
)
def test_an_exception_after_a_place_is_to_the_theme(said):
    assert done(whichone.command(ROOM, said)) == "cup1"


def test_each_theme_may_have_its_own_source():
    assert (
        done(whichone.command(ROOM, "take the apple from the bowl and the kettle from the counter")) == "apple kettle"
    )


@pytest.mark.parametrize(
    "said",
    [
        "put the bowl on the counter and the sofa",
        "clear the coffee table except for the book",
        "come back",
    ],
)
def test_what_no_step_can_say_is_asked_about(said):
    order = whichone.command(ROOM, said)
    assert not order.ready and order.reply.endswith("?")


def test_several_things_may_be_taken_from_several_places():
    assert done(whichone.command(ROOM, "take the cups from the dining table and the counter")) == "cup2 cup3"


def test_two_places_in_turn_are_two_steps_or_a_question():
    assert done(whichone.command(ROOM, "go to the fridge and then the sink")) in ("fridge, sink", None)


def test_what_is_pushed_away_from_a_thing_ends_up_no_nearer_to_it():
    order, book = whichone.command(ROOM, "push the red cup away from the green book"), ROOM.by_id["book1"].centre
    assert not order.ready or math.dist(order.steps[0].goal.position, book) > math.dist(ROOM.by_id["cup1"].centre, book)


def test_a_second_placing_needs_no_verb_of_its_own():
    order = whichone.command(ROOM, "put the bowl on the counter and the kettle next to it")
    assert done(order) in ("bowl counter, kettle bowl", None)


def test_a_step_that_is_to_be_first_comes_first():
    order = whichone.command(ROOM, "close the fridge but first put the apple in it")
    assert done(order) == "apple fridge, fridge"


def test_what_was_opened_is_what_is_closed():
    order = whichone.command(ROOM, "open the fridge put the apple in and close it")
    assert done(order) == "fridge, apple fridge, fridge"


@pytest.mark.parametrize(
    "said",
    [
        "the kettle is broken don't use it get the bowl",
        "i don't want the kettle i want the bowl",
        "instead of the kettle get the bowl",
    ],
)
def test_an_order_may_follow_a_remark_without_a_pause(said):
    assert done(whichone.command(ROOM, said)) == "bowl"


def test_a_tower_that_is_to_be_built_is_not_looked_for():
    assert done(whichone.command(TABLE, "build a tower out of the books")) == "b1 b2"


@pytest.mark.parametrize("again", ["and the bowl too", "now do the same with the bowl", "the bowl next"])
def test_a_request_can_be_said_again_of_another_thing(again):
    assert done(last_of(ROOM, "put the kettle on the table", "the coffee table", again)) == "bowl table1"


def test_a_ban_that_is_said_again_is_a_ban():
    assert not last_of(ROOM, "don't touch the kettle", "and the bowl too").ready
    assert not last_of(ROOM, "don't touch the kettle", "and the bowl too", "get the bowl").ready


def test_a_cancelled_request_is_not_said_again():
    assert not last_of(ROOM, "get the apple", "never mind", "and the bowl too").ready


def test_to_use_another_thing_corrects_the_last_request():
    assert done(last_of(ROOM, "put the apple in the bin", "actually use the sink")) == "apple sink"


@pytest.mark.parametrize(
    ("answers", "meant"),
    [(["1 and 3"], "b1 b3"), (["not the left one", "the middle one"], "b2"), (["doesn't matter"], "b1")],
)
def test_answers_to_which_one(answers, meant):
    assert done(last_of(BOTTLES, "get the bottle", *answers)) == meant


def test_a_bare_place_answers_which_one():
    assert done(last_of(ROOM, "get the cup", "counter")) == "cup3"


def test_the_other_thing_is_not_of_a_kind_that_is_missing():
    assert last_of(TABLE, "get the fork", "the other thing").outcome == "ambiguous"


def test_the_other_is_of_the_kind_that_was_refused():
    assert [one.id for one in whichone.point(TABLE, "not the red cup but the other").referents] == ["c2"]


def test_a_line_that_breaks_off_before_its_source_is_no_error():
    assert whichone.command(ROOM, "take the apple out of").outcome == "found"
