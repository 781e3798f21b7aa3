import numpy as np
import pytest
from tabletop import TOP, centre, do, is_in, overlapping, rests_on, table_with, talk_at, thing

import whichone

BLOCKS = thing("red block", -0.4, -0.2), thing("blue block", -0.2, -0.2), thing("green block", 0, -0.2)
PLATES = thing("white plate", -0.3, 0.2), thing("blue plate", 0.3, 0.2)
APPLES = thing("red apple", -0.2, -0.2), thing("green apple", 0.2, -0.2)


def test_several_things_get_separate_spots():
    talk = talk_at(*BLOCKS, thing("tray", 0.3, 0.2))
    turn = do(talk, "put the blocks on the tray")
    assert {move.id for move in turn.steps[0].moves} == {block.id for block in BLOCKS}
    assert all(rests_on(talk, block.id, "tray") for block in BLOCKS) and not overlapping(talk.scene)


def test_each_plate_gets_its_nearest_apple():
    talk = talk_at(*PLATES, *APPLES)
    do(talk, "put an apple on each plate")
    assert rests_on(talk, "red apple", "white plate") and rests_on(talk, "green apple", "blue plate")


def test_one_apple_does_not_go_to_two_plates():
    order = whichone.command(table_with(*PLATES, APPLES[0]), "put an apple on each plate")
    assert not order.ready and not order.steps[0].moves


def test_two_apples_share_the_floor_of_a_bowl_that_is_as_high_as_they_are():
    talk = talk_at(*APPLES, thing("bowl", 0, 0.2, size=(0.22, 0.22, 0.07)))
    do(talk, "put the apples in the bowl")
    assert all(is_in(talk, apple.id, "bowl") for apple in APPLES) and not overlapping(talk.scene)
    assert centre(talk, "red apple")[2] == centre(talk, "green apple")[2]


def test_a_thing_that_is_taller_than_a_bowl_stands_on_its_bottom_and_not_on_its_rim():
    talk = talk_at(thing("mug", -0.3, 0), thing("bowl", 0, 0.2, size=(0.22, 0.22, 0.07)))
    do(talk, "put the mug in the bowl")
    assert is_in(talk, "mug", "bowl")


@pytest.mark.parametrize("goal", ["on the plates", "on the white plate and on the blue plate"])
def test_one_thing_is_not_sent_to_two_places(goal):
    talk = talk_at(APPLES[0], *PLATES)
    turn = talk.hear(f"put the apple {goal}")
    assert (turn.ready, turn.reply) == (False, "Where shall I put the apple?")
    do(talk, "on the blue plate")
    assert rests_on(talk, "red apple", "blue plate")


def test_both_words_of_a_compass_point_go_by_the_landmark():
    talk = talk_at(BLOCKS[0], thing("mug", 0.3, 0.2))
    turn = do(talk, "put the block south west of the mug")
    assert turn.reply == "I'll put the block south and west of the mug."
    assert (centre(talk, "red block")[:2] < (0.27, 0.17)).all()


def test_the_table_top_does_not_pass_for_the_floor():
    blocks = [thing(f"block {number}", number / 10 - 0.4, 0.2) for number in range(8)]
    order = whichone.command(table_with(APPLES[0], *blocks), "put the apple on the floor")
    assert not order.ready and "'on the floor'" in order.reply


def test_a_tray_does_not_fit_in_a_mug():
    order = whichone.command(table_with(thing("tray", -0.3, 0), thing("mug", 0.3, 0)), "put the tray in the mug")
    assert (order.ready, order.reply) == (False, "The tray won't fit in the mug.")


def test_a_fork_stands_on_end_in_a_mug_and_is_laid_down_again():
    talk = talk_at(thing("fork", -0.3, 0), thing("mug", 0.3, 0), thing("tray", 0, 0.25))
    (move,) = do(talk, "put the fork in the mug").steps[0].moves
    assert move.size[2] == 0.17 and is_in(talk, "fork", "mug")
    do(talk, "put the fork on the tray")
    assert talk.scene.by_id["fork"].size == (0.02, 0.17, 0.01)


