"""Boxes drawn by hand, with what a person would say of them."""

import numpy as np
import pytest
from scenery import heard, scene, thing

from whichone.core.colours import REGIONS
from whichone.language.english.lexicon import GRAMMAR
from whichone.space.relations import RELATIONS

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
    degrees = RELATIONS[name].in_picture(np.array([*CUPS.values()]), np.array([TABLE]))[:, 0]
    assert {cup for cup, degree in zip(CUPS, degrees, strict=True) if degree > 0.5} == true_of


def test_between_is_along_the_line_and_inside_its_ends():
    ends = thing("a", "book", 100, 100), thing("b", "laptop", 700, 100)
    cups = thing("aside", "cup", 400, 900), thing("past", "cup", 900, 100), thing("within", "cup", 400, 120)
    assert heard(scene(*ends, *cups), "the cup between the book and the laptop") == "found within"


def test_every_relation_that_has_words_is_in_the_table_and_every_colour_has_pixels():
    assert GRAMMAR["relations"].keys() - RELATIONS.keys() == {"there", "former"}  # the dialogue settles these
    assert GRAMMAR["colours"].keys() == REGIONS.keys()


def test_the_thing_in_front_is_in_front_of_the_other():
    cups = scene(thing("back", "cup", 0, 0, colour="red"), thing("front", "cup", 20, 50))
    assert heard(cups, "the cup in front") == heard(cups, "the cup in front of the red cup") == "found front"
