"""Goals are given as meanings, so that none of this depends on the reader."""

import random
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import whichone
from whichone import Entity, Pose, Scene
from whichone.core.description import Description, Distance, Relation, Stance
from whichone.core.meaning import Act, Meaning

ROOM = whichone.look(Path(__file__).parents[3] / "examples" / "room.json")
ME = Description(person="i", words="me")
NAMES = ("anvil", "bell", "clock", "drum", "egg", "flute", "globe", "harp", "jar", "kite")
SPARE = [(x, 8) for x in range(-8, 9, 2)]


def table(*cells, surface="table"):
    """Unit blocks called NAMES, at x, y and perhaps a level. Seen from the south, so that x runs to the right."""
    things = [Entity("top", surface, centre=(0, 0, -0.05), size=(21, 21, 0.1))]
    for name, (x, y, *level) in zip(NAMES, cells, strict=False):
        things.append(Entity(name, name, centre=(x, y, sum(level) + 0.5), size=(1, 1, 1)))
    return Scene(things, viewpoint=Pose((0, -15, 10), (0, 1, 0)))


def the(noun):
    return Description(type=noun, words=noun) if isinstance(noun, str) else noun


def at(name, *landmarks, by=None, **more):
    distance = Distance(by) if isinstance(by, int | float) else by
    return Relation(name, tuple(map(the, landmarks)), distance=distance, **more)


def putting(theme, *legs):
    """Each leg is a place, or a list of places that hold at once."""
    themes = (replace(the(theme), mention=0),) if theme else ()
    goals = [tuple(leg) if isinstance(leg, list) else (leg,) for leg in legs]
    return Meaning(tuple(Act(*["put" if theme else "go"] * 2, themes, goal) for goal in goals))


def put(scene, theme, *legs):
    return whichone.command(scene, putting(theme, *legs))


def end_of(order):
    return order.steps[-1].goal.position


FLAT = table((-6, -6), (0, 0), (4, 3), *SPARE)


@pytest.mark.parametrize(
    ("legs", "cell"),
    [
        ([at("left", "bell")], (-1, 0)),
        ([at("above", "bell")], (0, 1)),
        ([[at("above", "bell"), at("left", "bell")]], (-1, 1)),
        ([[at("above", "bell", by=2), at("left", "bell", by=1)]], (-1, 2)),
        ([[at("under", "bell"), at("right", by=2)]], (2, -1)),
        ([at("right", "bell", by=Distance(1.5, is_gap=True))], (2.5, 0)),
        ([at("right", "bell", by=Distance(2, "metre"))], (3, 0)),
        ([[at("left", "bell"), at("aligned", "clock", marker="row")]], (-1, 3)),
        ([[at("above", "bell"), at("left", "clock")]], (0, 3)),
        ([[at("aligned", "bell", marker="column"), at("aligned", "clock", marker="row")]], (0, 3)),
        ([at("between", "bell", "clock")], (2, 1.5)),
        ([[at("right", by=3), at("above", by=2)]], (-3, -4)),
        ([[at("right"), at("aligned", "clock")]], (4, -6)),
        ([at("left", "bell"), at("under", by=2), at("left", by=1)], (-2, -2)),
        ([at("under", "bell"), at("right", "bell")], (1, -1)),
        ([[at("above"), at("right"), at("corner")]], (10, 10)),
        ([[at("middle"), at("under"), at("end", "table")]], (0, -10)),
        ([[at("left", by=Distance(2, is_gap=True)), at("end")]], (-8, -6)),
    ],
)
def test_all_the_relations_of_a_goal_hold_at_once_and_each_leg_starts_where_the_last_ended(legs, cell):
    assert end_of(put(FLAT, "anvil", *legs)) == (*cell, 0.5)


def test_a_taken_spot_gives_way_to_the_next_free_one_in_that_direction():
    assert end_of(put(table((5, 5), (0, 0), (-1, 0), (-2, 0)), "anvil", at("left", "bell"))) == (-3, 0, 0.5)


def test_a_line_is_carried_on():
    scene = table((6, 5), (0, 0), (1, 1), (2, 2))
    assert end_of(put(scene, "anvil", at("aligned", "bell", "clock", "drum"))) == (3, 3, 0.5)


@pytest.mark.parametrize("surface", ["board", "mat"])
def test_above_means_on_where_things_are_stacked_and_farther_where_many_lie_flat(surface):
    stacked = table((5, 5), (0, 0), (3, 3), (3, 3, 1), *SPARE, surface=surface)
    flat = table((5, 5), (0, 0), (3, 3), *SPARE, surface=surface)
    assert [end_of(put(one, "anvil", at("above", "bell"))) for one in (stacked, flat)] == [(0, 0, 1.5), (0, 1, 0.5)]
    assert end_of(put(stacked, "anvil", at("above", "bell", words="north of the bell"))) == (0, 1, 0.5)


