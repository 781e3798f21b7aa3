import re

import pytest
from scenery import heard

import whichone
from whichone import Entity, Scene
from whichone.core.pose import Pose

CHAIR, CUP = (0.5, 0.5, 0.9), (0.08, 0.08, 0.1)


def solid(id, label, x, y, bottom=0, size=CHAIR, **attributes):
    return Entity(id, label, attributes=attributes, centre=(x, y, bottom + size[2] / 2), size=size)


def reply(things, phrase, **settings):
    return whichone.point(Scene(things, **settings), phrase).reply


def options_in(question):
    """What each option adds to the noun. The likeliest comes first, which the fitted weights decide."""
    options = re.split(r", | or ", question.removeprefix("Which one: ").removesuffix("?"))
    return {re.sub(r"^the | ?\b(chair|drawer|one)\b", "", option).strip() for option in options}


WINDOW, DOOR = solid("w", "window", 0, 0.2, 1.1, (1.2, 0.1, 1)), solid("d", "door", 5, 0.5, 0, (0.9, 0.1, 2))
CHAIRS = [solid("a", "chair", 0, 0), solid("b", "chair", 4.2, 0)]
DESKS = [solid(id, "desk", x, 0, 0, (1.2, 0.6, 0.7)) for id, x in (("a", 0), ("b", 3))]
LAMPS = [solid("a", "lamp", 0, 0, 0, (0.3, 0.3, 1.7)), solid("b", "lamp", 2, 0, 0, (0.3, 0.3, 0.6))]
DRAWERS = [solid(id, "drawer", 0, 0, z, (0.6, 0.4, 0.2)) for id, z in (("a", 0.5), ("b", 0.3), ("c", 0.1))]
SHELVED = [solid("a", "cup", 0, 0, 1, CUP), solid("b", "cup", 3, 0, 0, CUP), solid("s", "shelf", 0, 0, 0, (1, 0.3, 1))]
POINTS = [Entity(id, label, centre=(x, 0, 0)) for id, label, x in (("a", "cup", 0), ("b", "cup", 9), ("s", "sink", 2))]


def test_a_question_places_each_contender_by_a_landmark():
    question = reply([*CHAIRS, WINDOW, DOOR], "the chair")
    assert options_in(question) == {"under the window", "by the door"}


def test_a_question_names_each_drawer_of_a_chest():
    assert options_in(reply(DRAWERS, "the drawer")) == {"bottom", "in the middle", "top"}


@pytest.mark.parametrize(
    ("things", "phrase"),
    [
        (SHELVED, "the cup on the shelf"),
        (LAMPS, "the taller lamp"),
        (DRAWERS, "the top drawer"),
        ([*DESKS, solid("l", "laptop", 0, 0, 0.7, (0.3, 0.2, 0.03))], "the desk with the laptop on it"),
        (POINTS, "the cup closest to the sink"),
    ],
)
def test_a_description_suits_the_room_and_leads_back(things, phrase):
    assert whichone.describe(Scene(things), "a").phrase == phrase
    assert heard(Scene(things), phrase) == "found a"


def test_sides_are_said_only_where_they_are_the_same_for_robot_and_person():
    robot, opposite = Pose((2, -3, 1), (0, 1, 0)), Pose((2, 3, 1), (0, -1, 0))
    assert reply(CHAIRS, "the chair", viewpoint=robot) == "Which one: the chair on the left or the one on the right?"
    assert "left" not in reply(CHAIRS, "the chair")
    assert "left" not in reply(CHAIRS, "the chair", viewpoint=robot, speaker=opposite)


def test_in_front_is_not_said_between_two_who_face_each_other():
    chairs = [solid("a", "chair", 0, 0), solid("b", "chair", 0, 3)]
    robot, person = Pose((0, -4, 1), (0, 1, 0)), Pose((0, -1, 1), (0, -1, 0))
    assert "in front" in reply(chairs, "the chair", viewpoint=robot)
    assert "front" not in reply(chairs, "the chair", viewpoint=robot, speaker=person)


def test_a_distant_landmark_serves_for_both_ends():
    chairs = [solid("a", "chair", 11, 0.5), solid("b", "chair", 12, 0.5)]
    question = reply([*chairs, DOOR], "the chair")
    assert question == "Which one: the chair closest to the door or the one farthest from the door?"


@pytest.mark.parametrize("label", ["wall", "object"])
def test_a_wall_or_a_nameless_thing_is_no_landmark(label):
    assert label not in reply([*CHAIRS, solid("x", label, 0.6, 0)], "the chair")


def test_a_scanned_colour_is_said_only_if_it_is_plain():
    def asked(first, second):
        chairs = [solid("a", "chair", 0, 0, colour=first), solid("b", "chair", 4.2, 0, colour=second)]
        return reply([*chairs, WINDOW, DOOR], "the chair", closed=False)

    assert "the blue " in asked("#1f3fc2", "#8a7a66")
    assert "under the window" in asked("#a06a3a", "#777777")


def test_many_contenders_are_grouped_by_landmark():
    chairs = [solid(f"{x} {y}", "chair", x, y) for x in (-0.4, 0.4, 4.6, 5.4) for y in (-0.4, -1)]
    question = reply([*chairs, WINDOW, DOOR], "the chair")
    assert question == "I see eight chairs. Do you mean a chair by the window or one by the door?"


def test_a_thing_in_a_crowd_is_found_by_its_landmark():
    crowd = [solid(str(n), "chair", 2 * (n % 70), 2 * (n // 70)) for n in range(4999)]
    seen = Scene([*crowd, solid("p", "piano", 20.7, 0)])
    assert whichone.describe(seen, "10").phrase == "the chair by the piano"
    assert whichone.point(seen, "the chair").reply.endswith("closer to the piano or one farther from the piano?")
