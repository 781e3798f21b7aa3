"""Replies that a person can check, and questions about whose left is meant."""

from pathlib import Path

import pytest
from conversing import done, last_of
from scenery import row, scene, thing

import whichone
from whichone import Entity, Pose, Scene

EXAMPLES = Path(__file__).parents[3] / "examples"
TABLE, ROOM = (whichone.look(EXAMPLES / name) for name in ("table.json", "room.json"))
FACE_TO_FACE = Scene(
    [
        Entity(f"{label}-{side}", label, centre=(x, y, 0.8), size=(0.1, 0.1, 0.1))
        for label, x in (("cup", -0.2), ("jar", 0.2))
        for side, y in (("north", 0.3), ("south", -0.3))
    ],
    viewpoint=Pose((-1, 0, 1.4), (1, 0, 0)),
    speaker=Pose((1, 0, 1.4), (-1, 0, 0)),
)


def piece(id, name, x, level=0):
    colour, label = name.split()
    return Entity(id, label, attributes={"colour": colour}, centre=(x, 0, level + 0.5), size=(1, 1, 1))


def test_like_things_in_one_reply_are_told_apart():
    blocks = scene(*(thing(f"b{number}", "block", x=60 * number, number=number) for number in (1, 2, 3)))
    reply = whichone.command(blocks, "place block 1 on block 3").reply
    assert reply == "I'll put the block number 1 on the block number 3."


def test_the_users_side_is_the_users_in_the_reply():
    assert whichone.point(FACE_TO_FACE, "the cup on my left").reply == "Here is the cup on your left."


def test_a_pronoun_gets_no_article():
    assert (
        last_of(row("cup", "laptop", "cup"), "the laptop", "what is next to it?").reply == "I see two cups next to it."
    )


def test_the_answer_to_where_does_not_also_name_the_thing():
    assert whichone.command(ROOM, "where is the cup on the counter?").reply == "The cup is on the counter."


def test_the_users_own_words_are_reused_where_they_single_the_thing_out():
    reply = whichone.command(ROOM, "put the red mug on the couch").reply
    assert reply == "I'll put the red mug on the couch."


def test_the_users_own_words_are_kept_where_more_must_be_said():
    pieces = [("a", "red cube", 0), ("b", "red cube", 3), ("c", "green pyramid", 3, 1), ("d", "blue cube", 6)]
    order = whichone.command(Scene([piece(*one) for one in pieces]), "put the red cube on the blue cube")
    assert done(order) == "a d" and "red cube" in order.reply.partition(" on the blue cube")[0]


def test_the_users_noun_is_not_replaced_by_the_label():
    listed = scene(Entity("e", "bottle", (0, 0, 40, 90), aliases=("fire extinguisher",)), thing("t", "table", x=60))
    reply = whichone.command(listed, "put the fire extinguisher on the table").reply
    assert reply == "I'll put the fire extinguisher on the table."


def test_things_that_are_only_offered_are_not_called_by_an_unknown_word():
    reply = whichone.point(row("cup", "book"), "the zorblax").reply
    assert reply == "I'm not sure what you mean by 'zorblax'. Which one: the cup or the book?"


def test_what_several_sentences_say_of_a_thing_is_said_back():
    assert "blue cup" in whichone.point(TABLE, "There's a cup by the laptop. It's blue.").reply


@pytest.mark.parametrize(("answer", "side"), [("mine", "south"), ("yours", "north"), ("my left", "south")])
def test_whose_left_is_asked_once_and_is_remembered_also_after_saving(answer, side, tmp_path):
    talk = whichone.Conversation(FACE_TO_FACE)
    assert not talk.hear("bring me the cup on the left").ready
    assert done(talk.hear(answer)) == f"cup-{side}"
    talk.save(tmp_path / "talk.jsonl")
    talk = whichone.Conversation.resume(tmp_path / "talk.jsonl")
    assert done(talk.hear("bring me the jar on the left")) == f"jar-{side}"


def test_saying_whose_left_settles_no_tie():
    assert not last_of(ROOM, "bring me the cushion on the left", "mine").ready


def test_whose_left_is_also_asked_once_of_a_goal():
    order = "put the kettle to the left of the sink"
    assert last_of(ROOM, order).reply == "Your left or mine?"
    mine, yours = (last_of(ROOM, order, answer, order) for answer in ("mine", "yours"))
    assert mine.ready and yours.ready and mine.steps[0].goal.position != yours.steps[0].goal.position


def test_a_ready_order_to_pick_something_up_says_what_will_be_done():
    assert whichone.command(TABLE, "pick up the laptop").reply == "I'll pick up the laptop."
    robot = whichone.Agent(actions=["bring"])
    assert robot.command(TABLE, "bring me the laptop").reply == "I'll bring the laptop to you."


@pytest.mark.parametrize(
    ("phrase", "opening"),
    [
        ("the wooden sunglasses", "I can't check 'wooden'. Do you mean these sunglasses?"),
        ("the fork that says hotel", "I can't read the print well enough to check 'hotel'. "),
        ("two pieces of cutlery", "I see only one piece of cutlery."),
        ("the furniture", "I don't see any furniture."),
    ],
)
def test_a_protest_gives_its_true_reason_in_good_english(phrase, opening):
    assert whichone.point(row("sunglasses", "fork"), phrase).reply.startswith(opening)


def test_one_thing_with_a_plural_label_keeps_it():
    assert whichone.point(row("keys", "cup"), "the keys").reply == "Here are the keys."


def detected(*scores):
    return Scene(
        [Entity(f"d{at}", "drill", (60 * at, 0, 60 * at + 40, 40), score=one) for at, one in enumerate(scores)]
    )


def test_a_choice_among_doubtful_things_says_that_they_are_doubtful():
    assert whichone.point(detected(0.7, 0.7), "the drill").reply.startswith("I'm not sure. Which one:")
    assert whichone.point(detected(0.9, 0.9), "the drill").reply.startswith("Which one:")


def test_doubt_about_a_thing_is_not_worded_as_doubt_about_the_time():
    reply = whichone.command(detected(0.6), "pick up the drill").reply
    assert reply == "I'm not sure that I have the right drill. Shall I pick up the drill?"
