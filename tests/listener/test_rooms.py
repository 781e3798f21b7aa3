"""Phrases about examples/room.json. The robot stands by the door and faces the window, and the person faces back."""

import math
from dataclasses import replace
from pathlib import Path

import pytest
from scenery import heard

import whichone
from whichone import Entity, Pose, Scene

FILE = Path(__file__).parents[2] / "examples" / "room.json"
OPEN = whichone.look(FILE)
CLOSED = Scene(OPEN.entities, viewpoint=OPEN.viewpoint, speaker=OPEN.speaker)

PLAIN = [
    ("the cup on the counter", "cup3"),
    ("the thing in the bowl", "apple"),
    ("the book on the shelf", "book2"),
    ("the thing above the couch", "picture"),
    ("the table with the bowl on it", "table2"),
    ("the table in front of the sofa", "table1"),
    ("the chair by the window", "chair2"),
    ("the chair facing the window", "chair1"),
    ("the chair between the dining table and the window", "chair2"),
    ("the cup farthest from the fridge", "cup1"),
    ("the cup that is not on a table", "cup3"),
    ("the plant in the corner", "plant2"),
    ("the taller plant", "plant2"),
    ("the highest cup", "cup3"),
    ("the red cup", "cup1"),
    ("the cup on my left", "cup2"),
    ("the cup on your left", "cup3"),
    ("the chair nearest you", "chair1"),
    ("the plant behind me", "plant2"),
    ("the second chair from the left", "chair1"),
    ("facing the sofa, the cushion on the left", "cushion1"),
    ("the cushion on the sofa's left side", "cushion2"),
    ("as you come in, the plant on your right", "plant2"),
    ("Next to the kettle there is a cup. That's the one I want.", "cup3"),
    ("both white chairs", "chair1 chair2"),
]


@pytest.mark.parametrize("room", [OPEN, CLOSED], ids=["open", "closed"])
@pytest.mark.parametrize(("phrase", "meant"), PLAIN)
def test_what_anybody_in_the_room_would_take_it_for(room, phrase, meant):
    assert heard(room, phrase) == f"found {meant}"


@pytest.mark.parametrize(("phrase", "meant"), PLAIN)
def test_turning_and_moving_the_whole_room_changes_nothing(phrase, meant):
    turn = 0.7

    def moved(point, shift=(10, -4, 1)):
        x, y, z = point
        turned = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn), z
        return tuple(own + step for own, step in zip(turned, shift, strict=True))

    entities = [replace(one, centre=moved(one.centre), yaw=(one.yaw or 0) + turn) for one in CLOSED.entities]
    poses = (Pose(moved(pose.position), moved(pose.facing, (0, 0, 0))) for pose in (OPEN.viewpoint, OPEN.speaker))
    assert heard(Scene(entities, viewpoint=next(poses), speaker=next(poses)), phrase) == f"found {meant}"


@pytest.mark.parametrize("room", [OPEN, CLOSED], ids=["open", "closed"])
@pytest.mark.parametrize(
    ("phrase", "outcome"),
    [
        ("the chair", "ambiguous"),
        ("the white chair", "ambiguous"),
        ("the thing on the coffee table", "ambiguous"),
        ("the piano", "missing"),
        ("the green cup", "missing"),
        ("the kettle under the counter", "missing"),
        ("the kettle on the sofa", "missing"),
    ],
)
def test_too_many_or_none_or_what_the_room_contradicts(room, phrase, outcome):
    assert whichone.point(room, phrase).outcome == outcome


@pytest.mark.parametrize(
    ("unmentioned", "if_closed"), [("with wheels", "ambiguous chair3"), ("by the radiator", "missing")]
)
def test_what_an_open_room_does_not_mention_counts_against_nothing(unmentioned, if_closed):
    answer = whichone.point(OPEN, f"the black chair {unmentioned}")
    assert (answer.outcome, answer.referents[0].id, answer.unheard) == ("found", "chair3", (unmentioned,))
    assert heard(CLOSED, f"the black chair {unmentioned}") == if_closed


def test_an_open_scene_without_positions_is_as_forgiving(write):
    chair = {"id": "a", "label": "chair", "xyxy": [0, 0, 9, 9]}
    for version, wanted in ((1, "missing"), (2, "found a")):
        file = write("scene.json", {"version": version, "closed": False, "entities": [chair]})
        assert heard(file, "the chair with wheels by the radiator") == wanted


