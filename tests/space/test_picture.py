"""Boxes drawn by hand, with what a person would say of them."""

import numpy as np
import pytest
from scenery import heard, scene, thing

from whichone.core.colours import REGIONS
from whichone.language.english.lexicon import GRAMMAR
from whichone.space.frames import Picture
from whichone.space.relations import RELATIONS

FRAME = Picture((0, 0, 1000, 500))
TABLE = (300, 200, 600, 400)
CUPS = {
    "on top": (400, 160, 440, 205),
    "by its feet": (400, 350, 440, 395),
    "beside": (240, 350, 280, 400),
    "high up": (400, 20, 440, 60),
    "far right": (950, 420, 990, 470),
}


@pytest.mark.parametrize(
    ("name", "true_of"),
    [
        ("on", {"on top"}),
        ("under", {"by its feet"}),
        ("above", {"on top", "high up"}),
        ("near", {"on top", "by its feet", "beside", "high up"}),
        ("right", {"far right"}),
        ("in", {"by its feet"}),
    ],
)
def test_cups_round_a_table(name, true_of):
    degrees = RELATIONS[name].holds(np.array([*CUPS.values()]), np.array([TABLE]), FRAME)[:, 0]
    assert {cup for cup, degree in zip(CUPS, degrees, strict=True) if degree > 0.5} == true_of


def test_between_is_along_the_line_and_inside_its_ends():
    pair = np.array([[(0, 0, 10, 10), (200, 0, 210, 10)]])
    cups = np.array([(100, 20, 110, 30), (100, 300, 110, 310), (250, 0, 260, 10)])
    assert RELATIONS["between"].holds(cups, pair, FRAME)[:, 0].tolist() == [1, 0, 0]


def test_every_relation_that_has_words_is_in_the_table_and_every_colour_has_pixels():
    assert GRAMMAR["relations"].keys() - RELATIONS.keys() == {"without"}  # which is the denial of "with"
    assert GRAMMAR["colours"].keys() == REGIONS.keys()


def test_the_thing_in_front_is_in_front_of_the_other():
    cups = scene(thing("back", "cup", 0, 0, colour="red"), thing("front", "cup", 20, 50))
    assert heard(cups, "the cup in front") == heard(cups, "the cup in front of the red cup") == "found front"
