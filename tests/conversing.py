"""The state of a conversation, in one line."""

from whichone.agent.agent import Agent, resources_of
from whichone.dialogue import State, interpret, update


def state_after(scene, *lines):
    state = State(resources_of(Agent()).context(scene))
    for line in lines:
        state = update(state, interpret(line, state))
    return state
