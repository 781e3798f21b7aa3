"""Each line stands for a kind that is easily acted on wrongly, or misread."""

from pathlib import Path

import pytest
from conversing import done, last_of
from scenery import scene, thing

import whichone
from whichone import Entity, Scene

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLE, ROOM = (whichone.look(EXAMPLES / name) for name in ("table.json", "room.json"))
BLOCKS = Scene(
    [
        Entity("free", "cube", centre=(0, 0, 0.5), size=(1, 1, 1)),
        Entity("covered", "cube", centre=(3, 0, 0.5), size=(1, 1, 1)),
        Entity("tip", "pyramid", centre=(3, 0, 1.5), size=(1, 1, 1)),
    ]
)


def ids(turn):
    return " ".join(referent.id for referent in turn.referents)


@pytest.mark.parametrize(
    ("where", "said", "meant"),
    [
        (ROOM, "bring me the non-yellow cushion", "cushion2"),
        (BLOCKS, "take the cube from under the pyramid", "covered"),
        (ROOM, "switch on, the lamp", "lamp"),
        (ROOM, "pick up the apple and the kettle and put them on the sofa", "apple kettle, apple kettle sofa"),
        (ROOM, "follow me", ""),
    ],
)
def test_every_word_counts(where, said, meant):
    assert done(whichone.command(where, said)) == meant


@pytest.mark.parametrize("word", ["farthest", "nearest", "biggest", "tallest"])
def test_a_superlative_is_never_passed_over(word):
    meaning = whichone.read(f"put the {word} red cube on the green cube")
    assert meaning.acts[0].themes[0].ranks or meaning.unheard


@pytest.mark.parametrize(
    ("said", "meant"),
    [("take all the cups accept the red one", "c2"), ("hand me the left book acutally both books", "b1 b2")],
)
def test_a_misspelt_word_is_understood_or_asked_about(said, meant):
    order = whichone.command(TABLE, said)
    assert done(order) == meant if order.ready else order.reply.endswith("?")


@pytest.mark.parametrize(("said", "word"), [("open the fridge at six", "six"), ("bring me the empty red cup", "empty")])
def test_a_time_or_a_word_that_the_scene_is_silent_on_gets_a_question_that_names_it(said, word):
    order = whichone.command(ROOM, said)
    assert (order.ready, order.outcome) == (False, "ambiguous")
    assert word in order.reply and order.reply.endswith("?")


@pytest.mark.parametrize(
    ("ban", "noun"), [("refuse to pick up the kettle", "kettle"), ("Do not... pick up the bowl", "bowl")]
)
def test_a_ban_is_a_ban_however_it_is_put(ban, noun):
    assert last_of(ROOM, ban).reply == f"All right. I won't pick up the {noun}."
    assert not last_of(ROOM, ban, f"pick up the {noun}").ready


@pytest.mark.parametrize("name", ["Anna", "Tom"])
def test_any_name_can_own_a_thing_in_a_room(name):
    assert done(last_of(ROOM, f"the red cup is {name}'s", "the kettle", f"bring me {name}'s cup")) == "cup1"


def test_a_name_may_have_a_possessive():
    assert last_of(ROOM, "call the bowl Grandma's urn").reply == "I'll call it Grandma's Urn."
    assert done(last_of(ROOM, "call the bowl Grandma's urn", "the kettle", "bring me Grandma's urn")) == "bowl"


def test_a_question_may_end_in_its_preposition():
    assert ids(last_of(ROOM, "the kettle", "what's it on?")) == "counter"


def test_a_phrase_may_name_two_things():
    assert ids(last_of(TABLE, "the red cup and the laptop")) == "c1 l1"


def test_a_refused_thing_shows_which_role_is_corrected():
    assert done(last_of(ROOM, "put the apple on the dining table", "not the table, the sofa")) == "apple sofa"


def test_an_abbreviation_is_no_slip():
    bins = scene(thing("a", "bin", sku="AB-12"), thing("b", "bin", x=60, sku="AB-13"))
    assert done(whichone.command(bins, "take the bin with SKU AB-13")) == "b"


@pytest.mark.parametrize("before", [(), ("the kettle", "the fork")])
def test_it_with_nothing_before_it_is_asked_about(before):
    turn = last_of(ROOM, *before, "pick it up")
    assert (turn.ready, turn.reply) == (False, "Which thing do you mean?")
    assert done(last_of(ROOM, *before, "pick it up", "the apple")) == "apple"


def test_it_is_asked_about_even_where_there_is_only_one_thing():
    assert not whichone.command(scene(thing("a", "knife")), "pick it up").ready


@pytest.mark.parametrize(
    ("said", "unheard"),
    [
        ("ksjdhf put the red cup on the counter", ("ksjdhf",)),
        ("pick up the red cup \N{NO ENTRY SIGN}", ("\N{NO ENTRY SIGN}",)),
        ("put the red cup on the counter zorply", ("zorply",)),
        ("hey zorbo pick up the red cup", ()),
        ("zorbo, pick up the red cup", ()),
        ("umm pick up the red cup plese", ()),
    ],
)
def test_a_word_that_was_never_met_holds_an_order_back_unless_it_is_a_name(said, unheard):
    for result in (whichone.command(ROOM, said), whichone.Conversation(ROOM).hear(said)):
        assert (result.unheard, result.ready) == (unheard, not unheard)


def test_a_goal_that_no_position_can_meet_is_asked_about():
    places = [{"name": name, "landmarks": [{"type": noun}]} for name, noun in (("on", "counter"), ("facing", "sofa"))]
    order = whichone.command(ROOM, {"acts": [{"kind": "put", "themes": [{"type": "apple"}], "goal": places}]})
    assert (order.ready, order.unheard) == (False, ("facing the sofa",))


def test_a_bare_something_is_asked_about():
    assert not whichone.command(ROOM, "bring me something like the red cup").ready
    assert whichone.command(ROOM, "bring me something red").ready


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["put the red cup on the counter", "no, stop"], "All right."),
        (["put the cup on the sofa", "where is the kettle?", "7"], "I didn't follow '7'."),
        (["put the red cup on the counter tomorrow", "xyzzy"], "You said 'tomorrow'."),
    ],
)
def test_a_stray_line_starts_nothing(lines, reply):
    talk = whichone.Conversation(ROOM)
    turn = [*map(talk.hear, lines)][-1]
    assert turn.reply.startswith(reply) and not turn.ready
