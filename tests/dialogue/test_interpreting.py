from copy import deepcopy

import pytest
from conversing import state_after
from scenery import row

from whichone.dialogue import hear, reply, update

TABLE = row("red:cup", "blue:cup", "jar")


@pytest.mark.parametrize(
    ("before", "line", "expected"),
    [
        ("call the red cup Hal", "no, the other one", "I'll call it Hal."),
        ("I broke the cup", "blue", "Noted: the blue cup."),
        ("the cup", "never mind", "All right."),
        ("the jar", "I bought the red cup. Give me the cup I bought", "Here is the red cup."),
        ("the jar", "the red cup is James's. Give me James's cup", "Here is the red cup."),
    ],
)
def test_only_the_state_that_update_returns_has_changed(before, line, expected):
    state = state_after(TABLE, before)
    memory = deepcopy(state.memory)
    act = hear(line, state)
    assert reply(act) == expected
    assert update(state, act).memory != memory
    assert state.memory == memory and state.scene is TABLE


def test_a_correction_moves_the_name_to_the_other_thing():
    memory = state_after(TABLE, "call the red cup Hal", "no, the other one").memory
    assert (memory.name_of("a"), memory.name_of("b"), memory.notes["a"]) == (None, "hal", ())


def test_a_thing_whose_name_is_plural_gets_a_plural_verb():
    assert reply(hear("the scissors", state_after(row("scissors")))) == "Here are the scissors."
