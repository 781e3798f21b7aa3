from itertools import pairwise

import pytest
from tabletop import TOP, centre, do, is_in, overlapping, rests_on, talk_at, thing

RED, BLUE, GREEN = thing("red block", -0.4, -0.2), thing("blue block", -0.2, 0.1), thing("green block", 0.1, -0.1)
BIG = thing("white block", 0.3, 0.1, size=(0.08, 0.08, 0.08))


def from_the_left(talk):
    return [one.id.split()[0] for one in sorted(talk.scene.entities[1:], key=lambda one: one.centre[0])]


def from_the_bottom(talk):
    return [one.id.split()[0] for one in sorted(talk.scene.entities[1:], key=lambda one: one.centre[2])]


def test_a_swap_exchanges_places_and_supports():
    talk = talk_at(thing("plate", 0.3, 0), thing("fork", 0.3, 0, level=TOP + 0.02), thing("knife", -0.3, 0))
    do(talk, "swap the fork and the knife")
    assert rests_on(talk, "knife", "plate") and centre(talk, "fork") == pytest.approx((-0.3, 0, TOP + 0.005))


def test_a_swap_within_a_stack_keeps_the_stack():
    talk = talk_at(RED, thing("blue block", -0.4, -0.2, level=TOP + 0.05))
    do(talk, "swap the red block and the blue block")
    assert rests_on(talk, "red block", "blue block") and rests_on(talk, "blue block", "table")


def test_three_things_are_not_swapped():
    assert talk_at(RED, BLUE, GREEN).hear("swap the blocks").reply.startswith("I can only swap two things")


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("stack the red block, the white block and the blue block", ["red", "white", "blue"]),
        ("stack the blocks with the red one on top", ["white", "blue", "red"]),
        ("stack the blocks with the blue one on top", ["white", "red", "blue"]),
    ],
)
def test_a_stack_is_built_from_the_bottom(line, order):
    talk = talk_at(RED, BLUE, BIG)
    do(talk, line)
    assert from_the_bottom(talk) == order
    assert all(rests_on(talk, f"{upper} block", f"{lower} block") for lower, upper in pairwise(order))


def test_a_stack_goes_where_it_is_told_with_the_pyramid_last():
    talk = talk_at(thing("pyramid", 0, 0), RED, thing("tray", 0.3, 0.2))
    do(talk, "stack the pyramid and the block on the tray")
    assert rests_on(talk, "red block", "tray") and rests_on(talk, "pyramid", "red block")


def test_a_plate_with_an_apple_on_it_is_not_stacked_under_another():
    plates = thing("white plate", -0.3, 0), thing("blue plate", 0.3, 0)
    turn = talk_at(*plates, thing("apple", -0.3, 0, level=TOP + 0.02)).hear("stack the white plate and the blue plate")
    assert not turn.ready and "apple is in the way" in turn.reply


def test_a_line_runs_across_the_view_and_keeps_their_order():
    talk = talk_at(RED, BLUE, GREEN)
    do(talk, "line up the blocks")
    assert len({one.centre[1] for one in talk.scene.entities[1:]}) == 1 and not overlapping(talk.scene)
    assert from_the_left(talk) == ["red", "blue", "green"]


def test_a_line_can_go_by_size():
    talk = talk_at(RED, BIG, thing("blue block", -0.2, 0.1, size=(0.03, 0.03, 0.03)))
    do(talk, "line up the blocks from biggest to smallest")
    assert from_the_left(talk) == ["white", "red", "blue"]


def test_sorting_by_colour_fills_the_bowl_of_each_colour():
    bowls = thing("blue bowl", -0.4, 0.25), thing("red bowl", 0.4, 0.25)
    talk = talk_at(*bowls, RED, thing("red block 2", 0, 0), thing("blue block", 0.4, -0.2))
    do(talk, "sort the blocks into the bowls by colour")
    assert is_in(talk, "red block", "red bowl") and is_in(talk, "red block 2", "red bowl")
    assert is_in(talk, "blue block", "blue bowl")


def test_sorting_needs_a_container_for_each_group():
    bowls = thing("blue bowl", -0.4, 0.25), thing("red bowl", 0.4, 0.25)
    turn = talk_at(*bowls, RED, thing("blue block", 0.4, -0.2), GREEN).hear("sort the blocks into the bowls by colour")
    assert (turn.ready, turn.reply) == (False, "I don't know where the green block belongs.")


def test_sorting_without_containers_keeps_each_kind_together_and_apart_from_the_others():
    talk = talk_at(RED, thing("red block 2", 0.4, 0.2), thing("apple", 0.4, -0.2), thing("apple 2", -0.4, 0.2))
    do(talk, "sort everything on the table by kind")

    def distance(one, other):
        return sum((centre(talk, one) - centre(talk, other)) ** 2) ** 0.5

    within = max(distance("red block", "red block 2"), distance("apple", "apple 2"))
    assert all(within < distance(one, other) for one in ("red block", "red block 2") for other in ("apple", "apple 2"))
