import pytest
from scenery import heard, scene, thing

import whichone
from whichone import Entity, Pose, Scene

JARS = scene(
    *(thing(id, "jar", x, y) for id, x, y in (("a", 0, 0), ("b", 50, 0), ("c", 100, 0), ("d", 400, 100))),
    *(thing(id, "jar", x, 300) for id, x in (("e", 600), ("f", 645))),
)


def block(id, y, level):
    return Entity(id, "block", centre=(1, y, 0.025 + 0.05 * level), size=(0.05, 0.05, 0.05))


STACKS = Scene(
    [
        *(block(f"t{level}", 0.3, level) for level in range(3)),
        *(block(f"s{level}", -0.3, level) for level in range(2)),
        block("free", 0, 0),
    ],
    viewpoint=Pose((0, 0, 0.5), (1, 0, 0)),
)


@pytest.mark.parametrize(
    ("phrase", "meant"),
    [("the middle jar of the three", "b"), ("the jar that is by itself", "d"), ("the left jar of the pair", "e")],
)
def test_a_thing_is_ranked_within_its_group(phrase, meant):
    assert heard(JARS, phrase) == f"found {meant}"


@pytest.mark.parametrize(
    ("phrase", "meant"), [("the top block of the tall stack", "t2"), ("the bottom block of the short stack", "s0")]
)
def test_stacks_are_ranked_and_are_landmarks(phrase, meant):
    assert whichone.point(STACKS, phrase).candidates[0].id == meant


def test_a_thing_that_is_easier_to_lift_does_not_take_the_place_of_the_one_that_is_meant():
    order = whichone.command(STACKS, "pick up the bottom block of the short stack")
    assert order.steps[0].theme.candidates[0].id == "s0"