@pytest.mark.parametrize("line", ["put the red block on the pyramid", "put the red block on the blue block"])
def test_nothing_is_balanced_on_a_tip(line):
    scene = table_with(*BLOCKS, thing("pyramid", -0.2, -0.2, level=TOP + 0.05))
    order = whichone.command(scene, line)
    assert not order.ready and order.reply == "The red block would not stay on the pyramid."


def test_a_large_thing_on_a_small_one_is_asked_about():
    order = whichone.command(table_with(thing("laptop", -0.3, 0), thing("mug", 0.3, 0)), "put the laptop on the mug")
    assert not order.ready and order.reply.startswith("The laptop may not stay on the mug. Shall I")


def test_a_tray_takes_its_load_along():
    talk = talk_at(thing("tray", -0.3, 0), thing("mug", -0.25, 0, level=TOP + 0.02))
    turn = do(talk, "move the tray 20 cm to the right")
    assert [move.id for move in turn.steps[0].moves] == ["tray", "mug"]
    assert centre(talk, "mug")[0] == pytest.approx(-0.05)


def test_a_block_under_another_is_asked_about():
    talk = talk_at(BLOCKS[0], thing("blue block", -0.4, -0.2, level=TOP + 0.05), thing("tray", 0.3, 0.2))
    turn = talk.hear("put the red block on the tray")
    assert not turn.ready and turn.reply.startswith("The blue block is on the red block")
    do(talk, "yes")
    assert rests_on(talk, "blue block", "red block") and rests_on(talk, "red block", "tray")


@pytest.mark.parametrize(
    "lines",
    [["don't touch the laptop", "put the mug on the table"], ["put the mug on the table but don't touch the laptop"]],
)
def test_a_goal_keeps_clear_of_what_is_forbidden(lines):
    talk = talk_at(thing("laptop", 0, 0), thing("tray", 0.4, 0.25), thing("mug", 0.4, 0.25, level=TOP + 0.02))
    turn = [talk.hear(line) for line in lines][-1]
    gaps = np.abs(turn.steps[0].moves[0].position[:2]) - (0.15 + 0.04, 0.1 + 0.04)
    assert turn.ready and gaps.max() >= 0.039


def test_there_is_the_spot_that_is_pointed_at_even_after_a_question():
    talk = talk_at(*BLOCKS)
    assert not talk.hear("put the block there", ray=[(0.3, 0.2, 2), (0, 0, -1)]).ready
    assert talk.hear("the red one").steps[0].moves[0].position == pytest.approx((0.3, 0.2, TOP + 0.025))


def test_there_is_the_pixel_that_is_pointed_at():
    desk, mug = whichone.Entity("d", "desk", (0, 200, 600, 500)), whichone.Entity("m", "mug", (50, 220, 90, 280))
    order = whichone.command(whichone.Scene([desk, mug]), "put the mug there", at=(400, 300))
    assert order.ready and order.steps[0].moves == (whichone.Move("m", None, (400, 300)),)


def test_what_is_held_is_put_down_on_what_is_below():
    talk = talk_at(thing("mug", 0.1, 0.1, level=TOP + 0.3, held=True))
    do(talk, "put it down")
    assert rests_on(talk, "mug", "table") and "held" not in talk.scene.by_id["mug"].attributes


def test_a_verb_that_the_robot_lacks_is_never_ready():
    talk = talk_at(thing("mug", 0, 0), actions=["take", "Put ", "wipe"])
    assert talk.hear("wash the mug").reply == "I can't wash. I can take, put and wipe."
    assert not talk.hear("yes").ready and not talk.hear("give me the mug").ready
    assert talk.hear("wipe the mug").ready and talk.hear("get the mug").steps[0].action == "take"


@pytest.mark.parametrize("actions", ["take,put", ["take,put"], [3], 5])
def test_actions_are_a_list_of_words(actions):
    with pytest.raises(whichone.InputError, match="action"):
        whichone.Agent(actions=actions)
