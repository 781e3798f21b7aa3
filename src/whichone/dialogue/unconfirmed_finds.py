"""What was only guessed at in a photo stays a guess when it is called "it", until the user has agreed to it."""

from dataclasses import replace

from whichone.dialogue.acts import Reference
from whichone.dialogue.memory import Memory
from whichone.dialogue.state import State
from whichone.dialogue.views.sightings import Doubt

ASKED_ABOUT = 0.45
REJECTED = 0.0


def with_guesses_noted(state: State, act: Reference) -> Memory:
    """`state` still has the question that the act may answer."""
    memory = state.memory
    noted = {one: Doubt(sureness) for one, sureness in _surenesses(state, act).items() if one in state.scene.by_id}
    if not noted:
        return memory
    return replace(memory, sightings=replace(memory.sightings, doubts={**memory.sightings.doubts, **noted}))


def _surenesses(state: State, act: Reference) -> dict[str, float]:
    resolution, question = act.referral.resolution, state.memory.question
    if not act.read_in.context.is_perceived:
        return {}
    if act.referral.rejects_all and question and not question.taken:
        return dict.fromkeys(question.contenders, REJECTED)
    if resolution.description.among is not None:
        return {}
    ids, chance = [entity.id for entity in act.referents], resolution.probabilities["found"]
    if act.outcome == "found":
        return dict.fromkeys(ids, round(chance, 3)) if chance < state.least_for_ready else {}
    return dict.fromkeys(ids, ASKED_ABOUT) if act.outcome == "ambiguous" and len(act.options) == 1 else {}