def test_onto_stacks_even_among_flat_blocks_but_on_top_of_is_asked_about_there():
    onto, on_top = (put(FLAT, "anvil", at("on", "bell", words=words)) for words in ("onto the bell", "on top of it"))
    assert onto.ready and end_of(onto) == (0, 0, 1.5)
    assert not on_top.ready


def test_what_goes_on_a_stack_has_its_top_as_the_referent():
    cubes = [Entity(f"c{level}", "cube", centre=(0, 0, level + 0.5), size=(1, 1, 1)) for level in range(3)]
    scene = table((5, 5))
    scene = replace(scene, entities=(*scene.entities, *cubes))
    goal = put(scene, "anvil", at("on", Description(type="cube", shape="stack"))).steps[0].goal
    assert ([one.id for one in goal.referents], goal.position) == (["c2"], (0, 0, 3.5))


@pytest.mark.parametrize(
    ("place", "pose", "leftwards"),
    [
        (at("left", anchor="i"), ROOM.speaker, 1),
        (at("right", anchor="i"), ROOM.speaker, -1),
        (at("left", ME), ROOM.speaker, 1),
        (at("left", anchor="you"), ROOM.viewpoint, 1),
    ],
)
def test_my_left_and_your_left_are_beside_that_person(place, pose, leftwards):
    order = put(ROOM, "kettle", place)
    offset = np.subtract(end_of(order), pose.position)[:2]
    assert order.ready and np.linalg.norm(offset) < 1.5
    assert leftwards * (pose.facing[0] * offset[1] - pose.facing[1] * offset[0]) > 0.25


def test_a_plain_left_between_people_who_face_each_other_is_asked_about():
    order = put(ROOM, "kettle", at("left", "bowl"))
    assert not order.ready and order.reply == "Your left or mine?"
    sides = [end_of(put(ROOM, "kettle", at("left", "bowl", anchor=whose)))[1] for whose in ("i", "you")]
    assert sides[0] < 1.7 < sides[1]


def test_a_stance_says_whose_left_it_is():
    bowl = Description(type="bowl", stance=Stance(facing=the("door")))
    order = put(ROOM, "kettle", at("left", bowl))
    assert order.ready and end_of(order)[1] < 1.7


@pytest.mark.parametrize("place", [at("on", "dining table"), at("near", "bowl"), at("in", "sink"), at("near", ME)])
def test_an_everyday_goal_is_all_but_certain(place):
    order = put(ROOM, "apple", place)
    assert order.ready and order.probabilities["found"] > 0.9


def test_a_neighbour_on_a_surface_says_where_on_it():
    counter = Description(type="counter", relations=(at("near", "kettle"),))
    assert np.linalg.norm(np.subtract(end_of(put(ROOM, "apple", at("on", counter))), (3.65, 4.25, 0.94))) < 0.2


@pytest.mark.parametrize("place", [at("before", by=Distance(3, "metre")), at("under", by=Distance(0.3, "metre"))])
def test_a_place_that_nothing_holds_is_not_ready(place):
    assert not put(ROOM, "kettle", place).ready


def test_the_robot_goes_on_from_where_it_is_and_the_way_that_it_has_turned():
    metre = Distance(1, "metre")
    order = put(ROOM, None, at("before", by=metre), at("left"), at("before", by=metre))
    assert order.ready and [step.goal.position for step in order.steps] == [(1.7, 1.2, 0.25), None, (1.7, 2.2, 0.25)]


@pytest.mark.parametrize("seed", range(25))
def test_a_goal_is_free_held_and_on_the_side_that_was_said(seed):
    chance = random.Random(seed)
    cells = chance.sample(list(product(range(-2, 3), repeat=2)), len(NAMES))
    ways = {"left": (-1, 0), "right": (1, 0), "behind": (0, 1), "before": (0, -1)}
    names = chance.sample([chance.choice(["left", "right"]), chance.choice(["behind", "before"])], chance.randint(1, 2))
    x, y, z = end_of(put(table(*cells), "anvil", [at(name, "bell", anchor="you") for name in names]))
    assert z == 0.5 and all(max(abs(x - one), abs(y - other)) >= 0.9 for one, other in cells[1:])
    assert all(np.subtract((x, y), cells[1]) @ ways[name] >= 0.9 for name in names)
