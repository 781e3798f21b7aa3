"""The state of a conversation, and what an order would do, in one line each."""

import whichone
from whichone.agent.agent import Agent, resources_of
from whichone.dialogue import State, hear, update


def state_after(scene, *lines):
    state = State(resources_of(Agent()).context(scene))
    for line in lines:
        state = update(state, hear(line, state))
    return state


def done(order):
    """Such as "c1 l1, b2": for each step its themes, and then its landmarks. None unless it is ready."""
    roles = ((step.theme, step.goal) for step in order.steps if not step.forbidden)
    steps = (" ".join(one.id for role in own if role for one in role.referents) for own in roles)
    return ", ".join(steps) if order.ready else None


def last_of(scene, *lines):
    talk = whichone.Conversation(scene)
    return [talk.hear(line) for line in lines][-1]