def test_a_relation_that_is_not_understood_leaves_a_guess_to_confirm():
    answer = whichone.point(CLOSED, "the chair kitty-corner to the fridge")
    assert answer.outcome == "ambiguous" and answer.reply.startswith("I didn't follow 'kitty-corner to")


@pytest.mark.parametrize("room", [OPEN, CLOSED], ids=["open", "closed"])
@pytest.mark.parametrize("answer", ["the one by the window", "by the window", "um, the one nearest the window"])
def test_a_landmark_in_an_answer_is_not_taken_for_the_thing(room, answer):
    talk = whichone.Conversation(room)
    assert talk.hear("the chair").outcome == "ambiguous"
    assert [referent.id for referent in talk.hear(answer).referents] == ["chair2"]


@pytest.mark.parametrize("room", [OPEN, CLOSED], ids=["open", "closed"])
def test_the_best_guess_for_a_use_is_the_thing_that_serves_it(room):
    assert whichone.point(room, "something to keep the milk cold").referents[0].id == "fridge"


def test_a_can_is_no_trash_can_where_there_are_both():
    things = [
        Entity(label, label, centre=(x, 0, 0.2), size=(0.2, 0.2, 0.4)) for x, label in enumerate(("can", "trash can"))
    ]
    assert heard(Scene(things), "the can") == "found can"


def test_what_carries_a_thing_is_not_next_to_it():
    assert heard(CLOSED, "the thing next to the kettle") == "found cup3"


def test_a_thing_without_a_position_is_refused_only_where_the_phrase_needs_one():
    room = Scene([*CLOSED.entities, Entity("lost", "cup", (0, 0, 9, 9), {"colour": "green"})])
    assert heard(room, "the green cup") == "found lost"
    with pytest.raises(whichone.InputError, match='"lost" has no "centre"'):
        whichone.point(room, "the cup on the counter")


@pytest.mark.parametrize("closed", [True, False])
def test_the_largest_room_is_answered(closed):
    tables = [
        Entity(f"t{n}", "table", centre=(2 * (n % 50), 2 * (n // 50), 0.4), size=(1, 1, 0.8)) for n in range(2500)
    ]
    cups = [
        Entity(f"c{n}", "cup", centre=(*table.centre[:2], 0.05 if n == 77 else 0.85), size=(0.1, 0.1, 0.1))
        for n, table in enumerate(tables)
    ]
    assert whichone.point(Scene([*tables, *cups], closed=closed), "the cup under a table").candidates[0].id == "c77"


def test_two_things_of_one_colour_are_asked_about_whatever_their_looks():
    def cup(name, x, height, colour):
        return Entity(name, "cup", attributes={"colour": colour}, centre=(x, 0, 0.8), size=(0.1, 0.1, height))

    for height in (0.05, 0.1, 0.2, 0.4):
        cups = (cup("a", 0, 0.1, "blue"), cup("b", 1, height, "blue"), cup("c", 3, 0.1, "#c21f1f"))
        assert whichone.point(Scene(cups, closed=False), "the blue cup").outcome == "ambiguous"
    assert whichone.point(OPEN, "the blue cup").outcome == "ambiguous"


@pytest.mark.parametrize(
    ("phrase", "meant"), [("the kettle stands on this", "counter"), ("I want to wash my hands", "sink")]
)
def test_a_target_may_be_only_pointed_at_or_needed(phrase, meant):
    assert whichone.point(OPEN, phrase).candidates[0].id == meant


@pytest.mark.parametrize(
    ("phrase", "kinds"),
    [
        ("something to sit on", {"chair", "sofa"}),
        ("where can I sit?", {"chair", "sofa"}),
        ("bring me something to drink from", {"cup"}),
    ],
)
def test_a_use_that_ends_in_a_preposition_is_heard(phrase, kinds):
    assert whichone.point(OPEN, phrase).candidates[0].label in kinds


@pytest.mark.parametrize(("colour", "may_be_blue"), [("#e8791e", False), ("#a08060", True)])
def test_warm_light_excuses_a_dull_orange_but_not_a_bright_one(colour, may_be_blue):
    book = Entity("b", "book", attributes={"colour": colour}, centre=(0, 0, 1), size=(0.2, 0.1, 0.03))
    assert (whichone.point(Scene([book], closed=False), "the blue book").outcome != "missing") == may_be_blue
